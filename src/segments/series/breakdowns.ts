import { groupBy } from "../../collections.js";
import type { SegmentKind } from "../types.js";
import { type Entry, isNested, periodKey } from "./entries.js";
import { REVENUE } from "./metric-names.js";

/** One filing's split of one metric in one period. */
export interface Breakdown {
  kind: SegmentKind;
  parts: [Entry, ...Entry[]];
  subtotals: Entry[];
  reconciling: { entry: Entry; sign: number }[];
  /** Whether it adds up to the company's total or, failing that, to a total of the segments that the filing prints. */
  closesOn: "company" | "segments" | null;
  /** Half a unit for each amount in the sum. */
  rounding: number;
}

export interface Sums {
  breakdowns: Breakdown[];
  /** Of the totals that a filing prints for a metric and period, the one that is the company's. */
  totals: Entry[];
}

/** A longer run of parts is not searched for a subtotal. */
const LONGEST_RUN = 40;
const CLOSENESS = { company: 2, segments: 1 };

const sumOf = (entries: readonly Entry[]): number => entries.reduce((sum, { value }) => sum + value, 0);
const oneEach = (entries: readonly Entry[]): Entry[] =>
  [...groupBy(entries, ({ segment }) => segment).values()].map(([first]) => first);
export const closeness = ({ closesOn }: Breakdown): number => (closesOn ? CLOSENESS[closesOn] : 0);

/** The income statement's, or else the largest of those that end a table. */
function companyTotal(totals: readonly Entry[]): Entry | undefined {
  const consolidated = totals.filter(({ isConsolidated }) => isConsolidated);
  const lasts = [...groupBy(totals, ({ table }) => table).values()].map((same) => same.at(-1) as Entry);
  const bySize = (consolidated.length > 0 ? consolidated : lasts).sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
  return totals.find(({ isCorrected }) => isCorrected) ?? bySize[0];
}

/** Whether an amount is the sum of the first two or more of `run`, perhaps with their own eliminations. */
function sumsRun(amount: Entry, run: readonly Entry[], rows: readonly Entry[]): boolean {
  const adjustments = [0, ...rows.map(({ value }) => value)];
  let sum = 0;
  return run.slice(0, LONGEST_RUN).some((entry, index) => {
    sum += entry.value;
    const isEnough = index > 0 || (isNested(entry) && entry.name.includes(amount.name));
    const matches = (adjustment: number): boolean =>
      Math.abs(sum + adjustment - amount.value) <= (amount.unit * (index + 1)) / 2;
    return isEnough && entry.value !== 0 && adjustments.some(matches);
  });
}

/** A subtotal stands just before or just after what it adds up. The smallest are found first. */
function withoutSubtotals(listed: readonly Entry[], rows: readonly Entry[]): Entry[] {
  const parts = [...listed];
  for (const amount of listed.toSorted((a, b) => Math.abs(a.value) - Math.abs(b.value))) {
    const at = parts.indexOf(amount);
    if (sumsRun(amount, parts.slice(at + 1), rows) || sumsRun(amount, parts.slice(0, at).reverse(), rows))
      parts.splice(at, 1);
  }
  return parts;
}

/** One table may hold several lists, each ended by a total. */
function betweenTotals(members: readonly Entry[], totals: readonly Entry[]): Entry[][] {
  const startOf = ({ figure }: Entry): number => figure?.span?.[0] ?? 0;
  const lists = groupBy(members, (entry) => totals.filter((total) => startOf(total) < startOf(entry)).length);
  return lists.size > 1 ? [...lists.values()] : [];
}

/** A table may print a cost that it subtracts as a positive number. */
function waysToAdd(rows: readonly Entry[]): Breakdown["reconciling"][] {
  const signs = [(): number => 1, ({ value }: Entry): number => (value > 0 ? -1 : 1), (): number => -1];
  return signs.map((signOf) => rows.map((entry) => ({ entry, sign: signOf(entry) })));
}

