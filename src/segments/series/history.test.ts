import fc from "fast-check";
import { expect, test } from "vitest";
import { report, table, totalled } from "../../../test/support/reports.js";
import { changesBy } from "./changes.js";
import { buildHistory } from "./series.js";
import { snapshotOf } from "./snapshot.js";

const year = (number, amounts, fields) => table(`${number}-12-31`, 12, totalled(amounts), fields);
const seriesOf = ({ series }, segment, metric = "Revenue") =>
  series.find((one) => one.segment === segment && one.metric === metric);
const values = (history, ...names) => seriesOf(history, ...names).points.map(({ value }) => value);
const pointOf = (history, segment, periodEnd, months) =>
  seriesOf(history, segment).points.find((point) => point.periodEnd === periodEnd && point.months === months);
const FIRST = report("10-K", "2024-02-01", year(2023, { Pumps: 611, Valves: 402 }));

test("metrics take their usual names, keep the printed ones, and give growth and margins", () => {
  const history = buildHistory([
    FIRST,
    report(
      "10-K",
      "2025-02-01",
      year(2024, { Pumps: 672.1, Valves: 400 }, { metric: "Total revenues" }),
      year(2024, { Pumps: 67.21, Valves: -40 }, { metric: "Income (loss) from operations" }),
    ),
  ]);
  expect(seriesOf(history, "Pumps").printedMetrics).toEqual(["Net sales", "Total revenues"]);
  expect(snapshotOf(history, { months: 12 }).segments).toMatchObject([
    { segment: "Pumps", growth: expect.closeTo(0.1), margin: expect.closeTo(0.1), profitMetric: "Operating income" },
    { segment: "Valves", share: 400 / 1072.1, margin: -0.1 },
  ]);
});

test("net sales stay apart from larger total revenues in the same table", () => {
  const sales = year(2023, { Stores: 611, Clubs: 402 });
  const history = buildHistory([
    report(
      "10-K",
      "2024-02-01",
      sales,
      year(2023, { Stores: 615, Clubs: 409 }, { metric: "Total revenues", table: sales[0].table }),
    ),
  ]);
  expect([values(history, "Stores"), values(history, "Stores", "Net sales")]).toEqual([[615], [611]]);
});

test("fault 31: a renamed segment is linked if its overlapping periods agree, and otherwise kept and marked", () => {
  const history = buildHistory([
    FIRST,
    report(
      "10-K",
      "2025-02-01",
      year(2024, { Flow: 700, Seals: 90, Taps: 350 }),
      year(2023, { Flow: 611, Seals: 81, Taps: 321 }),
    ),
  ]);
  expect(seriesOf(history, "Flow")).toMatchObject({
    printedSegments: ["Pumps", "Flow"],
    points: [{ value: 611, recast: false }, { value: 700 }],
  });
  expect(seriesOf(history, "Valves").points).toMatchObject([{ value: 402, superseded: true }]);
  expect(history.reconciliations[0]).toMatchObject({
    parts: [{ segment: "Flow" }, { segment: "Seals" }, { segment: "Taps" }],
    gap: 0,
  });
});

test("two names with equal amounts in one filing are two segments", () => {
  const places = year(2023, { Canada: 611, Mexico: 402 }, { kind: "geography" }).slice(0, 2);
  expect(buildHistory([report("10-K", "2024-02-01", FIRST.figures, places)]).series).toHaveLength(5);
});

test("fault 28: a recast is flagged, keeps each version, and is not seen before it was public", () => {
  const reports = [
    FIRST,
    report("10-K", "2025-02-01", year(2024, { Pumps: 660, Valves: 420 }), year(2023, { Pumps: 600, Valves: 413 })),
  ];
  const [recast, later] = seriesOf(buildHistory(reports), "Pumps").points;
  expect(recast).toMatchObject({
    value: 600,
    recast: true,
    versions: [{ figure: { value: 611 } }, { figure: { value: 600 } }],
  });
  expect(later.growth).toBeCloseTo(0.1);
  expect(seriesOf(buildHistory(reports, { asOf: "2025-01-31" }), "Pumps").points).toMatchObject([
    { value: 611, recast: false },
  ]);
  expect(changesBy(reports[1].id, reports).filter(({ segment }) => segment === "Pumps")).toMatchObject([
    { change: "recast", value: 600, previous: 611 },
    { change: "new", value: 660 },
  ]);
});

test("faults 27 and 31: part of a set does not displace a whole one, unless it is an amendment", () => {
  const part = table("2023-12-31", 12, { Pumps: 600 });
  expect(
    values(buildHistory([FIRST, report("10-Q", "2024-05-01", table("2024-03-31", 3, { Pumps: 150 }), part)]), "Pumps"),
  ).toEqual([611, 150]);
  const amended = buildHistory([FIRST, report("10-K/A", "2024-05-01", part), report("10-K/A", "2024-06-01")]);
  expect([values(amended, "Pumps"), values(amended, "Valves")]).toEqual([[600], [402]]);
  expect(amended.reconciliations).toMatchObject([{ gap: 11, reconciles: false }]);
});

