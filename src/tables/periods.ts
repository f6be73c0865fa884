import { addDays, daysBetween } from "../document/dates.js";
import type { Band } from "./bands.js";
import type { Column } from "./columns.js";
import type { Clock } from "./infer-calendar.js";
import { isChangeLabel, isPeriodLabel, memoize } from "./labels.js";
import { mergePhrases, NO_PERIOD, type PeriodPhrase, readPeriodPhrase } from "./period-phrases.js";
import { dayBefore, monthsBetween, type Period, periodAt, resolvePeriod } from "./resolve-period.js";
import type { LabelledRow } from "./row-paths.js";

/** What one row's or column's labels say of time. */
export interface Timing {
  phrase: PeriodPhrase;
  /** A balance at the start or the end of the period, or at a date of its own. */
  balance: "opening" | "closing" | "dated" | null;
  /** It compares two periods, and so has none. */
  change: boolean;
}

const UNTIMED: Timing = { phrase: NO_PERIOD, balance: null, change: false };
const OPENING =
  /\b(?:beginning|start) of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:beginning|opening)(?: \w+)? balances?\b|^beginning\b|\bbeginning$|\bjan(?:uary|\.)? 1\b(?!,? \d{4})/i;
const CLOSING =
  /\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:ending|closing)(?: \w+)? balances?\b|^ending\b|\bending$|\b(?:period|year|quarter)[\s-]end\b/i;
const DATED_BALANCE =
  /^balances?\b|\b(?:as of|as at|at|balances?,?|outstanding,?) (?:\w+\.? \d{1,2}\b|\d{1,2}\/)|[,–—-] ?[a-z]+\.? \d{1,2},? \d{4}$/i;
/** Dates in such labels describe a security or an event, not the number. */
const DESCRIBES_TERMS = /\b(?:due|matur\w+|expir\w+|authorized|issued|par value|net of|respectively)\b|\$/i;
const MAY_BE_TIMED = /\d|begin|start|open|clos|end|quarter|month|year|week|ytd|first|second|third|fourth/i;
const FUTURE_ROW = /thereafter|remainder|remaining|and beyond|\bafter\b|(?:within|less than) (?:one|1) year/i;
const ORDINAL = /^(?:first|second|third|fourth|1st|2nd|3rd|4th)$/i;

export const phraseOf = memoize(readPeriodPhrase);

const timingOfLabel = memoize((text: string): Timing => {
  if (!MAY_BE_TIMED.test(text)) return UNTIMED;
  const phrase = phraseOf(ORDINAL.test(text) ? `${text} quarter` : text);
  const dated = phrase.monthDay !== null && DATED_BALANCE.test(text) && !DESCRIBES_TERMS.test(text);
  if (OPENING.test(text) && !(dated && phrase.year))
    return { phrase: phrase.monthDay ? NO_PERIOD : phrase, balance: "opening", change: false };
  if (dated && phrase.length === null) return { phrase, balance: "dated", change: false };
  if (CLOSING.test(text)) return { phrase: phrase.year ? phrase : NO_PERIOD, balance: "closing", change: false };
  const stated =
    isPeriodLabel(text) ||
    ORDINAL.test(text) ||
    (phrase.length !== null && phrase.year !== null && !DESCRIBES_TERMS.test(text));
  if (stated || /^(?:fiscal )?\d{4} (?:activity|total)|\b(?:total|in|during|for) (?:fiscal )?\d{4}$/i.test(text))
    return { phrase, balance: null, change: false };
  return UNTIMED;
});

function rowTiming({ path }: LabelledRow): Timing {
  let timing = UNTIMED;
  path.forEach((label, index) => {
    const own = timingOfLabel(label);
    if (own === UNTIMED) return;
    // A balance is not passed down from a row of numbers to the movements indented under it.
    const balance = index === path.length - 1 || own.balance !== "dated" ? own.balance : null;
    timing = { phrase: mergePhrases(own.phrase, timing.phrase), balance, change: false };
  });
  return timing;
}

export function columnTiming({ path }: Column): Timing {
  const text = path.join(" ");
  const labels = path.map((label) => (ORDINAL.test(label) ? `${label} quarter` : label));
  const whole = phraseOf(labels.join(" "));
  const phrase = whole.several
    ? labels.reduce((outer, label) => mergePhrases(phraseOf(label), outer), NO_PERIOD)
    : whole;
  const change =
    path.some(isChangeLabel) &&
    !(
      isPeriodLabel(path.at(-1) ?? "") &&
      phrase.year &&
      !isChangeLabel(text.replace(/ vs?\b.*|compared.*|versus.*/i, "")) &&
      /\d{4}.*\d{4}/.test(path[0] ?? "")
    );
  const balance = timingOfLabel(path.at(-1) ?? "").balance;
  return { phrase, balance, change };
}

