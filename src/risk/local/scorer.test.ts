import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { DISTRESS, GENERIC, LOOKALIKES } from "../../../bench/risk/added-factors.js";
import { CORPUS, hasCorpus } from "../../../scripts/corpus.js";
import { annualReport, LAST_YEAR, outlineOf, THIS_YEAR } from "../../../test/support/annual-reports.js";
import { objects, tenkay } from "../../../test/support/command.js";
import { shareModelCache } from "../../../test/support/model-cache.js";
import { tiny } from "../../../test/support/models.js";
import { readDocument } from "../../document/read.js";
import { sum } from "../../learn/vectors.js";
import { explainRisk } from "../explain.js";
import { readRiskOutline } from "../outline/read.js";
import { scoreOf, weightOf } from "./aggregate.js";
import { createLocalScorer } from "./scorer.js";

const withModel = test.runIf(process.env.CI);
const SLOW = { timeout: 300_000 };
const total = (attributions) => sum(attributions.map(({ value }) => value));

beforeEach(shareModelCache);

test("a more severe factor scores more, and adds less where there is more risk already", () => {
  const severities = fc.double({ min: 0, max: 2.9, noNaN: true });
  fc.assert(
    fc.property(severities, fc.double({ min: 0.01, max: 100, noNaN: true }), (severity, others) => {
      const [lower, higher] = [severity, severity + 0.1].map((level) => scoreOf([others, weightOf(level)]));
      expect([scoreOf([others]) < lower, lower < higher, higher < 10]).toEqual([true, true, true]);
      expect(lower - scoreOf([others])).toBeLessThan(scoreOf([weightOf(severity)]));
    }),
  );
});

test("a model that the probe was not fitted on is refused", async () => {
  await expect(createLocalScorer({ model: tiny("roberta") })).rejects.toThrow(
    /cannot use .*roberta; name cross-encoder/,
  );
});

withModel("it tells what has happened from what could, even at the end of a long factor", SLOW, async () => {
  const buried = { ...GENERIC[0], text: `${`${GENERIC[1].text} `.repeat(60)}${DISTRESS.default.title}` };
  const factors = [...GENERIC, ...Object.values(DISTRESS), buried];
  const outline = { status: "found", headings: [{ title: null, factors }] };
  const [{ factors: read }] = (await explainRisk(outline, await createLocalScorer())).attributions;
  expect(Math.max(...read.slice(0, 5).map(({ severity }) => severity))).toBeLessThan(0.7);
  expect(Math.min(...read.slice(5).map(({ severity }) => severity))).toBeGreaterThan(2);
  expect(read.at(-1).evidence).toBe(DISTRESS.default.title);
  const others = await explainRisk(
    { ...outline, headings: [{ title: null, factors: LOOKALIKES }] },
    await createLocalScorer(),
  );
  expect(Math.max(...others.attributions[0].factors.map(({ severity }) => severity))).toBeLessThan(2);
});

test.runIf(process.env.CI && hasCorpus)(
  "on a real 10-K, factors sum to headings and headings to the score",
  SLOW,
  async () => {
    const outline = readRiskOutline(await readDocument(`${CORPUS}/10-K/yum-10-k-2008-12-27.htm.gz`));
    const scorer = await createLocalScorer();
    const { score, attributions } = await explainRisk(outline, scorer);
    expect(total(attributions)).toBeCloseTo(score, 9);
    for (const { value, factors } of attributions) expect(total(factors)).toBeCloseTo(value, 9);
    expect(attributions.flatMap(({ factors }) => factors).filter(({ value }) => value <= 0)).toEqual([]);
    const itself = await explainRisk(outline, scorer, { baseline: structuredClone(outline) });
    expect(itself).toMatchObject({
      score,
      baselineScore: score,
      evaluations: 1,
      attributions: attributions.map(() => ({ value: 0 })),
    });
  },
);

withModel("the change from the workspace's previous 10-K is that from its file", SLOW, async () => {
  const [earlier, later] = [annualReport(LAST_YEAR, 2022), annualReport(THIS_YEAR, 2023)];
  tenkay("add", annualReport(THIS_YEAR, 2021), earlier, later);
  const [byFile] = objects(tenkay("risk", "explain", later, "--baseline", earlier, "--json"));
  const [stored] = objects(tenkay("risk", "explain", "resinworks", "--baseline", "previous", "--json"));
  expect([stored.attributions, stored.baseline.period]).toEqual([byFile.attributions, "2022-12-31"]);
  expect(byFile.attributions.map(({ value }) => Math.sign(value))).toEqual([0, 1, 0]);
  expect(byFile.score - byFile.baselineScore).toBeGreaterThan(5);
  expect(byFile.baselineScore).toBeCloseTo(
    (await explainRisk(outlineOf(LAST_YEAR), await createLocalScorer())).score,
    9,
  );
  expect(tenkay("risk", "explain", later).stdout).toMatch(
    /Financial Risks +█{20}[\s\S]*Top factors\n +\d\.\d\d {2}We are in default/,
  );
});

withModel("an Item that is not applicable is not scored, and cannot be a baseline", SLOW, () => {
  const [empty, full] = [annualReport("Not applicable.", 2022), annualReport(THIS_YEAR, 2023)];
  const run = tenkay("risk", "explain", empty, full, "--baseline", empty, "--json");
  expect(objects(run)).toMatchObject([{ file: empty, status: "not-applicable", score: null, attributions: [] }]);
  expect([run.status, run.stderr]).toEqual([1, expect.stringContaining("the earlier filing has no risk factors")]);
});
