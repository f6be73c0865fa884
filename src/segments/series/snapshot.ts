import { groupBy } from "../../collections.js";
import type { IsoDate } from "../../document/types.js";
import type { Months } from "../../tables/types.js";
import { SEGMENT_KINDS, type SegmentKind } from "../types.js";
import { isProfit, isRevenue } from "./series.js";
import type { History, Series, SeriesPoint, Source } from "./types.js";

export interface SegmentSnapshot {
  segment: string;
  revenue: number;
  /** Of the company's revenue. */
  share: number | null;
  growth: number | null;
  margin: number | null;
  /** The profit that the margin is of. Companies define it differently. */
  profitMetric: string | null;
  sources: Source[];
}

/** A company's segments in its latest period. */
export interface Snapshot {
  periodEnd: IsoDate;
  months: Months;
  currency: string | null;
  kind: SegmentKind;
  segments: SegmentSnapshot[];
  total: SegmentSnapshot | null;
}

export interface SnapshotOptions {
  /** Default: 3. */
  months?: Months;
  /** Default: business segments or, if it has none, products or places. */
  kind?: SegmentKind;
}

/** Null if the company has no split of revenue for a period of that length. */
export function snapshotOf(
  { series, reconciliations }: History,
  { months = 3, kind }: SnapshotOptions = {},
): Snapshot | null {
  const revenueNames = new Set(series.filter(isRevenue).map(({ metric }) => metric));
  const splits = reconciliations.filter(
    (split) => revenueNames.has(split.metric) && split.months === months && (kind ?? split.kind) === split.kind,
  );
  const [split] = ([...groupBy(splits, ({ periodEnd }) => periodEnd).values()].at(-1) ?? []).toSorted(
    (a, b) =>
      SEGMENT_KINDS.indexOf(a.kind) - SEGMENT_KINDS.indexOf(b.kind) || Number(b.reconciles) - Number(a.reconciles),
  );
  if (!split) return null;
  const { periodEnd, currency, total } = split;
  const pointOf = (one: Series | undefined): SeriesPoint | undefined =>
    one?.points.find((point) => point.periodEnd === periodEnd && point.months === months);

  function segmentOf(segment: string, revenue: number): SegmentSnapshot {
    const named = series.filter((one) => one.segment === segment && one.currency === currency);
    const sales = named.find((one) => one.metric === split?.metric && pointOf(one)?.value === revenue);
    const profit = named.find(
      (one) => one.kind === sales?.kind && isProfit(one) && typeof pointOf(one)?.margin === "number",
    );
    return {
      segment,
      revenue,
      share: total ? revenue / total : null,
      growth: pointOf(sales)?.growth ?? null,
      margin: pointOf(profit)?.margin ?? null,
      profitMetric: profit?.metric ?? null,
      sources: [sales, profit].flatMap((one) => pointOf(one)?.sources ?? []),
    };
  }

  const segments = split.parts.map(({ segment, value }) => segmentOf(segment, value));
  return {
    periodEnd,
    months,
    currency,
    kind: split.kind,
    segments,
    total: total === null ? null : segmentOf("Total", total),
  };
}
