import { expect, test } from "vitest";
import { mean } from "../learn/vectors.js";
import { Random } from "../tensor/random.js";
import { compareMethods, verdictOn } from "./comparison.js";

const row = (company, linear, fetilda) => ({
  company,
  actual: 0,
  withText: fetilda,
  withOtherText: 9,
  forecasts: { copy: 9, linear, fetilda },
});

test("the interval of a difference holds the truth about 95 times in 100, though companies recur", () => {
  const random = new Random("errors");
  const hits = Array.from({ length: 150 }, () => {
    const rows = Array.from({ length: 60 }, (_, company) =>
      Array(3).fill(row(`c${company}`, random.normal(), random.normal())),
    );
    const [low, high] = compareMethods("test", [rows.flat()]).text.difference.interval;
    return Number(low <= 0 && high >= 0);
  });
  expect(mean(hits)).toBeGreaterThan(0.89);
  expect(mean(hits)).toBeLessThan(0.99);
});

test("an average counts each year the same, and the verdict gives the gain", () => {
  const average = compareMethods("average", [Array(30).fill(row(null, 2, 1)), Array(10).fill(row(null, 4, 2))]);
  expect(average.scores.map(({ mse }) => mse)).toEqual([81, 10, 2.5].map((mse) => expect.closeTo(mse)));
  expect(verdictOn(average, "fetilda")).toMatch(
    /^The text helps: with it \(FETILDA\), the error is 75.0% below .*\(Linear\)\./,
  );
});

test("a gain that other rows' texts give too is not the text's, and a few rows tell nothing", () => {
  const verdict = (rows) => verdictOn(compareMethods("test", [rows]), "fetilda");
  expect(verdict(Array(30).fill({ ...row(null, 2, 1), withOtherText: 1 }))).toMatch(
    /^The text does not help.*texts shuffled/,
  );
  expect(verdict(Array(8).fill(row(null, 2, 1)))).toBe("8 rows are too few to tell whether the text helps.");
});
