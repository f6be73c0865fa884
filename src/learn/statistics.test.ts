import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { areaUnderCurve } from "./metrics.js";
import { quantile, rankCorrelation, studentT } from "./statistics.js";

const reference = JSON.parse(readFileSync("test/fixtures/references/shapley.json", "utf8"));

test("the statistics are SciPy's, with ties", () => {
  const { a, b } = reference;
  for (const [degrees, t] of Object.entries(reference.studentT))
    expect(Math.abs(studentT(Number(degrees)) - t)).toBeLessThan(1e-3);
  expect(rankCorrelation(a, b)).toBeCloseTo(reference.rankCorrelation, 12);
  expect(quantile(b, 0.9)).toBeCloseTo(reference.quantile, 12);
  expect(
    areaUnderCurve(
      a,
      b.map((value) => value > 0),
    ),
  ).toBeCloseTo(reference.areaUnderCurve, 12);
});
