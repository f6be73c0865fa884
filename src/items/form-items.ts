import type { Cover } from "../document/types.js";
import { type Candidate, findCandidates, keyOf, type LabelledLine } from "./candidates.js";
import { CURRENT } from "./current-items.js";
import {
  ALWAYS,
  ANNUAL,
  type ItemList,
  type ItemSpec,
  QUARTERLY,
  SMALL_ANNUAL,
  SMALL_QUARTERLY,
  squeeze,
} from "./forms.js";
import type { Line } from "./lines.js";

/** The lists to try for each form, its own first. Small companies often number a 10-K as a 10-KSB, or the reverse. */
const LISTS: [form: RegExp, lists: ItemList[]][] = [
  [/^10-?KSB/, [SMALL_ANNUAL, ANNUAL]],
  [/^10-?K/, [ANNUAL, SMALL_ANNUAL]],
  [/^10-?QSB/, [SMALL_QUARTERLY]],
  [/^10-?Q/, [QUARTERLY]],
  [/^8-?K/, [CURRENT]],
];
/** The stated form's own list needs no rival if this share of the headings have its titles. */
const CLEAR_FIT = 0.8;
const RENUMBERING_OF_8K = "2004-08-23";

export interface Fit {
  list: ItemList;
  candidates: Candidate[];
}

/** The list of Items that the headings fit best, among those the stated form allows. Null if the form has no Items. */
export function fitList(form: string | null, lines: readonly Line[], labelled: readonly LabelledLine[]): Fit | null {
  const lists =
    form === null ? [ANNUAL, QUARTERLY, CURRENT, SMALL_ANNUAL] : LISTS.find(([name]) => name.test(form))?.[1];
  let best: (Fit & { agreeing: number }) | null = null;
  for (const list of lists ?? []) {
    const candidates = findCandidates(lines, labelled, list);
    const headings = candidates.filter(
      ({ label, inSentence, title }) => label === "worded" && !inSentence && title !== "",
    );
    const titled = headings.filter((heading) => heading.titled);
    const agreeing = new Set(titled.map(({ specs }) => keyOf(specs[0], list))).size;
    if (!best || agreeing > best.agreeing) best = { list, candidates, agreeing };
    if (form !== null && titled.length > headings.length * CLEAR_FIT) break;
  }
  return form === null && best?.agreeing === 0 ? null : best;
}

/** The Items of an 8-K that its header lists, by number or by title. */
function reportedSpecs({ reportedItems, filed, period }: Cover, candidates: readonly Candidate[]): ItemSpec[] {
  const date = filed ?? period;
  const isRenumbered = date ? date >= RENUMBERING_OF_8K : !candidates.some(({ specs }) => !specs[0].id.includes("."));
  const ofItsTime = CURRENT.specs.filter(({ id }) => id.includes(".") === isRenumbered);
  return reportedItems.flatMap(
    (reported) =>
      CURRENT.specs.find(({ id }) => id === reported) ??
      ofItsTime.find(({ pattern }) => pattern.test(squeeze(reported))) ??
      [],
  );
}

/** The Items that this filing must have, each with the meaning of its time. An amendment need have none. */
export function requiredSpecs(cover: Cover, { list, candidates }: Fit): ItemSpec[] {
  if (list.kind === "current") return reportedSpecs(cover, candidates);
  if (cover.form?.endsWith("/A")) return [];
  const period = cover.period ?? ALWAYS;
  const required = new Map<string, ItemSpec>();
  for (const spec of list.specs) {
    const key = keyOf(spec, list);
    if (spec.since && spec.since <= period && spec.since > (required.get(key)?.since ?? "")) required.set(key, spec);
  }
  return [...required.values()];
}
