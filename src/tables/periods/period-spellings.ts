import { MONTH_NAME, monthNumber } from "../../document/dates.js";
import type { Months } from "../types.js";

export interface MonthDay {
  month: number;
  /** Null in "June 2024". */
  day: number | null;
  /** The year printed right after it. */
  year: number | null;
}

/** `to-date` runs from the start of the fiscal year. `odd` is stated, but is no whole number of quarters. */
export type Length = Months | "to-date" | "odd";

/** What words such as "FY24", "2024 outlook" and "trailing twelve months" add to a bare year or length. */
export type Sense = "fiscal-year" | "forecast" | "trailing";

const COUNTS: Record<string, number> = {
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
  seven: 7,
  eight: 8,
  nine: 9,
  ten: 10,
  eleven: 11,
  twelve: 12,
  thirteen: 13,
  fourteen: 14,
  sixteen: 16,
  seventeen: 17,
  twenty: 20,
  thirty: 30,
  forty: 40,
  fifty: 50,
};
/** Two-digit years below this are in the 2000s. */
const CENTURY_PIVOT = 70;
const ORDINALS = ["fi", "se", "th", "fo"];
const WEEKS_IN_QUARTERS: [most: number, least: number, Months][] = [
  [17, 12, 3],
  [28, 24, 6],
  [41, 36, 9],
  [53, 52, 12],
];

const COUNT = `(?:\\d{1,2}|(?:(?:twenty|thirty|forty|fifty)[\\s-])?(?:${Object.keys(COUNTS).join("|")}))`;
const YEAR = "(?:19[5-9]|20\\d)\\d";
const SHORT_YEAR = `(?:\\s?(?:fy)?\\s?['’/-]?\\s?(${YEAR}|\\d\\d)(?![\\d.%]\\d|[\\d%]))?`;

interface Found {
  years: Set<number>;
  lengths: Set<Length>;
  monthDays: MonthDay[];
  quarters: Set<number>;
  instant: boolean;
}

function countOf(text: string): number {
  return Number(text) || text.split(/[\s-]/).reduce((sum, word) => sum + (COUNTS[word] ?? 0), 0);
}

export function lengthOf(count: number, unit: string): Months | "odd" {
  if (unit.startsWith("w"))
    return WEEKS_IN_QUARTERS.find(([most, least]) => count >= least && count <= most)?.[2] ?? "odd";
  const months = unit === "quarter" ? count * 3 : count;
  return months === 3 || months === 6 || months === 9 || months === 12 ? months : "odd";
}

function addFiscalYear(found: Found, printed: string | undefined): number | null {
  if (!printed) return null;
  const year = Number(printed);
  const whole = year >= 100 ? year : year + (year < CENTURY_PIVOT ? 2000 : 1900);
  found.years.add(whole);
  return whole;
}

/** A plain year completes the date before it. */
function addYear(found: Found, printed: string | undefined): void {
  const year = addFiscalYear(found, printed);
  const date = found.monthDays.at(-1);
  if (date) date.year ??= year;
}

function addDate(found: Found, month: number, day: string | undefined, year: string | undefined): void {
  if (month > 12 || Number(day) > 31) return;
  found.monthDays.push({ month, day: day ? Number(day) : null, year: null });
  addYear(found, year);
}

function addQuarter(found: Found, quarter: number, length: Months | null, year?: string): void {
  found.quarters.add(quarter);
  if (length) found.lengths.add(length);
  addFiscalYear(found, year);
}

const ordinal = (word: string): number => Number(word.charAt(0)) || ORDINALS.indexOf(word.slice(0, 2)) + 1;

