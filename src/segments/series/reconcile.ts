import { groupBy } from "../../collections.js";
import type { Period } from "../types.js";
import { type Breakdown, closeness } from "./breakdowns.js";
import { type Entry, isNested, periodKey, TOTAL, tidy } from "./entries.js";
import type { Point } from "./points.js";
import type { Amount, Reconciliation, Series } from "./types.js";

/** A series, with what it was built from. */
export interface Built {
  series: Series;
  /** Its identities are the series'. */
  sample: Entry;
  byPeriod: Map<string, Point>;
}

export const seriesKey = ({ segment, metric, currency }: Pick<Entry, "segment" | "metric" | "currency">): string =>
  `${segment}\n${metric}\n${currency}`;
const splitKey = (entry: Entry, period: Period): string => `${entry.metric}\n${entry.currency}\n${periodKey(period)}`;

/** For each metric, period and kind: the latest list that adds up or, if none does, the latest. */
function currentBreakdowns(breakdowns: readonly Breakdown[]): Breakdown[] {
  const rank = (one: Breakdown): number =>
    2 * Number(one.parts[0].filing.reportsResults) + Number(one.closesOn !== null);
  const isBetter = (next: Breakdown, best: Breakdown): boolean => {
    const isLater = next.parts[0].filing.order > best.parts[0].filing.order;
    const isSameList =
      next.parts.length === best.parts.length &&
      next.parts.every(({ value }) => best.parts.some((part) => part.value === value));
    return (
      rank(next) > rank(best) ||
      (rank(next) === rank(best) && isLater && !(isSameList && closeness(next) < closeness(best)))
    );
  };
  return [...groupBy(breakdowns, ({ kind, parts: [part] }) => `${kind} ${splitKey(part, part)}`).values()].map((same) =>
    same.reduce((best, next) => (isBetter(next, best) ? next : best)),
  );
}

/** A company has one set of business segments at a time. Those that a later whole set leaves out are kept, and marked. */
function markSuperseded(current: readonly Breakdown[], built: ReadonlyMap<string, Built>): void {
  const whole = current.filter(({ kind, closesOn }) => kind === "business" && closesOn !== null);
  const bySplit = new Map(whole.map((breakdown) => [splitKey(breakdown.parts[0], breakdown.parts[0]), breakdown]));
  for (const { series, sample, byPeriod } of built.values()) {
    if (series.kind !== "business" || isNested(sample)) continue;
    for (const { point, readings } of byPeriod.values()) {
      const { parts, subtotals = [] } = bySplit.get(splitKey(sample, point)) ?? {};
      if (!parts || [...parts, ...subtotals].some(({ segment }) => segment === sample.segment)) continue;
      point.superseded = readings.every(({ terms }) => terms[0].filing.order < parts[0].filing.order);
    }
  }
}

function reconciliationOf(
  breakdown: Breakdown,
  period: Period,
  built: ReadonlyMap<string, Built>,
): Reconciliation | [] {
  const { kind, parts, subtotals, reconciling, rounding } = breakdown;
  const isDerived = period.months !== parts[0].months;
  const seriesOf = (entry: Entry): Built | undefined => built.get(seriesKey(entry));
  const currentValue = (entry: Entry): number | undefined =>
    seriesOf(entry)?.byPeriod.get(periodKey(period))?.point.value;
  const amountOf = (entry: Entry, value: number | undefined, sign = 1): Amount | [] =>
    value === undefined ? [] : { segment: seriesOf(entry)?.series.segment ?? entry.name, value: sign * value };
  const amounts = parts.flatMap((entry) => amountOf(entry, currentValue(entry)));
  if (amounts.length === 0) return [];
  // Each list has eliminations of its own, which may share their name with another's.
  const rows = reconciling.flatMap(({ entry, sign }) =>
    amountOf(entry, isDerived ? currentValue(entry) : entry.value, sign),
  );
  const total = currentValue({ ...parts[0], segment: TOTAL }) ?? null;
  const gap = total === null ? null : tidy([...amounts, ...rows].reduce((rest, { value }) => rest - value, total));
  const { metric = null, currency = null } = seriesOf(parts[0])?.series ?? {};
  return {
    metric,
    currency,
    periodEnd: period.periodEnd,
    months: period.months,
    kind,
    parts: amounts,
    subtotals: subtotals.map((entry) => seriesOf(entry)?.series.segment ?? entry.name),
    reconciling: rows,
    total,
    gap,
    // A derived quarter is made of up to four rounded amounts.
    reconciles: gap !== null && Math.abs(gap) <= (rounding + parts[0].unit / 2) * (isDerived ? 4 : 1),
  };
}

/** Adds up the series' own values, so that a correction or a derived quarter shows in the gap. */
export function reconcile(breakdowns: readonly Breakdown[], built: ReadonlyMap<string, Built>): Reconciliation[] {
  const current = currentBreakdowns(breakdowns);
  markSuperseded(current, built);
  const printed = new Set(current.map(({ kind, parts: [part] }) => `${kind} ${splitKey(part, part)}`));
  return current.flatMap((breakdown) => {
    const [part] = breakdown.parts;
    const quarter: Period = { periodEnd: part.periodEnd, months: 3 };
    const lacksQuarter = part.months === 12 && !printed.has(`${breakdown.kind} ${splitKey(part, quarter)}`);
    return (lacksQuarter ? [quarter, part] : [part]).flatMap((period) => reconciliationOf(breakdown, period, built));
  });
}
