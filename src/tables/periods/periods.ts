import { addDays } from "../../document/dates.js";
import { columnTimings, isQuarterly } from "./column-periods.js";
import { type Clock, currentPeriod, dateOf } from "./infer-calendar.js";
import { mergePhrases, NO_PERIOD, type PeriodPhrase } from "./period-phrases.js";
import { dayBefore, monthsToDate, type Period, periodAt, resolvePeriod } from "./resolve-period.js";
import { fillRollForward, isAnchor } from "./roll-forwards.js";
import { rowTiming, type Timing, UNTIMED } from "./timing.js";

type Path = readonly string[];

/** The period of the number at a row and a column, counted within one band. */
export type PeriodLookup = (row: number, column: number) => Period | null;

const FUTURE_ROW = /thereafter|remainder|remaining|and beyond|\bafter\b|\blater\b/i;
const LARGEST_ROLL_FORWARD = 20_000;

/** Years that have not begun yet make a schedule of what falls due, which stands as of one date. */
function isSchedule(paths: readonly Path[], timings: readonly Timing[], clock: Clock): boolean {
  const current = currentPeriod(clock);
  if (!current) return false;
  const ahead = new Set<number>();
  for (const { phrase } of timings) {
    if (phrase.year && phrase.year > current.year && !phrase.monthDay && !phrase.quarter) ahead.add(phrase.year);
  }
  const openEnded = ahead.size > 0 && paths.some((path) => FUTURE_ROW.test(path.at(-1) ?? ""));
  return openEnded || ahead.size > (clock.periodic ? 1 : 2);
}

/** The first day of a quarter stands for the close of the day before. */
function asBalance({ end, fiscal }: Period, clock: Clock): Period {
  const quarterEnd = fiscal && clock.calendar?.endOf(fiscal);
  const opensQuarter = quarterEnd && quarterEnd < end && addDays(quarterEnd, 1) === end;
  return { end: opensQuarter ? quarterEnd : end, months: null, fiscal };
}

/** Under a dated column, a date in a row is a day of issue or maturity. */
function isTermOfRow({ phrase, balance }: Timing, column: Timing): boolean {
  return column.phrase.year !== null && !balance && !phrase.length && typeof phrase.monthDay?.year === "number";
}

/** Quarterly data in an annual report sets fiscal years on one side and the quarters' last days on the other. */
function crossesYearsWithDays(a: PeriodPhrase, b: PeriodPhrase): boolean {
  return a.year !== null && !a.monthDay && b.year === null && b.monthDay !== null;
}

/** A bare year borrows its day from a date around the table, which may be another period's. */
function fitBorrowedDate(phrase: PeriodPhrase, outer: PeriodPhrase, { calendar, annual }: Clock): void {
  const date = dateOf(phrase);
  const fiscal = date && calendar?.fiscalPeriod(date);
  if (!fiscal || !calendar) return;
  const { length } = phrase;
  const endsElsewhere = typeof length === "number" && length > 3 && length !== fiscal.quarter * 3;
  // "2016" is the fiscal year, even under a lead-in that names the year that ended on January 3, 2016.
  if (
    (annual && fiscal.quarter === 4) ||
    (endsElsewhere && outer.length !== length && !outer.several && !phrase.sense)
  ) {
    phrase.monthDay = null;
  } else if (phrase.monthDay?.year !== phrase.year && !phrase.fiscal) {
    // In 52/53-week years, the same quarter of another year ends on another day.
    const [year = 0, month = 0, day = 0] = calendar.endOf(fiscal).split("-").map(Number);
    Object.assign(phrase, { year, monthDay: { year, month, day } });
  }
}

function phraseAt(row: Timing, column: Timing, outer: PeriodPhrase, clock: Clock): PeriodPhrase {
  const [own, above] = [isTermOfRow(row, column) ? NO_PERIOD : row.phrase, column.phrase];
  const inner = column.balance === "dated" ? mergePhrases(above, own) : mergePhrases(own, above);
  const phrase = { ...mergePhrases(inner, outer) };
  if (inner.year && !inner.monthDay && phrase.monthDay?.year) fitBorrowedDate(phrase, outer, clock);
  if (clock.annual && (crossesYearsWithDays(own, above) || crossesYearsWithDays(above, own))) phrase.fiscal = true;
  if (row.flow || column.flow) phrase.instant = false;
  return phrase;
}