test("a release is preliminary until its report, which also overrules its fourth quarter", () => {
  const nineMonths = report("10-Q", "2023-11-01", table("2023-09-30", 9, totalled({ Pumps: 450, Valves: 300 })));
  const release = report(
    "8-K",
    "2024-01-20",
    table("2023-12-31", 3, totalled({ Pumps: 170, Valves: 102 })),
    year(2023, { Pumps: 620, Valves: 402 }),
  );
  expect(pointOf(buildHistory([nineMonths, release]), "Pumps", "2023-12-31", 3)).toMatchObject({
    value: 170,
    preliminary: true,
  });
  const history = buildHistory([nineMonths, release, FIRST]);
  expect(pointOf(history, "Pumps", "2023-12-31", 12)).toMatchObject({ value: 611, preliminary: false, recast: false });
  expect(pointOf(history, "Pumps", "2023-12-31", 3)).toMatchObject({ value: 161, derived: true });
  expect(pointOf(history, "Valves", "2023-12-31", 3)).toMatchObject({ value: 102, derived: false, preliminary: false });
  expect(history.reconciliations.map(({ gap }) => gap)).toEqual([0, 0, 0]);
});

test("a fourth quarter is never a recast year less nine months on the old basis", () => {
  const nineMonths = (number, amounts) => table(`${number}-09-30`, 9, totalled(amounts));
  const before = [report("10-Q", "2023-11-01", nineMonths(2023, { Pumps: 450, Valves: 300 })), FIRST];
  const recastYear = report(
    "10-K",
    "2025-02-01",
    year(2024, { Pumps: 550, Valves: 530 }),
    year(2023, { Pumps: 511, Valves: 502 }),
  );
  const third = (now, then) => report("10-Q", "2024-11-01", nineMonths(2024, now), nineMonths(2023, then));

  const atYearEnd = buildHistory([
    ...before,
    third({ Pumps: 480, Valves: 320 }, { Pumps: 450, Valves: 300 }),
    recastYear,
  ]);
  expect(pointOf(atYearEnd, "Pumps", "2024-12-31", 3)).toBeUndefined();
  expect(pointOf(atYearEnd, "Pumps", "2023-12-31", 3).value).toBe(161);
  expect(atYearEnd.warnings).toEqual([expect.stringContaining("fourth quarters to 2024-12-31 are not derived")]);

  const inTheYear = buildHistory([
    ...before,
    third({ Pumps: 400, Valves: 400 }, { Pumps: 375, Valves: 375 }),
    recastYear,
  ]);
  expect(pointOf(inTheYear, "Pumps", "2024-12-31", 3)).toMatchObject({
    value: 150,
    growth: expect.closeTo(150 / 136 - 1),
  });
});

test("fault 30: subtotals are not counted twice, costs printed as positive are subtracted, and a gap is shown", () => {
  const sum = (amounts) =>
    buildHistory([report("10-K", "2024-02-01", table("2023-12-31", 12, amounts))]).reconciliations[0];
  expect(
    sum({
      Products: 700,
      Phones: 510,
      Tablets: 190,
      Repair: 120,
      Cloud: 65,
      Services: 185,
      Eliminations: -30,
      Total: 855,
    }),
  ).toMatchObject({
    subtotals: ["Products", "Services"],
    gap: 0,
    reconciles: true,
  });
  expect(sum({ Pumps: 611, Valves: 402, Corporate: 50, Total: 963 })).toMatchObject({
    reconciling: [{ value: -50 }],
    gap: 0,
  });
  const withOwnEliminations = {
    Plans: 298,
    Clinics: 105,
    Drugs: 133,
    "Eliminations in care": -14,
    Care: 224,
    Eliminations: -150,
    Total: 372,
  };
  expect(sum(withOwnEliminations)).toMatchObject({ subtotals: ["Care"], gap: 0 });
  const twoLists = { Goods: 790, Services: 223, Total: 1013, Pumps: 611, Valves: 302, Seals: 100, "Total sales": 1013 };
  expect(sum(twoLists)).toMatchObject({
    parts: [{ segment: "Pumps" }, { segment: "Valves" }, { segment: "Seals" }],
    gap: 0,
  });
  expect(sum({ Pumps: 611, Valves: 402, Total: 31 })).toMatchObject({ total: null });
  expect(sum({ Pumps: 200, Valves: 300, Taps: 500, Total: 1000 })).toMatchObject({ subtotals: [], gap: 0 });
  expect(sum({ Pumps: 611, Valves: 402, Total: 1014 })).toMatchObject({ gap: 1, reconciles: true });
  expect(sum({ Pumps: 611, Valves: 402, Total: 1100 })).toMatchObject({ gap: 87, reconciles: false });
  expect(sum({ Pumps: 611, Valves: 402 })).toMatchObject({ total: null, gap: null, reconciles: false });
});

