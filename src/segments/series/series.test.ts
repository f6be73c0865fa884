import fc from "fast-check";
import { expect, test } from "vitest";
import { buildSeries } from "./series.js";

const figure = (periodEnd, months, value) => ({
  segment: "Pumps",
  kind: "business",
  metric: "Net sales",
  currency: "USD",
  periodEnd,
  months,
  value,
});
const report = (form, filed, ...figures) => ({ cover: { form, filed, publicAt: null }, figures });
const derived = (...reports) => buildSeries(reports)[0].points.filter((point) => point.derived);

test("fault 25: a quarter repeated in three 10-Qs is not subtracted three times", () => {
  const repeats = ["2024-05-01", "2024-08-01", "2024-11-01"].map((filed) =>
    report("10-Q", filed, figure("2024-03-30", 3, 400)),
  );
  const annual = report("10-K", "2025-02-01", figure("2024-12-28", 12, 1000));
  expect(derived(...repeats, annual)).toEqual([]);

  const rest = report("10-Q", "2024-11-01", figure("2024-06-29", 3, 250), figure("2024-09-28", 3, 150));
  expect(derived(...repeats, rest, annual)).toMatchObject([{ periodEnd: "2024-12-28", months: 3, value: 200 }]);
});

test("fault 25: the year less its own nine months may be negative, and a printed quarter is not derived", () => {
  const figures = [figure("2023-09-30", 9, 10), figure("2024-09-30", 9, 120), figure("2024-12-31", 12, 100)];
  expect(derived(report("10-K", "2025-02-01", ...figures)).map(({ value }) => value)).toEqual([-20]);
  expect(derived(report("10-K", "2025-02-01", ...figures, figure("2024-12-31", 3, -19)))).toEqual([]);
});

test("fault 26: a later proxy statement does not override the 10-K, and its wrong scale is flagged", () => {
  const [{ points }] = buildSeries([
    report("10-Q", "2024-11-01", figure("2024-09-30", 9, 134e6)),
    report("10-K", "2025-02-01", figure("2024-12-31", 12, 319e6)),
    report("DEF 14A", "2025-04-01", figure("2024-12-31", 12, 319e3)),
  ]);
  expect(points.map(({ value }) => value)).toEqual([134e6, 185e6, 319e6]);
  expect(points[2].scaleConflicts.map(({ cover }) => cover.form)).toEqual(["DEF 14A"]);
});

test("the order of the reports changes nothing", () => {
  const reports = [
    report("8-K", "2024-10-20", figure("2024-09-30", 9, 70)),
    report("10-Q", "2024-11-01", figure("2024-09-30", 9, 71)),
    report("10-K", "2025-02-01", figure("2024-12-31", 12, 100)),
    report("10-K/A", "2025-06-01", figure("2024-12-31", 12, 99)),
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(reports, { minLength: reports.length }), (shuffled) => {
      expect(buildSeries(shuffled)[0].points.map(({ value }) => value)).toEqual([71, 28, 99]);
    }),
  );
});
