import type { Figure, Period } from "../types.js";
import { buildSeries } from "./series.js";
import { inTimeOrder } from "./timeline.js";
import type { HistoryOptions, Report, Series, SeriesPoint } from "./types.js";

export interface Change
  extends Period,
    Pick<Series, "segment" | "kind" | "metric" | "currency">,
    Pick<SeriesPoint, "value" | "derived" | "growth" | "sources"> {
  /** `revised`: a periodic report differs from the release. `confirmed`: it agrees. */
  change: "new" | "recast" | "revised" | "confirmed";
  previous: number | null;
}

/** What one of the reports added to the history, or changed in it, when it came. */
export function changesBy(id: string, reports: readonly Report[], options: HistoryOptions = {}): Change[] {
  const ordered = inTimeOrder(reports).map(({ report }) => report);
  const at = ordered.findIndex((report) => report.id === id);
  // Names may be linked only by the new report, so a point is matched by a figure that it rests on.
  const before = new Map<Figure, SeriesPoint>();
  for (const point of buildSeries(ordered.slice(0, at), options).flatMap(({ points }) => points)) {
    for (const { figure } of point.versions) before.set(figure, point);
  }
  return buildSeries(ordered.slice(0, at + 1), options).flatMap(({ segment, kind, metric, currency, points }) =>
    points.flatMap((point): Change | [] => {
      const { periodEnd, months, value, derived, growth, sources, versions } = point;
      if (!sources.some(({ filing }) => filing === id)) return [];
      const earlier = versions.map(({ figure }) => before.get(figure)).find(Boolean);
      const isSame = earlier?.value === value;
      if (isSame && !earlier.preliminary) return [];
      const change = !earlier ? "new" : isSame ? "confirmed" : point.recast ? "recast" : "revised";
      return {
        segment,
        kind,
        metric,
        currency,
        periodEnd,
        months,
        change,
        value,
        previous: earlier?.value ?? null,
        derived,
        growth,
        sources,
      };
    }),
  );
}
