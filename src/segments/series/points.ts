import { groupBy } from "../../collections.js";
import { daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import type { Period } from "../types.js";
import { type Entry, periodKey, sourcesOf } from "./entries.js";
import { deriveFourthQuarters } from "./fourth-quarter.js";
import type { Filing } from "./timeline.js";
import type { SeriesPoint } from "./types.js";
import { type AddsUp, basisFinder, differsByScale, type Versions, weighVersions } from "./versions.js";

/** A period's value on one basis: a printed amount, or a year less some others. */
export interface Reading extends Period {
  value: number;
  basis: number;
  /** The printed amount, or the year, comes first. */
  terms: [Entry, ...Entry[]];
}

export interface Point {
  point: SeriesPoint;
  chosen: Reading;
  /** On every basis, oldest first. */
  readings: Reading[];
}

export interface Points {
  points: Point[];
  /** The years whose fourth quarter is left out, because they and their first nine months are on different bases. */
  underived: IsoDate[];
}

const NOT_A_FLOW = /\b(?:average|per|balance|backlog|(?:end|beginning) of)\b/i;
const YEAR_DAYS = { least: 350, most: 380 };

function fourthQuarters(readings: readonly Reading[]): Reading[] {
  return [...groupBy(readings, ({ basis }) => basis)].flatMap(([basis, same]) => {
    const latest = [...groupBy(same, periodKey).values()].map((versions) => versions.at(-1) as Reading);
    // A printed fourth quarter is derived too, to be checked against its year.
    const years = new Set(latest.flatMap(({ months, periodEnd }) => (months === 12 ? periodEnd : [])));
    return deriveFourthQuarters(latest.filter(({ months, periodEnd }) => months !== 3 || !years.has(periodEnd))).map(
      ({ year, earlier, value }): Reading => ({
        periodEnd: year.periodEnd,
        months: 3,
        value,
        basis,
        terms: [...year.terms, ...earlier.flatMap(({ terms }) => terms)],
      }),
    );
  });
}

/** A release's fourth quarter gives way if the annual report then changed the year. */
function isOvertaken(printed: Reading, derived: Reading, years: readonly Reading[]): boolean {
  const [[quarter], [year]] = [printed.terms, derived.terms];
  if (
    quarter.filing.isPeriodic ||
    quarter.isCorrected ||
    !year.filing.isPeriodic ||
    year.filing.order < quarter.filing.order
  )
    return false;
  const released = years.find(
    ({ terms: [entry] }) => entry.filing === quarter.filing && entry.periodEnd === year.periodEnd,
  );
  return released !== undefined && Math.abs(released.value - year.value) > Math.max(year.unit, quarter.unit);
}

function growthOf(
  { chosen, readings }: Pick<Point, "chosen" | "readings">,
  everyReading: readonly Reading[],
): number | null {
  const before = everyReading.filter(({ months, periodEnd }) => {
    const days = months === chosen.months ? daysBetween(periodEnd, chosen.periodEnd) : 0;
    return days >= YEAR_DAYS.least && days <= YEAR_DAYS.most;
  });
  const bases = new Set([chosen, ...readings.filter(({ value }) => value === chosen.value)].map(({ basis }) => basis));
  const { value = 0 } =
    before.find(({ terms }) => terms.length === 1 && terms[0].filing === chosen.terms[0].filing) ??
    before.findLast(({ basis }) => bases.has(basis)) ??
    {};
  return value > 0 ? chosen.value / value - 1 : null;
}

function pointOf(
  chosen: Reading,
  versions: Versions | undefined,
  isReported: (periodEnd: IsoDate) => boolean,
): SeriesPoint {
  const { periodEnd, months, value, terms } = chosen;
  const derived = terms.length > 1;
  const all = versions?.all ?? [];
  // A filing labels its own period more surely than its comparatives.
  const fiscal = [...all, terms[0]].find(({ figure }) => figure?.fiscal)?.figure?.fiscal ?? null;
  return {
    periodEnd,
    months,
    fiscal,
    value,
    derived,
    preliminary: terms[0].figure !== null && !terms[0].filing.isPeriodic && !isReported(periodEnd),
    recast: !derived && (versions?.recasts.length ?? 0) > 0,
    corrected: terms.some(({ isCorrected }) => isCorrected),
    superseded: false,
    growth: null,
    margin: null,
    sources: sourcesOf(terms),
    versions: sourcesOf(all),
    scaleConflicts: sourcesOf(all.filter((entry) => differsByScale(entry.value, value))),
  };
}

/** `entries` are those of one series. */
export function pointsOf(entries: readonly [Entry, ...Entry[]], addsUp: AddsUp, filings: readonly Filing[]): Points {
  const figures = new Map(
    [...groupBy(entries, periodKey)].map(([period, same]) => [period, weighVersions(same, addsUp)]),
  );
  const basisOf = basisFinder([...figures.values()]);
  const readingOf = (entry: Entry): Reading => ({
    periodEnd: entry.periodEnd,
    months: entry.months,
    value: entry.value,
    basis: basisOf(entry),
    terms: [entry],
  });
  const printed = [...figures.values()].flatMap(({ believed }) => believed.map(readingOf));
  const isFlow = !NOT_A_FLOW.test(entries[0].label ?? "average");
  const derived = isFlow ? fourthQuarters(printed).sort((a, b) => a.basis - b.basis) : [];
  const years = printed.filter(({ months }) => months === 12);
  const every = [...derived, ...printed];
  const isReported = (periodEnd: IsoDate): boolean =>
    filings.some(({ isPeriodic, period }) => isPeriodic && period >= periodEnd);

  const points = [...groupBy(every, periodKey)].map(([period, readings]): Point => {
    const versions = figures.get(period);
    const [given, worked] = [
      versions && readingOf(versions.chosen),
      readings.findLast(({ terms }) => terms.length > 1),
    ];
    const chosen = given && !(worked && isOvertaken(given, worked, years)) ? given : (worked as Reading);
    const point = { ...pointOf(chosen, versions, isReported), growth: growthOf({ chosen, readings }, every) };
    return { point, chosen, readings };
  });
  points.sort(
    ({ point: a }, { point: b }) => daysBetween(b.periodEnd, a.periodEnd) || (a.months ?? 0) - (b.months ?? 0),
  );
  const underived = isFlow
    ? deriveFourthQuarters(points.map(({ point }) => point)).map(({ year }) => year.periodEnd)
    : [];
  return { points, underived };
}
