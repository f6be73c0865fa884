import { CORPUS, hasCorpus } from "../../scripts/corpus.js";

export default function announceCorpus() {
  if (hasCorpus) return;
  if (process.env.CI) throw new Error(`The filing corpus is missing from ${CORPUS}, and its tests may not skip in CI.`);
  const announce = () => console.warn(`\n*** SKIPPED: every test on real filings, because ${CORPUS} is missing. ***\n`);
  announce();
  return announce;
}
