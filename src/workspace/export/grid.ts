import { groupBy } from "../../collections.js";
import { periodKey } from "../../segments/series/entries.js";
import { compareText } from "../../segments/series/timeline.js";
import type { History, Reconciliation, Series, SeriesPoint } from "../../segments/series/types.js";
import type { Period, SegmentKind } from "../../segments/types.js";

/** One metric, with segments down. Each row has a place for each of the grid's periods. */
export interface Block {
  metric: string | null;
  currency: string | null;
  rows: { series: Series; points: (SeriesPoint | undefined)[] }[];
  gaps: { kind: SegmentKind; sums: (Reconciliation | undefined)[] }[];
}

export interface Grid {
  /** Oldest first. */
  periods: Period[];
  blocks: Block[];
}

/** Lays out the periods of one length, or the balances: all, or the `last` so many. */
export function gridOf(
  { series, reconciliations }: Pick<History, "series" | "reconciliations">,
  months: Period["months"],
  last = Number.POSITIVE_INFINITY,
): Grid {
  const ends = series.flatMap(({ kind, points }) =>
    points.flatMap((point) => (point.months === months && kind !== "total" ? point.periodEnd : [])),
  );
  const periods = [...new Set(ends)]
    .sort(compareText)
    .slice(-last)
    .map((periodEnd) => ({ periodEnd, months }));
  const across = <Item extends Period>(items: readonly Item[]): (Item | undefined)[] => {
    const byPeriod = new Map(items.map((item) => [periodKey(item), item]));
    return periods.map((period) => byPeriod.get(periodKey(period)));
  };
  const keyOf = ({ metric, currency }: Pick<Series, "metric" | "currency">): string => `${metric} ${currency}`;
  const sums = groupBy(reconciliations, keyOf);
  const blocks = [...groupBy(series, keyOf)].map(([key, same]): Block => {
    const rows = same
      .map((one) => ({ series: one, points: across(one.points) }))
      .filter(({ points }) => points.some(Boolean));
    const gaps = [...groupBy(sums.get(key) ?? [], ({ kind }) => kind)].map(([kind, own]) => ({
      kind,
      sums: across(own),
    }));
    return {
      metric: same[0].metric,
      currency: same[0].currency,
      rows,
      gaps: gaps.filter((gap) => gap.sums.some((sum) => sum && sum.gap !== null)),
    };
  });
  return { periods, blocks: blocks.filter(({ rows }) => rows.some((row) => row.series.kind !== "total")) };
}

const FLAGS = ["derived", "preliminary", "recast", "corrected", "superseded"] as const;
export const flagsOf = (point: SeriesPoint): string[] => FLAGS.filter((flag) => point[flag]);
