import { stripScaleNote } from "../labels.js";
import type { Figure } from "../layout/entries.js";
import type { PrintedNumber } from "../numbers/numbers.js";
import { findCountScale } from "../scales/scale-notes.js";
import type { Unit } from "../types.js";
import { isInCents, type LabelUnit, unitOfLabel } from "./unit-labels.js";

/** What a row, a column or a table says of its numbers, by its labels and by how they are printed. */
export interface UnitHints extends LabelUnit {
  /** The innermost label. */
  label: string;
  /** Of its first currency sign. */
  currency: string | null;
  /** Its first number has a percent sign, which printers often leave off the rest. */
  percent: boolean;
  /** Its numbers have two or more decimals. */
  cents: boolean;
}

export interface TableHints extends Pick<UnitHints, "named" | "currency" | "cents" | "countPower"> {
  /** Some amount with a currency sign has one decimal. */
  tenths: boolean;
  /** The digits before the point in its longest number, and in its longest with a currency sign. */
  longest: number;
  longestSigned: number;
}

/** What a table with no currency sign counts, by its title or lead-in. */
const COUNTING_SUBJECTS: [RegExp, Unit][] = [
  [/\bshares\b/i, "shares"],
  [
    /\b(?:stores|employees|headcount|number of|(?:store|club|unit) counts?|square footage|tonnage|kilowatt-hours?|shipment volumes?)\b/i,
    "other",
  ],
];
/** No price per share in a table of amounts has more digits than this, without cents. */
const LONGEST_WHOLE_PRICE = 4;
const LONGEST_WHOLE_PERCENT = 3;
/** An unsigned number that is this many digits longer than every amount in its table counts something else. */
const OUTSIZE_DIGITS = 4;
const FEWEST_OUTSIZE_DIGITS = 6;
const MOSTLY = 0.8;
const PRICED_SUBJECT = /per (?:\w+ )?share|\bEPS\b|\b(?:stock|share|market|sales?) prices?\b|dividend/i;

/** "Dividends per share" is a price, even without cents. "Income for earnings per share" is not. */
const PLAINLY_PER_SHARE = /^(?:(?!(?:for|in|and|to|used)\b)[\w()-]+ ){1,4}per (?:\w+ ){0,2}share$/i;
const LONGEST_ROUND_PRICE = 3;
const RATIO_IN_PERCENT = /\bmargin$|^return on\b/i;
const PERCENT_SECTION = /\b(?:margins?|growth|returns?|rates?|ratios?|yields?|mix)\b/i;
const SALES = /^(?:net |total )*(?:sales|revenues?)$/i;
const BILLIONS = 9;

const wholeDigits = ({ digits, decimals }: PrintedNumber): number => digits.length - (decimals && decimals + 1);

/** The innermost label that names a unit decides. `isSummed` says whether the numbers go into a total of money. */
export function hintsOf(path: readonly string[], figures: readonly Figure[], isSummed?: () => boolean): UnitHints {
  const hints: UnitHints = {
    label: path.at(-1) ?? "",
    named: null,
    quantity: null,
    countPower: null,
    tentative: false,
    currency: null,
    percent: false,
    cents: true,
  };
  for (const label of path) {
    const own = unitOfLabel(label);
    // The rows under a heading such as "Efficiency ratio" are the amounts that it is worked out from.
    if (own?.named === "other" && label !== path.at(-1) && /\bratio\b/i.test(label)) continue;
    if (!own || (own.tentative && (hints.named === "money" || SALES.test(path.at(-2) ?? "") || isSummed?.()))) continue;
    hints.named = own.named;
    hints.quantity = own.quantity;
    hints.tentative = own.tentative;
    hints.countPower = own.countPower ?? hints.countPower;
  }
  hints.percent = figures[0]?.number.suffix === "percent";
  for (const { number } of figures) {
    hints.currency ??= number.currency;
    if (!number.dash && !number.suffix) hints.cents &&= number.decimals >= 2;
  }
  return hints;
}

/** Whether a section's first row shows that the section is of percentages, whose later rows may lack the sign. */
export function opensPercentages(path: readonly string[], firstRow: UnitHints): boolean {
  return firstRow.percent && PERCENT_SECTION.test(path.at(-2) ?? "");
}