/** Tried in order at each word of a lower-case text. Each reader gets its own pattern's groups. */
const SPELLINGS: [pattern: string, read: (found: Found, groups: (string | undefined)[]) => unknown][] = [
  [
    `(${MONTH_NAME})\\.?(?:\\s?(?:\\d{1,2}\\s?[-–]\\s?(?=\\d\\d?,))?(\\d{1,2})(?:st|nd|rd|th)?(?!\\d)|(?=,?\\s${YEAR}|\\s(?:quarter|qtr)\\b)|\\s?['’-](\\d\\d)\\b)`,
    (found, [month = "", day, year]) => addDate(found, monthNumber(month), day, year),
  ],
  [
    `(\\d{1,2})[\\s-](${MONTH_NAME})(?!\\.?\\s\\d\\d?\\b)(?:-(\\d\\d)\\b)?`,
    (found, [day, month = "", year]) => addDate(found, monthNumber(month), day, year),
  ],
  [`(${YEAR})-(\\d\\d)-(\\d\\d)\\b`, (found, [year, month, day]) => addDate(found, Number(month), day, year)],
  [
    `(\\d{1,2})(?:[/-]|\\.(?=\\d\\d?\\.${YEAR}))(\\d{1,2})[/.-](${YEAR}|\\d\\d)\\b`,
    // The month comes first, unless it cannot.
    (found, [first, second, year]) =>
      Number(first) > 12 ? addDate(found, Number(second), first, year) : addDate(found, Number(first), second, year),
  ],
  [
    `(?:(${COUNT})[\\s-]*(?:and|&|or|/)\\s?)?(${COUNT})[\\s-]+(?:fiscal\\s)?(month|week|wk|quarter|mo|mth)s?\\b`,
    (found, [other, count = "", unit = ""]) => {
      for (const each of other ? [other, count] : [count]) found.lengths.add(lengthOf(countOf(each), unit));
    },
  ],
  [
    "(first|second|third|fourth|1st|2nd|3rd|4th)[\\s-]+(?:fiscal\\s)?(?:quarter|qtr)s?\\b",
    (found, [word = ""]) => addQuarter(found, ordinal(word), 3),
  ],
  [`(?:fy)?(${YEAR}|\\d\\d)q([1-4])\\b`, (found, [year, quarter]) => addQuarter(found, Number(quarter), 3, year)],
  [
    `(?:(?:f?q|(?:quarter|qtr\\.?)\\s?(?=[1-4](?:$|[\\s,'’]))(?!\\d[\\s-](?:mo|week)))([1-4])|f?([1-4])q(?:tr)?)${SHORT_YEAR}(?![a-z])`,
    (found, [before, after, year]) => addQuarter(found, Number(before ?? after), 3, year),
  ],
  [
    `(?:(first|second|1st|2nd)[\\s-]half\\b|h([12])|([12])h)${SHORT_YEAR}(?![a-z\\d])`,
    (found, [word, before, after, year]) => addQuarter(found, 2 * ordinal(word ?? before ?? after ?? ""), 6, year),
  ],
  [
    `([369]|12)m${SHORT_YEAR}\\b`,
    (found, [count, year]) => {
      if (year) found.lengths.add(lengthOf(Number(count), "month"));
      addYear(found, year);
    },
  ],
  [`(?:fy|fiscal|f(?=${YEAR}))\\s?['’]?(${YEAR}|\\d\\d)(?!\\d)`, (found, [year]) => addFiscalYear(found, year)],
  [
    `year[\\s-]to[\\s-]date|ytd(?:(?:\\s?['’])?(${YEAR}|\\d\\d))?\\b`,
    (found, [year]) => {
      found.lengths.add("to-date");
      addFiscalYear(found, year);
    },
  ],
  [
    "(?<!(?:two|three|four|five|six|nine|twelve|\\d) )month\\send(?:ed|ing)|(?:since|from)\\sinception|inception\\)?[\\s-](?:to|through)\\b",
    (found) => found.lengths.add("odd"),
  ],
  ["quarter(?:s|ly(?!\\s(?:basis|report|dividend|cash|average)))?\\b|qt[rd]\\b", (found) => found.lengths.add(3)],
  [
    "(?:fiscal\\s)?years?\\s?(?:\\(s\\)\\s)?end(?:ed|ing)|(?:full|total)[\\s-](?:fiscal\\s)?year|for\\sthe\\s(?:fiscal\\s)?years?\\b|[lt]tm\\b|^(?:fiscal\\s)?years?(?=$|\\s\\d)",
    (found) => found.lengths.add(12),
  ],
  [
    `as\\s(?:of|at)\\b|at(?=\\s(?:${MONTH_NAME}|\\d|(?:fiscal\\s)?(?:year|period|quarter)[\\s-]end))`,
    (found) => {
      found.instant = true;
    },
  ],
  [`(${YEAR})(?![\\d%]|[.,]\\d{1,3}\\b)`, (found, [year]) => addYear(found, year)],
];

const groupCount = (pattern: string): number => (new RegExp(`${pattern}|`).exec("")?.length ?? 1) - 1;
const READERS = SPELLINGS.map(([pattern, read]) => ({ groups: groupCount(pattern), read }));
export const ANY_SPELLING = new RegExp(`\\b(?:${SPELLINGS.map(([pattern]) => `(${pattern})`).join("|")})`, "g");
/** A quick test that spares most labels a scan. */
export const HINT = /\d|month|week|quarter|year|ytd|qt[rd]|half|[lt]tm|as (?:of|at)|inception/i;

/** Every part of a period in a lower-case text. */
export function scan(text: string): Found {
  const found: Found = { years: new Set(), lengths: new Set(), monthDays: [], quarters: new Set(), instant: false };
  ANY_SPELLING.lastIndex = 0;
  for (let match = ANY_SPELLING.exec(text); match; match = ANY_SPELLING.exec(text)) {
    let group = 1;
    for (const { groups, read } of READERS) {
      if (match[group] !== undefined) {
        read(found, match.slice(group + 1, group + 1 + groups));
        break;
      }
      group += 1 + groups;
    }
  }
  return found;
}