/** A flow under a bare date has a length only where that can mean just one thing. */
function asFlow(period: Period, quarterly: boolean, { annual }: Clock): Period {
  const toDate = monthsToDate(period);
  return { ...period, months: quarterly ? 3 : toDate === 3 || (toDate === 12 && annual) ? toDate : null };
}

/** `quarterly` says that the columns are consecutive quarters. */
function statedPeriod(
  row: Timing,
  column: Timing,
  outer: PeriodPhrase,
  quarterly: boolean,
  clock: Clock,
): Period | null {
  if (column.change || column.relative) return null;
  const phrase = phraseAt(row, column, outer, clock);
  const period = resolvePeriod(phrase, clock);
  if (!period) return null;
  const balance = row.balance ?? column.balance;
  const lacksLength = (row.flow || column.flow) && !period.months && !phrase.length;
  if (!balance) return lacksLength ? asFlow(period, quarterly, clock) : period;
  if (balance === "dated") return asBalance(period, clock);
  if (balance === "closing") return { ...period, months: null };
  const before = dayBefore({ ...period, months: period.months ?? (quarterly ? 3 : monthsToDate(period)) }, clock);
  return before === null ? null : periodAt(before, null, clock);
}

/** Dates each number of a band from its row's and column's paths. `outer` is what the text around the band says. */
export function bandPeriods(
  rowPaths: readonly Path[],
  columnPaths: readonly Path[],
  outer: PeriodPhrase,
  clock: Clock,
): PeriodLookup {
  let rows = rowPaths.map(rowTiming);
  const columns = columnTimings(columnPaths, rows.find(({ phrase }) => phrase.monthDay)?.phrase ?? outer, clock);
  const dueByRow = isSchedule(rowPaths, rows, clock);
  if (dueByRow && columns.some(({ phrase }) => phrase.year)) {
    rows = rows.map(() => UNTIMED);
  } else if (dueByRow || isSchedule(columnPaths, columns, clock)) {
    const stated = outer.monthDay && outer.year && outer.length === null ? resolvePeriod(outer, clock)?.end : null;
    const asOf = stated ?? clock.reportEnd;
    const period = asOf ? periodAt(asOf, null, clock) : null;
    return () => period;
  }

  const quarterly = isQuarterly(columns);
  const known = new Map<Timing, Map<Timing, Period | null>>();
  const stated = (row: Timing, column: Timing): Period | null => {
    const inColumn = known.get(column) ?? new Map<Timing, Period | null>();
    let period = inColumn.get(row);
    if (period === undefined) {
      period = statedPeriod(row, column, outer, quarterly, clock);
      known.set(column, inColumn.set(row, period));
    }
    return period;
  };
  const rollsDown = rows.filter(isAnchor).length > 1;
  const rollsAcross = columns.filter(isAnchor).length > 1 && columns.some(({ phrase }) => phrase === NO_PERIOD);
  // A roll-forward is dated a whole line at a time, which a huge sparse table could not afford.
  if ((!rollsDown && !rollsAcross) || rows.length * columns.length > LARGEST_ROLL_FORWARD) {
    return (row, column) => stated(rows[row] ?? UNTIMED, columns[column] ?? UNTIMED);
  }
  const [along, beside] = rollsDown ? [rows, columns] : [columns, rows];
  const lines = new Map<Timing, (Period | null)[]>();
  return (row, column) => {
    const other = beside[rollsDown ? column : row] ?? UNTIMED;
    let line = lines.get(other);
    if (!line) {
      const periods = along.map((each) => (rollsDown ? stated(each, other) : stated(other, each)));
      line = fillRollForward(periods, along, clock);
      lines.set(other, line);
    }
    return line[rollsDown ? row : column] ?? null;
  };
}
