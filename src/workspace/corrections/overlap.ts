import { daysBetween } from "../../document/dates.js";
import { SAME_PERIOD_DAYS, segmentKey } from "../../segments/series/entries.js";
import { metricWords } from "../../segments/series/metric-names.js";
import type { Correction } from "../../segments/series/types.js";
import type { FigureKind, Period } from "../../segments/types.js";

/** What a correction or a figure is about, by printed names. With no metrics or no period, it is about all of them. */
export interface Subject extends Partial<Period> {
  action?: Correction["action"];
  segments: readonly string[];
  kind: FigureKind;
  metrics?: readonly string[];
  currency?: string | null;
}

function share(some: readonly string[], others: readonly string[], keyOf: (name: string) => string): boolean {
  return some.some((one) => others.some((other) => keyOf(one) === keyOf(other)));
}

/** Whether two are about the same figure, or the same segment's name. A new name changes no figure. */
export function overlap(a: Subject, b: Subject): boolean {
  if (a.kind !== b.kind || (a.action === "rename") !== (b.action === "rename")) return false;
  if (a.kind !== "total" && !share(a.segments, b.segments, segmentKey)) return false;
  if (a.metrics?.length && b.metrics?.length && !share(a.metrics, b.metrics, metricWords)) return false;
  if (a.periodEnd === undefined || b.periodEnd === undefined) return true;
  return (
    a.months === b.months &&
    a.currency === b.currency &&
    Math.abs(daysBetween(a.periodEnd, b.periodEnd)) <= SAME_PERIOD_DAYS
  );
}
