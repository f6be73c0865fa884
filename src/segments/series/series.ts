import { groupBy } from "../../collections.js";
import { wasPublicBy } from "../../document/as-of.js";
import { PATH_ARROW } from "../../tables/labels.js";
import { measureOf } from "../lexicon/metrics.js";
import { SEGMENT_KINDS } from "../types.js";
import { findSums, type Sums } from "./breakdowns.js";
import { applyCorrections } from "./corrections.js";
import { type Entry, entriesOf, isTagged, periodKey, TOTAL } from "./entries.js";
import { linkNames } from "./links.js";
import { EXTERNAL_REVENUE, metricWords, OPERATING_INCOME, REVENUE, usualName } from "./metric-names.js";
import { pointsOf } from "./points.js";
import { type Built, reconcile, seriesKey } from "./reconcile.js";
import { compareText, inTimeOrder } from "./timeline.js";
import type { History, HistoryOptions, Report, Series } from "./types.js";
import type { AddsUp } from "./versions.js";

const KIND_ORDER = [...SEGMENT_KINDS, "reconciling", "total"];
const SIDE_INCOME = /^(?:total )?(?:interest|other|non-?operating|equity|investment|dividend)\b/i;
const METRIC_ORDER = [REVENUE, EXTERNAL_REVENUE, OPERATING_INCOME, "Segment profit", "Gross profit"];

const distinct = <Item>(items: readonly (Item | null)[]): Item[] => [...new Set(items)].filter((item) => item !== null);

/** Whether a series is the segment's sales, by any name. */
export const isRevenue = ({ metric }: Series): boolean =>
  [REVENUE, EXTERNAL_REVENUE].includes(usualName(metricWords(metric ?? "")) ?? "");
export function isProfit({ metric }: Series): boolean {
  const label = metric?.split(PATH_ARROW).at(-1) ?? "";
  return measureOf(label) === "profit" && !SIDE_INCOME.test(label);
}

function addsUpIn({ breakdowns }: Sums): AddsUp {
  const closed = breakdowns.filter(({ closesOn }) => closesOn !== null);
  const members = new Set(
    closed.flatMap(({ parts, subtotals, reconciling }) => [
      ...parts,
      ...subtotals,
      ...reconciling.map(({ entry }) => entry),
    ]),
  );
  const splitOf = (entry: Entry): string => `${entry.filing.order} ${entry.metric} ${periodKey(entry)}`;
  const splits = new Set(closed.flatMap(({ closesOn, parts }) => (closesOn === "company" ? splitOf(parts[0]) : [])));
  return (entry) => (entry.segment === TOTAL ? entry.isConsolidated || splits.has(splitOf(entry)) : members.has(entry));
}

/** The first spelling in the latest filing. */
function latestOf(entries: readonly Entry[]): Entry {
  const printed = entries.filter(({ figure }) => figure);
  const last = (printed.at(-1) ?? entries.at(-1))?.filing;
  return (printed.find(({ filing }) => filing === last) ?? entries.at(-1)) as Entry;
}

function addMargins(built: ReadonlyMap<string, Built>): void {
  for (const same of groupBy(built.values(), ({ sample }) => `${sample.segment} ${sample.currency}`).values()) {
    const revenues = same.filter(({ series }) => isRevenue(series));
    for (const { byPeriod } of same.filter(({ series }) => isProfit(series) && series.kind !== "reconciling")) {
      for (const [period, { point, chosen }] of byPeriod) {
        const revenue = revenues.map((one) => one.byPeriod.get(period)).find(Boolean);
        // A recast may reach a period's revenue and not its profit.
        const { value = 0 } =
          revenue?.readings.findLast(({ terms }) => terms[0].filing === chosen.terms[0].filing) ??
          revenue?.chosen ??
          {};
        point.margin = value > 0 ? point.value / value : null;
      }
    }
  }
}

const positionOf = ({ figure }: Entry): number => figure?.span?.[0] ?? Number.MAX_SAFE_INTEGER;

