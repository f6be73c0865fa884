import { daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import { SAME_PERIOD_DAYS, segmentKey } from "../../segments/series/entries.js";
import { isMetricNamed } from "../../segments/series/metric-names.js";
import type { Correction, History, Series, SeriesPoint } from "../../segments/series/types.js";
import type { FigureKind } from "../../segments/types.js";
import type { Months } from "../../tables/types.js";
import { WorkspaceError } from "../errors.js";

/** Names are as the series show them or as any filing prints them, in any letter case. */
export interface Selector {
  segment: string;
  /** Needed for a new segment, or where two have one name. */
  kind?: FigureKind;
  metric?: string;
  periodEnd?: IsoDate;
  /** Null for a balance. Needed where more than one period ends on that day. */
  months?: Months | null;
}

export type CorrectionRequest = Selector &
  ({ action: "set"; value: number } | { action: "reject" } | { action: "rename"; name: string });

const MOST_LISTED = 12;

function refuse(problem: string, choices: readonly unknown[] = []): never {
  const distinct = [...new Set(choices)].filter((choice) => choice !== null);
  const listed = distinct.slice(0, MOST_LISTED).join(", ") + (distinct.length > MOST_LISTED ? ", …" : "");
  throw new WorkspaceError("input", listed ? `${problem}: ${listed}` : problem);
}

function seriesOfSegment(all: readonly Series[], { segment, kind }: Selector): Series[] {
  const key = segmentKey(segment);
  const candidates = all.filter((series) => series.kind === (kind ?? series.kind));
  const shown = candidates.filter((series) => segmentKey(series.segment) === key);
  const named =
    shown.length > 0
      ? shown
      : candidates.filter(({ printedSegments }) => printedSegments.some((name) => segmentKey(name) === key));
  const kinds = named.map((series) => series.kind);
  if (new Set(kinds).size > 1) refuse(`more than one segment is called ${segment}; choose with --kind`, kinds);
  return candidates.filter((series) => named.some((one) => one.segment === series.segment && one.kind === series.kind));
}

function pointIn(series: readonly Series[], { periodEnd = "", months }: Selector): SeriesPoint | undefined {
  const near = series
    .flatMap(({ points }) => points)
    .filter((point) => Math.abs(daysBetween(point.periodEnd, periodEnd)) <= SAME_PERIOD_DAYS);
  const found = near.filter((point) => months === undefined || point.months === months);
  if (found.some((point) => point.months !== found[0]?.months))
    refuse(
      `more than one period ends on ${periodEnd}; choose with --months`,
      found.map((point) => point.months),
    );
  return found[0];
}

function checkJoin(all: readonly Series[], own: readonly Series[], name: string): void {
  const filingsOf = (series: readonly Series[]): (string | null)[] =>
    series.flatMap(({ points }) => points.flatMap(({ versions }) => versions.map(({ filing }) => filing)));
  const others = all.filter((series) => !own.includes(series) && segmentKey(series.segment) === segmentKey(name));
  const printing = new Set(filingsOf(own));
  if (filingsOf(others).some((filing) => printing.has(filing)))
    refuse(
      `one filing prints both this segment and ${name}, so they cannot be joined; choose another name, or reject one`,
    );
}

/** Checks a request against the series as they stand, and puts it in terms that outlast a new analysis. */
export function correctionFor({ series: all }: History, request: CorrectionRequest): Correction {
  const { segment, metric, periodEnd } = request;
  const own = seriesOfSegment(all, request);
  const kind = own[0]?.kind ?? (request.action === "set" ? request.kind : undefined);
  if (!kind || !segment.trim()) {
    refuse(
      `there is no segment ${segment}; ${request.action === "set" ? "give --kind to add it, or " : ""}choose from`,
      all.map((series) => series.segment),
    );
  }
  const segments =
    own.length > 0 ? [...new Set(own.flatMap(({ printedSegments }) => printedSegments))] : [segment.trim()];
  if (request.action === "rename") {
    if (kind === "total" || !request.name.trim())
      refuse("only a segment can be renamed, and only to a name that is not empty");
    checkJoin(all, own, request.name);
    return { action: "rename", segments, kind, name: request.name.trim() };
  }
  if (request.action === "reject" && metric === undefined && periodEnd === undefined)
    return { action: "reject-series", segments, kind, metrics: [] };

  if (metric === undefined)
    refuse(
      "give the figure's metric with --metric",
      own.map((series) => series.metric),
    );
  const ofMetric = isMetricNamed(all, metric);
  const [alike, exact] = [all.filter(ofMetric), own.filter(ofMetric)];
  if ((request.action === "set" ? alike : exact).length === 0)
    refuse(
      `there is no metric ${metric}; choose from`,
      (own.length > 0 ? own : all).map((series) => series.metric),
    );
  const metrics = [...new Set(alike.flatMap(({ printedMetrics }) => printedMetrics))];
  if (periodEnd === undefined)
    return request.action === "reject"
      ? { action: "reject-series", segments, kind, metrics }
      : refuse("give the last day of the figure's period with --period");

  const point = pointIn(exact, request);
  const period = point ?? pointIn(alike, request);
  if (!period || (request.action === "reject" && !point)) {
    refuse(
      `${metric} has no such period; choose from`,
      alike
        .flatMap(({ points }) => points.map((one) => one.periodEnd))
        .sort()
        .reverse(),
    );
  }
  const { currency } = [...exact, ...alike].find(({ points }) => points.includes(period)) as Series;
  const figure = { segments, kind, metrics, currency, periodEnd: period.periodEnd, months: period.months };
  const from = point?.derived ? undefined : point?.sources[0]?.figure.value;
  if (request.action === "reject") {
    return from === undefined
      ? refuse("no filing prints that figure; undo the correction, or reject the figure, that it comes from")
      : { action: "reject-figure", ...figure, from };
  }
  const { value } = request;
  if (!Number.isFinite(value)) refuse("the value must be a number, in full");
  return from === undefined ? { action: "add", ...figure, value } : { action: "correct", ...figure, from, value };
}