/** `subject` is the table's title, lead-in and first label. `notes` are the lines in and above it that may scale it. */
export function tableHints(subject: string, notes: readonly string[], figures: readonly Figure[]): TableHints {
  const hints: TableHints = {
    named: null,
    currency: null,
    cents: false,
    countPower: null,
    tenths: false,
    longest: 0,
    longestSigned: 0,
  };
  let [plain, withCents] = [0, 0];
  for (const { number } of figures) {
    hints.currency ??= number.currency;
    if (number.suffix || number.dash) continue;
    plain++;
    if (number.decimals >= 2) withCents++;
    if (number.decimals === 1 && number.currency && number.power === null) hints.tenths = true;
    hints.longest = Math.max(hints.longest, wholeDigits(number));
    if (number.currency && number.decimals < 2)
      hints.longestSigned = Math.max(hints.longestSigned, wholeDigits(number));
  }
  hints.cents = withCents > MOSTLY * plain;
  const text = stripScaleNote(subject);
  if (!hints.currency) for (const note of notes) hints.countPower ??= findCountScale(note);
  if (hints.countPower !== null) hints.named = "other";
  else if (PRICED_SUBJECT.test(text)) hints.named = "per-share";
  else if (!hints.currency) hints.named = COUNTING_SUBJECTS.find(([pattern]) => pattern.test(text))?.[1] ?? null;
  return hints;
}

/** Printers often put the percent sign on only the first number of a column or a row. */
function isPercent(number: PrintedNumber, row: UnitHints, column: UnitHints, table: TableHints): boolean {
  if (column.named === "percent" && !column.currency) return true;
  if (wholeDigits(number) > LONGEST_WHOLE_PERCENT) return false;
  const ledByPercent = column.percent && !column.currency && column.named === null;
  if (ledByPercent && (row.named === null || row.named === "percent")) return true;
  if (row.currency) return false;
  // A gross margin can be money, but then it has no more decimals than other amounts.
  const finer = table.longestSigned > 0 && number.decimals > Number(table.tenths);
  if (finer && row.named === null && RATIO_IN_PERCENT.test(row.label)) return true;
  if (row.named === "percent") return number.decimals > 0 || row.percent || !column.currency;
  return row.percent && !column.currency;
}

function isPerShare(number: PrintedNumber, row: UnitHints, column: UnitHints, table: TableHints): boolean {
  const { decimals, digits, dash, power } = number;
  // A row such as "Net income for diluted EPS" holds amounts, so a row's label needs cents to bear it out.
  if (row.named === "per-share" && (decimals >= 2 || dash || power === -2 || isInCents(row.label))) return true;
  const round = row.named === "per-share" && row.currency && wholeDigits(number) <= LONGEST_ROUND_PRICE;
  if (round && column.named === null && !column.label.includes("$") && PLAINLY_PER_SHARE.test(row.label)) return true;
  if (table.named === "per-share" && (decimals >= 2 || (dash && table.cents))) return true;
  // The count that earnings are divided by is often printed in the column of the result.
  if (row.named === "shares" && !number.currency && decimals === 1) return false;
  return column.named === "per-share" && (decimals > 0 || digits.length <= LONGEST_WHOLE_PRICE);
}

function namesCount({ named, currency, tentative }: UnitHints, across: UnitHints): boolean {
  return named === "other" && !currency && !(tentative && across.named === "money");
}

/** What a number with no currency sign counts, if anything says that it is not money. */
function countedUnit(number: PrintedNumber, row: UnitHints, column: UnitHints, table: TableHints): Unit | null {
  if (column.named === "shares") return "shares";
  if (row.named === "shares" && !row.currency && column.named !== "money") return "shares";
  if (namesCount(row, column) || namesCount(column, row)) return "other";
  const outsize = Math.max(table.longestSigned + OUTSIZE_DIGITS, FEWEST_OUTSIZE_DIGITS);
  return !row.currency && table.longestSigned > 0 && wholeDigits(number) >= outsize ? "other" : null;
}

/** `moneyPower` is the scale that money would have. */
export function unitOf(
  { number, yearLike }: Figure,
  row: UnitHints,
  column: UnitHints,
  table: TableHints,
  moneyPower: number | null,
): Unit {
  if (number.suffix === "percent") return "percent";
  if (number.suffix || yearLike) return "other";
  if (!number.currency && isPercent(number, row, column, table)) return "percent";
  if (row.quantity === "rate" && column.named !== "money") return "other";
  if (column.quantity === "rate" && row.named !== "money") return "other";
  if (isPerShare(number, row, column, table)) return "per-share";
  const counted = number.currency ? null : countedUnit(number, row, column, table);
  if (counted) return counted;
  if (row.named === "money" || column.named === "money") return "money";
  // Cents among rounder amounts mark a price or a ratio.
  const inBillions = moneyPower === BILLIONS && row.named === null && row.currency;
  if (number.decimals >= 2 && !inBillions && !table.cents && number.power === null && (row.cents || column.cents)) {
    const signed = number.currency ?? (row.cents ? row : column).currency;
    return signed && row.named !== "other" && column.named !== "other" ? "per-share" : "other";
  }
  const unnamed = row.named === null && column.named === null;
  return unnamed && (table.named === "shares" || table.named === "other") ? table.named : "money";
}
