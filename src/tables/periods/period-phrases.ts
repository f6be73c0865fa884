import { daysBetween, isoDate, MONTH_NAME } from "../../document/dates.js";
import type { FiscalPeriod } from "../types.js";
import { ANY_SPELLING, HINT, type Length, lengthOf, type MonthDay, type Sense, scan } from "./period-spellings.js";

/** What a text says of a period. Headings each give a part, so any part can be missing. */
export interface PeriodPhrase {
  year: number | null;
  /** The year stands over the date, as in "2024 → Sept. 30", and so is the fiscal year. */
  fiscal: boolean;
  monthDay: MonthDay | null;
  quarter: FiscalPeriod["quarter"] | null;
  length: Length | null;
  sense: Sense | null;
  /** It says "as of" or "at". */
  instant: boolean;
  /** It names several years, or several lengths, as "2024 and 2023" does. Those parts are then null. */
  several: boolean;
  /** Every date that it names, so that a bare year elsewhere can find its day. */
  dates: readonly MonthDay[];
}

export const NO_PERIOD: PeriodPhrase = {
  year: null,
  fiscal: false,
  monthDay: null,
  quarter: null,
  length: null,
  sense: null,
  instant: false,
  several: false,
  dates: [],
};

/** Two lengths that are both meant, as in "three and six months" or in two columns' headings on one line. */
const SIDE_BY_SIDE = /\band\b|&|\b(?:three|3)[\s-]months|\b(?:thirteen|13)[\s-]weeks|\bended\b.{0,60}\bended\b/i;
const RANGE = new RegExp(
  `^(?!.*(?:change|increase|decrease|compar)).{0,120}?[\\d)],?\\s(?:through|thru|to|[-–])\\s(?:${MONTH_NAME}|\\d\\d?/)`,
  "is",
);
const FORECAST = /\b(?:guidance|outlook|forecast|expects?|(?:20\d\d|fy ?\d\d)e)\b/i;
const ACTUAL = /\b(?:results|actuals?)\b/i;
const TRAILING = /\b(?:[lt]tm|trailing|rolling|(?:last|latest) (?:12|twelve|four))\b/i;
const FISCAL_YEAR = /\b(?:f(?:y|iscal)?\s?['’]?\d\d)/i;

function senseOf(text: string): Sense | null {
  if (FORECAST.test(text) && !ACTUAL.test(text)) return "forecast";
  return TRAILING.test(text) ? "trailing" : FISCAL_YEAR.test(text) ? "fiscal-year" : null;
}

function only<Value>(values: ReadonlySet<Value>): Value | null {
  return values.size === 1 ? (values.values().next().value ?? null) : null;
}

/** "April 1 through June 30, 2024" ends on its second date. */
function rangeOf(dates: readonly MonthDay[], lengths: ReadonlySet<Length>): PeriodPhrase | null {
  const [from, to] = dates;
  if (dates.length !== 2 || !from?.day || !to?.day || !to.year) return null;
  const start = isoDate(from.year ?? to.year - Number(from.month > to.month), from.month, from.day);
  const end = isoDate(to.year, to.month, to.day);
  if (!start || !end || start >= end) return null;
  const length = only(lengths) ?? lengthOf(Math.round(daysBetween(start, end) / 7), "week");
  return { ...NO_PERIOD, year: to.year, monthDay: to, length, dates: [to] };
}

export function readPeriodPhrase(text: string): PeriodPhrase {
  if (!HINT.test(text)) return senseOf(text) === "forecast" ? { ...NO_PERIOD, sense: "forecast" } : NO_PERIOD;
  const { years, lengths, monthDays, quarters, instant } = scan(text.toLowerCase().replaceAll("\n", " "));
  if (years.size + lengths.size + monthDays.length === 0 && !instant) return NO_PERIOD;
  // In "Second Quarter Year to Date" and "Second Quarter, Six Months Ended", the quarter only says where it ends.
  if (lengths.size === 2 && !SIDE_BY_SIDE.test(text)) lengths.delete(lengths.has(3) ? 3 : "to-date");
  const range = RANGE.test(text) ? rangeOf(monthDays, lengths) : null;
  if (range) return range;
  const [first] = monthDays;
  const oneDay = monthDays.every(({ month, day }) => month === first?.month && day === first.day);
  return {
    year: only(years),
    fiscal: first?.year === null && years.size === 1,
    monthDay: first && oneDay ? first : null,
    quarter: only(quarters) as PeriodPhrase["quarter"],
    length: only(lengths),
    sense: senseOf(text),
    instant,
    several: years.size > 1 || lengths.size > 1 || quarters.size > 1 || !oneDay,
    dates: monthDays,
  };
}

const LINKING_WORDS = new RegExp(
  `\\b(?:for|the|and|of|in|at|on|to|through|ended|ending|ends?|fiscal|calendar|years?|periods?|first|second|third|fourth|last|trailing|current|prior|months?|weeks?|three|six|nine|twelve|unaudited|restated|as|fy|${MONTH_NAME})\\b|[^a-z\\d]`,
  "g",
);
const PERIOD_WORD = new RegExp(`\\b(?:ended|ending|fiscal|years?|periods?|months|weeks|fy|${MONTH_NAME})\\b`);

/** Whether a text holds a period, or part of one such as "Three Months" or "Ended", and nothing else. */
export function isPeriodText(text: string): boolean {
  const lower = text.toLowerCase();
  if (/^for the(?: \d\d?| three| six| nine| twelve)?$/.test(lower)) return true;
  if (!HINT.test(lower) && !PERIOD_WORD.test(lower)) return false;
  const rest = lower.replace(ANY_SPELLING, " ");
  return (rest !== lower || PERIOD_WORD.test(lower)) && rest.replace(LINKING_WORDS, "") === "";
}

function dateIn({ dates }: PeriodPhrase, year: number | null): MonthDay | null {
  const inYear = dates.filter((date) => date.year === year && year !== null);
  return inYear.length === 1 ? (inYear[0] ?? null) : null;
}

/** `inner` with its gaps filled from `outer`. */
export function mergePhrases(inner: PeriodPhrase, outer: PeriodPhrase): PeriodPhrase {
  if (outer === NO_PERIOD) return inner;
  if (inner === NO_PERIOD) return outer;
  const placed = inner.monthDay !== null || inner.quarter !== null;
  return {
    year: inner.year ?? outer.year,
    fiscal: inner.year === null ? outer.fiscal : inner.fiscal,
    monthDay: placed ? inner.monthDay : (outer.monthDay ?? dateIn(outer, inner.year)),
    quarter: placed ? inner.quarter : outer.quarter,
    length: inner.length ?? (inner.instant ? null : outer.length),
    sense: outer.sense === "forecast" && inner.sense === "fiscal-year" ? outer.sense : (inner.sense ?? outer.sense),
    instant: inner.instant || (inner.length === null && outer.instant),
    several: inner.several,
    dates: inner.dates,
  };
}