function bestReading(
  listed: Entry[],
  kind: SegmentKind,
  rows: Entry[][],
  totals: readonly Entry[],
  total: Entry | undefined,
): Breakdown {
  const readings = [withoutSubtotals(listed, rows[0] ?? []), listed].flatMap((parts) =>
    rows.flatMap(waysToAdd).map((reconciling): Breakdown => {
      const terms = [...parts, ...reconciling.map(({ entry }) => entry)];
      const rounding = terms.reduce((sum, { unit }) => sum + unit / 2, 0);
      const isSum = (sum: number) => (target?: Entry) =>
        target && Math.abs(sum - target.value) <= rounding + target.unit / 2;
      const whole = reconciling.reduce((sum, { entry, sign }) => sum + sign * entry.value, sumOf(parts));
      const closesOn = isSum(whole)(total)
        ? "company"
        : totals.some(isSum(sumOf(parts))) || totals.some(isSum(whole))
          ? "segments"
          : null;
      const subtotals = listed.filter((entry) => !parts.includes(entry));
      return { kind, parts: parts as Breakdown["parts"], subtotals, reconciling, closesOn, rounding };
    }),
  );
  return readings.reduce((best, reading) => (closeness(reading) > closeness(best) ? reading : best));
}

function commonestKind(entries: readonly Entry[]): SegmentKind {
  return [...groupBy(entries, ({ kind }) => kind)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] as SegmentKind;
}

/** The entries are of one filing, metric and period. Each list that it prints is a breakdown, the best of a kind first. */
function breakdownsOf(entries: readonly Entry[], totals: readonly Entry[], total: Entry | undefined): Breakdown[] {
  const segments = entries.filter(({ kind }) => kind !== "total" && kind !== "reconciling");
  const reconciling = entries.filter(({ kind }) => kind === "reconciling");
  const plainRows = oneEach(reconciling.filter((entry) => !isNested(entry)));
  const byKind = (members: readonly Entry[]): Entry[][] => [...groupBy(members, ({ kind }) => kind).values()];
  const inTables = [...groupBy(segments, ({ table }) => table)].flatMap(([table, members]) => {
    const own = reconciling.filter((entry) => entry.table === table);
    const lists = byKind(members);
    const all = [...lists, ...(lists.length > 1 ? [members] : []), ...betweenTotals(members, totals)];
    return all.map((list) => ({
      list: oneEach(list),
      rows: [own.filter((entry) => !isNested(entry)), own, [], plainRows],
    }));
  });
  // Some filings give each segment a table of its own.
  const acrossTables = byKind(segments.filter((entry) => !isNested(entry))).map((list) => ({
    list: oneEach(list),
    rows: [plainRows, []],
  }));
  const plainParts = ({ parts }: Breakdown): number => (parts.some(isNested) ? 0 : parts.length);
  // Of lists that do not add up, the nearest is the likeliest to be the right one.
  const distance = ({ closesOn, parts, reconciling }: Breakdown): number =>
    closesOn || !total ? 0 : Math.abs(total.value - sumOf([...parts, ...reconciling.map(({ entry }) => entry)]));
  return [...inTables, ...acrossTables]
    .filter(({ list }) => list.length > 1)
    .map(({ list, rows }) => bestReading(list, commonestKind(list), rows, totals, total))
    .sort((a, b) => closeness(b) - closeness(a) || distance(a) - distance(b) || plainParts(b) - plainParts(a));
}

export function findSums(entries: readonly Entry[]): Sums {
  const groups = groupBy(
    entries,
    (entry) => `${entry.filing.order} ${entry.metric} ${periodKey(entry)} ${entry.currency}`,
  );
  const found = [...groups.values()].map((same) => {
    const totals = same.filter(({ kind }) => kind === "total");
    // Revenue below one segment's is some other total, as of an affiliate or of one list. A user's value may be a slip.
    const least = same.reduce(
      (largest, { kind, value, isCorrected }) =>
        kind === "business" && !isCorrected ? Math.max(largest, value) : largest,
      0,
    );
    const total = companyTotal(
      same[0].metric === REVENUE ? totals.filter((one) => one.value >= least || one.isCorrected) : totals,
    );
    return { total, breakdowns: same[0].metric === "" ? [] : breakdownsOf(same, totals, total) };
  });
  return {
    breakdowns: found.flatMap(({ breakdowns }) => breakdowns),
    totals: found.flatMap(({ total }) => total ?? []),
  };
}
