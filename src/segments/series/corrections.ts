import { groupBy } from "../../collections.js";
import { daysBetween } from "../../document/dates.js";
import { type Entry, SAME_PERIOD_DAYS, segmentKey, TOTAL } from "./entries.js";
import { metricWords, usualName } from "./metric-names.js";
import type { Filing } from "./timeline.js";
import type { Correction } from "./types.js";

type Addition = Extract<Correction, { action: "add" }>;

export interface Corrected {
  entries: Entry[];
  /** The user's name for a segment. */
  names: Map<string, string>;
}

/** The identities of the segments with these printed names. Of several, the one of this kind. */
function segmentsNamed(entries: readonly Entry[], names: readonly string[], kind: Correction["kind"]): Set<string> {
  if (kind === "total") return new Set([TOTAL]);
  const keys = new Set(names.map(segmentKey));
  const spellings = new Set([...new Set(entries.map(({ name }) => name))].filter((name) => keys.has(segmentKey(name))));
  const named = entries.filter((entry) => entry.kind !== "total" && spellings.has(entry.name));
  const isOfKind = (entry: Entry): boolean => entry.kind === kind || !entry.segment.includes(":");
  return new Set(named.filter(isOfKind).map(({ segment }) => segment));
}

function metricsNamed(entries: readonly Entry[], labels: readonly string[]): Set<string> {
  const words = new Set(labels.map(metricWords));
  const spellings = new Set(
    [...new Set(entries.map(({ label }) => label))].filter((label) => words.has(metricWords(label ?? ""))),
  );
  const found = entries.filter(({ label }) => spellings.has(label)).map(({ metric }) => metric);
  return new Set(found.length > 0 ? found : [...words].map((one) => usualName(one) ?? one));
}

/** An added figure joins its list in each filing that prints the list, or else the first filing to reach its period. */
function added(
  correction: Addition,
  segment: string,
  metric: string,
  alike: readonly Entry[],
  filings: readonly Filing[],
): Entry[] {
  const { segments, metrics, kind, currency, value, months } = correction;
  const lists = [...groupBy(alike, ({ filing }) => filing).values()];
  const neighbours = lists
    .filter((list, index) => index === 0 || !list.some((entry) => entry.segment === segment))
    .map((list) => list.find((entry) => entry.kind === kind) ?? list[0]);
  const first = filings.find(({ period }) => period >= correction.periodEnd);
  const places =
    neighbours.length === 0 && first
      ? [{ filing: first, periodEnd: correction.periodEnd, unit: 1, table: undefined }]
      : neighbours;
  return places.map(({ filing, periodEnd, unit, table }) => ({
    filing,
    periodEnd,
    unit,
    table,
    figure: null,
    kind,
    currency,
    value,
    months,
    segment,
    metric,
    name: segments[0] as string,
    label: metrics[0] ?? null,
    isConsolidated: kind === "total",
    isCorrected: true,
  }));
}

/** Corrections go by names and values, not by filings, so each also holds in the filings that come after it. */
export function applyCorrections(
  given: readonly Entry[],
  corrections: readonly Correction[],
  filings: readonly Filing[],
): Corrected {
  let entries = [...given];
  const names = new Map<string, string>();
  for (const correction of corrections) {
    const segments = segmentsNamed(entries, correction.segments, correction.kind);
    if (correction.action === "rename") {
      const sameName = [...names].find(([, name]) => segmentKey(name) === segmentKey(correction.name))?.[0];
      const [other = sameName] = segmentsNamed(entries, [correction.name], correction.kind);
      const own = entries.filter(({ segment }) => segments.has(segment));
      // Two that one filing prints are two segments, and joining them would lose one's figures.
      const printing = new Set(own.map(({ filing }) => filing));
      const isApart = entries.some(({ segment, filing }) => segment === other && printing.has(filing));
      const target = other === undefined || isApart ? own[0]?.segment : other;
      if (target === undefined) continue;
      for (const entry of own) entry.segment = target;
      names.set(target, correction.name);
      continue;
    }
    const metrics = metricsNamed(entries, correction.metrics);
    if (correction.action === "reject-series") {
      entries = entries.filter(
        ({ segment, metric }) => !segments.has(segment) || (metrics.size > 0 && !metrics.has(metric)),
      );
      continue;
    }
    const alike = entries.filter(
      ({ metric, months, currency, periodEnd }) =>
        metrics.has(metric) &&
        months === correction.months &&
        currency === correction.currency &&
        Math.abs(daysBetween(periodEnd, correction.periodEnd)) <= SAME_PERIOD_DAYS,
    );
    if (correction.action === "add") {
      const [[segment = segmentKey(correction.segments[0] ?? "")], [metric = ""]] = [segments, metrics];
      entries = entries.filter((entry) => entry.figure || entry.segment !== segment || !alike.includes(entry));
      entries.push(
        ...added(
          correction,
          segment,
          metric,
          alike.filter((entry) => entries.includes(entry)),
          filings,
        ),
      );
      continue;
    }
    const misread = new Set(
      alike.filter(({ segment, figure }) => segments.has(segment) && figure?.value === correction.from),
    );
    if (correction.action === "reject-figure") entries = entries.filter((entry) => !misread.has(entry));
    else for (const entry of misread) Object.assign(entry, { value: correction.value, isCorrected: true });
  }
  return { entries: entries.sort((a, b) => a.filing.order - b.filing.order), names };
}
