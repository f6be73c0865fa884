import { type Clock, currentPeriod } from "./infer-calendar.js";
import { NO_PERIOD, type PeriodPhrase } from "./period-phrases.js";
import { columnTiming, type Timing, UNTIMED } from "./timing.js";

type Path = readonly string[];

const isUnplaced = ({ phrase, change, relative, balance }: Timing): boolean =>
  phrase.year === null && !phrase.monthDay && !phrase.quarter && !change && !relative && !balance;

/** Where every column says "Increase (Decrease)" under its own period, those words describe the signs. */
function keepSignNotes(timings: Timing[]): Timing[] {
  const describesSigns = timings.every(({ change, phrase }) => change && phrase.year && phrase.length);
  return describesSigns ? timings.map((timing) => ({ ...timing, change: false })) : timings;
}

/** "April 2024" beside "May 2024" is a month, and not the quarter that ends in it. */
function markSingleMonths(timings: Timing[]): Timing[] {
  const monthOf = ({ phrase: { monthDay, length, year } }: Timing): number | null =>
    monthDay?.day === null && length === null && year !== null ? 12 * year + monthDay.month : null;
  const months = new Set(timings.flatMap((timing) => monthOf(timing) ?? []));
  if (![...months].some((month) => months.has(month + 1))) return timings;
  return timings.map((timing) =>
    monthOf(timing) ? { ...timing, phrase: { ...timing.phrase, length: "odd" } } : timing,
  );
}

/** A bare year beside columns of quarters is their sum. */
function completeYears(timings: Timing[], clock: Clock): Timing[] {
  if (!timings.some(({ phrase }) => phrase.quarter && phrase.year)) return timings;
  const current = currentPeriod(clock);
  const looksAhead = timings.some(
    ({ phrase }) => current && phrase.year === current.year && (phrase.quarter ?? 0) > current.quarter,
  );
  return timings.map((timing) => {
    const { year, length, monthDay, instant, sense } = timing.phrase;
    if (!year || length || monthDay || instant) return timing;
    const running = year === current?.year && !looksAhead && sense !== "forecast";
    return { ...timing, phrase: { ...timing.phrase, length: running ? "to-date" : 12 } };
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

/** Bare years that stop at the report's calendar year, short of its fiscal year, are calendar years. */
function toFiscalYears(timings: Timing[], outer: PeriodPhrase, clock: Clock): Timing[] {
  const current = currentPeriod(clock);
  const calendarYear = Number(clock.reportEnd?.slice(0, 4));
  if (!current || current.year <= calendarYear || current.quarter === 4) return timings;
  const isBare = ({ dates, sense, quarter, length, instant }: PeriodPhrase): boolean =>
    dates.length === 0 && !sense && !instant && length !== 12 && (quarter ?? current.quarter) === current.quarter;
  const years = new Set(timings.flatMap(({ phrase }) => phrase.year ?? []));
  const latest = [...years].reduce((most, year) => Math.max(most, year), 0);
  const bare = isBare(outer) && timings.every(({ phrase }) => isBare(phrase));
  if (years.size < 2 || latest !== calendarYear || !bare) return timings;
  return timings.map((timing) => {
    const { year } = timing.phrase;
    return year === null ? timing : { ...timing, phrase: { ...timing.phrase, year: year + 1 } };
  });
}

/** What each column's path says of time, completed from the columns beside it. `outer` is what else dates them. */
export function columnTimings(paths: readonly Path[], outer: PeriodPhrase, clock: Clock): Timing[] {
  const own = toFiscalYears(markSingleMonths(keepSignNotes(paths.map(columnTiming))), outer, clock);
  return shareWithNeighbours(completeYears(own, clock), paths);
}

/** Whether the columns are dated at four different quarters' ends. */
export function isQuarterly(timings: readonly Timing[]): boolean {
  const months = timings.flatMap(({ phrase: { monthDay } }) =>
    monthDay ? Math.round(monthDay.month + (monthDay.day ?? 30) / 30) % 12 : [],
  );
  return new Set(months).size === 4;
}