const PUMPS = {
  segments: ["Pumps"],
  kind: "business",
  metrics: ["Net sales"],
  currency: "USD",
  periodEnd: "2023-12-31",
  months: 12,
};

test("corrections carry over to the next filing, through a rename, and give way to a real recast", () => {
  const corrections = [
    { action: "correct", ...PUMPS, from: 611, value: 610 },
    { action: "add", ...PUMPS, segments: ["Seals"], value: 1 },
    { action: "rename", segments: ["Valves"], kind: "business", name: "Taps" },
    { action: "reject-series", segments: ["Freight"], kind: "business", metrics: [] },
  ];
  const next = (then) =>
    report(
      "10-K",
      "2025-02-01",
      year(2024, { Flow: 700, Valves: 440 }),
      year(2023, then),
      table("2024-12-31", 12, { Freight: 9 }),
    );
  const history = buildHistory([FIRST, next({ Flow: 611, Valves: 402 })], { corrections });
  expect(history.series.map(({ segment }) => segment)).toEqual(["Flow", "Taps", "Seals", "Total"]);
  expect(seriesOf(history, "Flow").points[0]).toMatchObject({
    value: 610,
    corrected: true,
    recast: false,
    sources: [{ figure: { value: 611 } }],
  });
  expect(history.reconciliations[0]).toMatchObject({ gap: 0 });
  expect(values(buildHistory([FIRST, next({ Pumps: 590, Valves: 423 })], { corrections }), "Pumps")).toEqual([590]);
});

test("a correction that is larger than the company's revenue shows as a gap", () => {
  const { reconciliations } = buildHistory([FIRST], {
    corrections: [{ action: "correct", ...PUMPS, from: 611, value: 6110 }],
  });
  expect(reconciliations).toMatchObject([{ total: 1013, gap: 611 - 6110, reconciles: false }]);
});

const ENDS = ["03-31", "06-30", "09-30", "12-31"];

/** Three years of a company whose segments may move or be renamed at any report, with or without a release before it. */
const histories = fc
  .array(
    fc.record({ moved: fc.constantFrom(0, 0, 0, 7), isRenamed: fc.boolean(), forms: fc.subarray(["8-K", "report"]) }),
    { minLength: 12, maxLength: 12 },
  )
  .map((quarters) =>
    quarters.flatMap(({ isRenamed, forms }, index) => {
      const moved = quarters.slice(0, index + 1).reduce((sum, quarter) => sum + quarter.moved, 0);
      const tableTo = (last, length) => {
        const sum = (amountOf) => Array.from({ length }, (_, back) => amountOf(last - back)).reduce((a, b) => a + b);
        const amounts = {
          Pumps: sum((at) => 511 + 13 * at - moved),
          [isRenamed ? "Taps" : "Valves"]: sum((at) => 307 + 3 * at),
          Seals: sum((at) => 103 + at + moved),
        };
        return table(`${2020 + (last >> 2)}-${ENDS[last % 4]}`, 3 * length, totalled(amounts));
      };
      const [at, isYearEnd] = [index + 4, index % 4 === 3];
      return forms.map((form, step) => {
        const lengths = new Set(isYearEnd && form === "report" ? [4] : [1, (at % 4) + 1]);
        const filed = new Date(Date.UTC(2021, 3 * index + 3, 20 + 15 * step)).toISOString().slice(0, 10);
        const tables = [...lengths].flatMap((length) => [tableTo(at, length), tableTo(at - 4, length)]);
        return report(form === "8-K" ? form : isYearEnd ? "10-K" : "10-Q", filed, ...tables);
      });
    }),
  );

test("the order of the filings never changes a history, and later ones never change an earlier answer", () => {
  const cases = histories.chain((reports) =>
    fc.tuple(fc.constant(reports), fc.shuffledSubarray(reports, { minLength: reports.length }), fc.nat(reports.length)),
  );
  fc.assert(
    fc.property(cases, ([reports, shuffled, known]) => {
      expect(buildHistory(shuffled)).toEqual(buildHistory(reports));
      const asOf = reports[known - 1]?.cover.filed ?? "2020-01-01";
      expect(buildHistory(shuffled, { asOf })).toEqual(buildHistory(reports.slice(0, known)));
    }),
    { numRuns: 60 },
  );
});

test("where every filing adds up, so does every period that they print", () => {
  fc.assert(
    fc.property(histories, (reports) => {
      const printed = new Set(
        reports.flatMap(({ figures }) => figures.map(({ periodEnd, months }) => `${periodEnd} ${months}`)),
      );
      const sums = buildHistory(reports).reconciliations.filter(({ periodEnd, months }) =>
        printed.has(`${periodEnd} ${months}`),
      );
      expect(sums.map(({ gap }) => gap)).toEqual(Array(printed.size).fill(0));
    }),
    { numRuns: 60 },
  );
});