/** A row of a year that has not ended yet, or "Thereafter", makes a schedule of what falls due. */
function isSchedule(rows: readonly LabelledRow[], timings: readonly Timing[], { calendar, reportEnd }: Clock): boolean {
  const current = reportEnd && calendar?.fiscalPeriod(reportEnd);
  if (!current) return false;
  const years = timings.flatMap(({ phrase, balance }) => (balance === null && phrase.year ? phrase.year : []));
  const ahead = years.filter((year) => year > current.year).length;
  return ahead > 1 || (years.length > 0 && rows.some(({ path }) => FUTURE_ROW.test(path.at(-1) ?? "") && ahead > 0));
}

/** The first of a month opens a period, and is the same instant as the close of the day before. */
function balanceAt(period: Period, opening: boolean, clock: Clock): Period {
  const { end, fiscal } = period;
  const known = fiscal && clock.calendar?.endOf(fiscal);
  return periodAt(opening && known && daysBetween(known, end) === 1 ? addDays(end, -1) : end, null, clock);
}

function periodOf(row: Timing, column: Timing, outer: PeriodPhrase, clock: Clock): Period | null {
  if (column.change) return null;
  const inner =
    column.balance === "dated" ? mergePhrases(column.phrase, row.phrase) : mergePhrases(row.phrase, column.phrase);
  const period = resolvePeriod(mergePhrases(inner, outer), clock);
  const balance = row.balance ?? column.balance;
  if (!period || !balance) return period;
  if (balance === "dated") return balanceAt(period, true, clock);
  if (balance === "closing") return { ...period, months: null };
  const months = period.months ?? (period.fiscal ? ((period.fiscal.quarter * 3) as Period["months"]) : null);
  const before = dayBefore({ ...period, months }, clock);
  return before === null ? null : periodAt(before, null, clock);
}

/** In a roll-forward, what stands between two dated balances happened between their dates. */
function fillBetweenBalances(periods: (Period | null)[], timings: readonly Timing[], clock: Clock): void {
  let opened = -1;
  timings.forEach(({ balance, phrase }, index) => {
    if (balance === null && !(phrase.monthDay && phrase.length === null && isBareDate(timings, index))) return;
    const [from, to] = [periods[opened], periods[index]];
    const months = from && to && balance !== "opening" ? monthsBetween(from.end, to.end) : null;
    if (to && months && balance !== "closing") {
      const flow = periodAt(to.end, months, clock);
      for (let between = opened + 1; between < index; between++) {
        if (!timings[between]?.change && !(timings[between]?.phrase.length && periods[between]))
          periods[between] = flow;
      }
    }
    opened = index;
  });
}

/** A date alone is a balance where its neighbours do not share it, as the rows of a dated section do. */
function isBareDate(timings: readonly Timing[], index: number): boolean {
  const own = timings[index]?.phrase;
  return timings[index - 1]?.phrase !== own && timings[index + 1]?.phrase !== own;
}

/** The periods of a band's numbers, by column and then by row. `outer` is what the text around the band says. */
export function bandPeriods(
  band: Band,
  rows: readonly LabelledRow[],
  outer: PeriodPhrase,
  clock: Clock,
): (row: number, column: number) => Period | null {
  let rowTimings = rows.map(rowTiming);
  const columnTimings = band.columns.map(columnTiming);
  const dueInRows = isSchedule(rows, rowTimings, clock);
  const dueInColumns =
    isSchedule([], columnTimings, clock) && columnTimings.every(({ phrase }) => phrase.quarter === null);
  if (dueInRows || dueInColumns) {
    const stated = outer.monthDay && outer.year && outer.length === null ? resolvePeriod(outer, clock)?.end : null;
    const asOf = stated ?? clock.reportEnd;
    const period = asOf ? periodAt(asOf, null, clock) : null;
    if (dueInColumns || !columnTimings.some(({ phrase }) => phrase.year)) return () => period;
    rowTimings = rows.map(() => UNTIMED);
  }
  const cache = new Map<Timing, Map<PeriodPhrase | Timing, Period | null>>();
  const stated = (row: Timing, column: Timing): Period | null => {
    const known = cache.get(column) ?? new Map();
    cache.set(column, known);
    const key = row.balance ? row : row.phrase;
    if (!known.has(key)) known.set(key, periodOf(row, column, outer, clock));
    return known.get(key);
  };
  const isAnchor = ({ balance, phrase }: Timing): boolean =>
    balance === "dated" || (phrase.monthDay !== null && phrase.length === null);
  const down = rowTimings.some(isAnchor);
  const across =
    !down &&
    columnTimings.some(isAnchor) &&
    columnTimings.some(({ phrase, change }) => phrase.year === null && !change);
  const lines = new Map<number, (Period | null)[]>();
  return (row, column) => {
    const [rowAt, columnAt] = [rowTimings[row] ?? UNTIMED, columnTimings[column] ?? UNTIMED];
    if (!down && !across) return stated(rowAt, columnAt);
    let line = lines.get(down ? column : row);
    if (!line) {
      line = down ? rowTimings.map((each) => stated(each, columnAt)) : columnTimings.map((each) => stated(rowAt, each));
      fillBetweenBalances(line, down ? rowTimings : columnTimings, clock);
      lines.set(down ? column : row, line);
    }
    return line[down ? row : column] ?? null;
  };
}
