import { isoDate, MONTH_NAME, monthNumber } from "../document/dates.js";
import type { IsoDate } from "../document/types.js";
import { RowsError } from "./errors.js";
import type { Row } from "./read.js";

export interface Cell {
  line: number;
  text: string | undefined;
  /** Of its file. Semicolons are what spreadsheets write where the comma is the decimal mark. */
  delimiter?: string;
}

const MISSING = /^(?:|#?n\/?a|<na>|null|none|nan|nat|[-–—.])$/i;
const LONGEST_SHOWN = 40;
const FIXES = { number: "write numbers like -1234.5", date: "write dates as YYYY-MM-DD" };

export const isMissing = (text = ""): boolean => MISSING.test(text.trim());

export function cellsOf(rows: readonly Row[], column: string): Cell[] {
  return rows.map(({ line, values, delimiter }) => ({ line, text: values[column], delimiter }));
}

/** A cell with what it means under each of two conventions: null where it means nothing. */
interface Readings<Value> extends Cell {
  readings: [Value | null, Value | null];
}

const shown = ({ text = "" }: Cell): string => JSON.stringify(text.slice(0, LONGEST_SHOWN));

/** The first cell that only this convention can read. */
function witness<Value>(cells: readonly Readings<Value>[], convention: 0 | 1): Cell | undefined {
  return cells.find(({ readings }) => readings[convention] !== null && readings[1 - convention] === null);
}

/** The convention that some cell proves, if any does. */
function provenConvention<Value>(
  file: string,
  column: string,
  cells: readonly Readings<Value>[],
  kind: keyof typeof FIXES,
): 0 | 1 | undefined {
  const bad = cells.find(({ text, readings }) => !isMissing(text) && readings.every((reading) => reading === null));
  if (bad) throw new RowsError(file, { line: bad.line, column }, `${shown(bad)} is not a ${kind}; ${FIXES[kind]}`);
  const [first, second] = [witness(cells, 0), witness(cells, 1)];
  if (!first || !second) return first ? 0 : second && 1;
  const [earlier, later] = first.line < second.line ? [first, second] : [second, first];
  const problem = `${shown(later)} is not written like ${shown(earlier)} on line ${earlier.line}; ${FIXES[kind]}`;
  throw new RowsError(file, { line: later.line, column }, problem);
}

function refuseAmbiguous<Value>(
  file: string,
  column: string,
  cells: readonly Readings<Value>[],
  kind: keyof typeof FIXES,
): void {
  const cell = cells.find(({ readings: [first, second] }) => first !== second);
  if (!cell) return;
  const problem = `${shown(cell)} may be ${cell.readings.join(" or ")}, and no other row tells which; ${FIXES[kind]}`;
  throw new RowsError(file, { line: cell.line, column }, problem);
}

const SIGNED =
  /^(?<before>[-+]?)[$€£¥]?\s*(?<after>[-+]?)(?<digits>[\d.,](?:[\d.,'’\s]*[\d.,])?)(?:e(?<exponent>[-+]?\d+))?\s*(?<unit>[%$€£¥]?)$/i;
/** With a decimal point, and with a decimal comma. */
const DIGITS = [
  /^(?<whole>\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.(?<fraction>\d*))?$/,
  /^(?<whole>\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(?<fraction>\d+))?$/,
];

function readNumber(cell: Cell): Readings<number> {
  const text = (cell.text ?? "")
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/^([$€£¥]?)\s*\(\s*(.*?)\s*\)(%?)$/, "-$1$2$3");
  const { before, after, digits = "", exponent = 0, unit } = SIGNED.exec(text)?.groups ?? {};
  const readings = DIGITS.map((pattern) => {
    const { whole = "", fraction = "" } = pattern.exec(digits)?.groups ?? {};
    // Moving the exponent is exact, where dividing by 100 would round.
    const value = Number(
      `${before}${after}${whole.replace(/\D/g, "")}.${fraction}e${Number(exponent) - (unit === "%" ? 2 : 0)}`,
    );
    return Number.isFinite(value) ? value : null;
  });
  return { ...cell, readings } as Readings<number>;
}

/**
 * A column's numbers, with null for those that are missing. `5%` is 0.05. The decimal mark is a point unless a cell such
 * as `1,5` proves otherwise, in this column or else among the file's `otherCells`.
 */
export function numbersOf(
  file: string,
  column: string,
  cells: readonly Cell[],
  otherCells: readonly Cell[] = [],
): (number | null)[] {
  const read = cells.map(readNumber);
  let convention = provenConvention(file, column, read, "number");
  if (convention === undefined) {
    const others = otherCells.map(readNumber);
    convention = witness(others, 0) ? 0 : witness(others, 1) && 1;
  }
  if (convention === undefined && cells[0]?.delimiter === ";") refuseAmbiguous(file, column, read, "number");
  return read.map(({ readings }) => readings[convention ?? 0]);
}

const YEAR = "(?<year>\\d{4}|\\d\\d)";
const DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
const TIME = "(?:(?:T|,? +)\\d\\d?:\\d\\d[\\d:.,]*(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[-+][\\d:]+))?)?";
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?";
const DATE_SPELLINGS = [
  "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)",
  "(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)",
  `(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?${YEAR}`,
  `(?<month>${MONTH_NAME})[ .-]*${DAY}[ ,-]+${YEAR}`,
  `${DAY}[ ./-]*(?<month>${MONTH_NAME})[ ,./-]*${YEAR}`,
  `(?<month>\\d\\d?)(?<eitherOrder>[/-])(?<day>\\d\\d?)[/-]${YEAR}`,
].map((spelling) => new RegExp(`^${WEEKDAY}${spelling}${TIME}$`, "i"));
/** As POSIX reads a year of two digits. */
const FIRST_SHORT_YEAR = 1969;

/** Month first, and day first. */
function readDate(cell: Cell): Readings<IsoDate> {
  const text = (cell.text ?? "").trim().replace(/\s/g, " ");
  const parts = DATE_SPELLINGS.find((spelling) => spelling.test(text))?.exec(text)?.groups;
  if (!parts) return { ...cell, readings: [null, null] };
  const [month, day] = [Number(parts.month) || monthNumber(parts.month as string), Number(parts.day)];
  const written = Number(parts.year);
  const year = parts.year?.length === 4 ? written : written + (1900 + written < FIRST_SHORT_YEAR ? 2000 : 1900);
  const date = isoDate(year, month, day);
  return { ...cell, readings: [date, parts.eitherOrder ? isoDate(year, day, month) : date] };
}

/** A column's dates, with null for those that are missing. A time is dropped, whatever its zone. */
export function datesOf(file: string, column: string, cells: readonly Cell[]): (IsoDate | null)[] {
  const read = cells.map(readDate);
  const convention = provenConvention(file, column, read, "date");
  if (convention === undefined) refuseAmbiguous(file, column, read, "date");
  return read.map(({ readings }) => readings[convention ?? 0]);
}
