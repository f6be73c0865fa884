import type { Clock } from "./infer-calendar.js";
import { NO_PERIOD } from "./period-phrases.js";
import { columnTiming, type Timing, UNTIMED } from "./timing.js";

type Path = readonly string[];

const isUnplaced = ({ phrase, change, balance }: Timing): boolean =>
  phrase.year === null && !phrase.monthDay && !phrase.quarter && !change && !balance;

/** Where every column says "Increase (Decrease)" under its own period, those words describe the signs. */
function keepSignNotes(timings: Timing[]): Timing[] {
  const describesSigns = timings.every(({ change, phrase }) => change && phrase.year && phrase.length);
  return describesSigns ? timings.map((timing) => ({ ...timing, change: false })) : timings;
}

/** A bare year beside columns of quarters is their sum. */
function completeYears(timings: Timing[], { calendar, reportEnd }: Clock): Timing[] {
  if (!timings.some(({ phrase }) => phrase.quarter && phrase.year)) return timings;
  const current = reportEnd && calendar?.fiscalPeriod(reportEnd);
  return timings.map((timing) => {
    const { year, length, monthDay, instant } = timing.phrase;
    if (!year || length || monthDay || instant) return timing;
    return { ...timing, phrase: { ...timing.phrase, length: current && year === current.year ? "to-date" : 12 } };
  });
}

/** In "2024 | % of sales" and "December 31, 2024 | Level 1 | Level 2", a column is dated by the one before it. */
function shareWithNeighbours(timings: Timing[], paths: readonly Path[]): Timing[] {
  const dated = timings.filter(({ phrase, change }) => phrase.year !== null && !change);
  // A roll-forward ends on a dated column, and the columns within it are flows.
  const shared = dated.length === 1 || (dated[0] === timings[0] && timings.at(-1) === UNTIMED);
  let last = dated.length === 1 ? dated[0] : undefined;
  let lastPath: Path = [];
  return timings.map((timing, index) => {
    const path = paths[index] ?? [];
    if (!isUnplaced(timing)) {
      if (!timing.change) [last, lastPath] = [timing, path];
      return timing;
    }
    const siblings = path.length > 1 && path[0] === lastPath[0] && !last?.balance;
    const follows = siblings || (shared && timing.phrase === NO_PERIOD && last?.balance !== "opening");
    return last && follows ? { ...last, balance: null, flow: timing.flow } : timing;
  });
}

/** What each column's path says of time, completed from the columns beside it. */
export function columnTimings(paths: readonly Path[], clock: Clock): Timing[] {
  return shareWithNeighbours(completeYears(keepSignNotes(paths.map(columnTiming)), clock), paths);
}

/** Whether the columns are dated at four different quarters' ends. */
export function isQuarterly(timings: readonly Timing[]): boolean {
  const months = timings.flatMap(({ phrase: { monthDay } }) =>
    monthDay ? Math.round(monthDay.month + (monthDay.day ?? 30) / 30) % 12 : [],
  );
  return new Set(months).size === 4;
}