/** By metric and kind, and then as the latest filing prints them. */
function inReadingOrder(
  groups: Iterable<[Entry, ...Entry[]]>,
  kindOf: (entry: Entry) => string,
): [Entry, ...Entry[]][] {
  const place = (list: readonly string[], name: string): number =>
    list.includes(name) ? list.indexOf(name) : list.length;
  return [...groups]
    .map((entries) => ({ entries, latest: latestOf(entries) }))
    .sort(
      ({ latest: a }, { latest: b }) =>
        place(METRIC_ORDER, a.metric) - place(METRIC_ORDER, b.metric) ||
        compareText(`${a.metric || "~"} ${a.currency}`, `${b.metric || "~"} ${b.currency}`) ||
        place(KIND_ORDER, kindOf(a)) - place(KIND_ORDER, kindOf(b)) ||
        b.filing.order - a.filing.order ||
        positionOf(a) - positionOf(b),
    )
    .map(({ entries }) => entries);
}

/** Lines up one company's figures over time, and checks that they add up. docs/series.md gives the rules. */
export function buildHistory(reports: readonly Report[], { asOf, corrections = [] }: HistoryOptions = {}): History {
  const filings = inTimeOrder(reports.filter(({ cover }) => asOf === undefined || wasPublicBy(cover, asOf)));
  const read = entriesOf(filings);
  linkNames(read);
  // A list that added up as printed keeps its standing, so that correcting one figure never moves another.
  const addedUp = corrections.length > 0 ? addsUpIn(findSums(read)) : null;
  const { entries, names } = applyCorrections(read, corrections, filings);
  const sums = findSums(entries);
  const addsUpNow = addsUpIn(sums);
  const addsUp: AddsUp = (entry) => addsUpNow(entry) || addedUp?.(entry) === true;
  const ofSegments = entries.filter(({ segment }) => segment !== TOTAL);
  const segments = groupBy(ofSegments, ({ segment }) => segment);
  const metrics = groupBy(ofSegments, ({ metric }) => metric);
  const kinds = new Map(
    [...segments].map(([segment, same]) => [segment, (same.findLast(isTagged) ?? latestOf(same)).kind]),
  );
  const kindOf = ({ segment }: Entry): Series["kind"] => kinds.get(segment) ?? "total";
  const totals = sums.totals.filter(({ metric }) => metric !== "" && metrics.has(metric));

  const built = new Map<string, Built>();
  const warnings = new Set<string>();
  for (const own of inReadingOrder(groupBy([...ofSegments, ...totals], seriesKey).values(), kindOf)) {
    const [sample] = own;
    const [ofSegment, ofMetric = own] = [segments.get(sample.segment), metrics.get(sample.metric)];
    const { points, underived } = pointsOf(own, addsUp, filings);
    const series: Series = {
      segment: names.get(sample.segment) ?? (ofSegment ? latestOf(ofSegment).name : "Total"),
      kind: kindOf(sample),
      metric: /^[A-Z]/.test(sample.metric) ? sample.metric : latestOf(ofMetric).label,
      currency: sample.currency,
      printedSegments: distinct(own.map(({ name }) => name)),
      printedMetrics: distinct(own.map(({ label }) => label)),
      points: points.map(({ point }) => point),
    };
    built.set(seriesKey(sample), {
      series,
      sample,
      byPeriod: new Map(points.map((point) => [periodKey(point.point), point])),
    });
    for (const year of underived)
      warnings.add(
        `some fourth quarters to ${year} are not derived: the year was recast, and its first nine months were not`,
      );
  }
  addMargins(built);
  const undated = asOf === undefined ? 0 : reports.filter(({ cover }) => wasPublicBy(cover, asOf) === null).length;
  if (undated > 0) warnings.add(`${undated} filings are left out, because they do not say when they were filed`);
  const reconciliations = reconcile(sums.breakdowns, built).sort((a, b) => compareText(periodKey(a), periodKey(b)));
  return {
    series: Array.from(built.values(), ({ series }) => series),
    reconciliations,
    warnings: [...warnings].sort(),
  };
}

/** The series of `buildHistory`. */
export const buildSeries = (reports: readonly Report[], options: HistoryOptions = {}): Series[] =>
  buildHistory(reports, options).series;
