import type { Figure } from "./entries.js";
import { stripScaleNote } from "./labels.js";
import { memoize } from "./memoize.js";
import type { PrintedNumber } from "./numbers.js";
import { findCountScale, findScaleNote } from "./scale-notes.js";
import type { Unit } from "./types.js";

/** What a row, a column or a table says of its numbers, by its labels and by how they are printed. */
export interface UnitHints {
  named: Unit | null;
  /** Of its first currency sign. */
  currency: string | null;
  /** Its first number has a percent sign, which printers often leave off the rest. */
  percent: boolean;
  /** Its numbers have two or more decimals. */
  cents: boolean;
  /** The power of ten in a label such as "(million tons)". */
  countPower: number | null;
}

export interface TableHints extends Pick<UnitHints, "named" | "currency" | "cents"> {
  /** The digits before the point in its longest number, and in its longest with a currency sign. */
  longest: number;
  longestSigned: number;
}

/** Such a phrase describes a payment or a share, and says nothing of the row's own numbers. */
const QUOTED_TERMS =
  /\([^()]*\d[^()]*\)|[$€£]\s?[\d.,]+(?:\s(?:and\s\$[\d.]+\s)?(?:par value\s)?per\s(?:\w+\s)?share)?|\d\s?%/g;
const LONGEST_UNIT_LABEL = 250;
/** The first that matches decides. */
const UNITS_BY_LABEL: [RegExp, Unit][] = [
  [
    /\b(?:par|stated) value\b(?! per)|\bauthorized\b.*\b(?:issued|outstanding)|^(?:amounts?|\$|dollars)$|^numerator/i,
    "money",
  ],
  [
    /^(?:[\w-]+ ){0,5}(?:shares|units)\b.*\b(?:used|comput|calculat|outstanding|for\b)|^denominator|share count/i,
    "shares",
  ],
  [
    /\b(?:weighted[\s-])?average\b(?!.*(?:price|value|cost)).*\bshares\b|\bnumber of (?:\w+ ){0,3}(?:shares|options|units|awards|securities)/i,
    "shares",
  ],
  [/\bper[\s-](?:[\w-]+ ){0,4}(?:share|unit|ads|option|award)\b|\bEPS\b|\/share/i, "per-share"],
  [
    /\b(?:exercise|share|stock) price$|\bgrant[\s-]date fair value$|average (?:\w+ )?price|fair value of \w+ granted/i,
    "per-share",
  ],
  [/%|\bpercent(?:age)?\b|\b(?:tax|interest|growth|discount|effective|average) rates?$|\byield$/i, "percent"],
  [
    /\bratio\b|\bnumber of\b|\bheadcount|^(?:[\w-]+ ){0,3}(?:employees|stores|count|subscribers|users)$|\bsquare f|\bdays sales|^#|^(?:age|page|exhibit(?: n\S+)?)$|\bno\. of/i,
    "other",
  ],
  [
    /\bper (?:ton(?:ne)?|barrel|bbl|boe|mcfe?|gallon|ounce|pound|mile|day)\b|\((?:\$\/)?m{0,2}(?:bbls?|boe|cfe?|bcfe?|btu|tons)(?:\/d)?\)/i,
    "other",
  ],
  [/\((?:in )?(?:years|days|months)\)|\bin (?:years|days)$|^(?:years|days)$|\bbasis points\)?$|\bbps\b/i, "other"],
  [
    /^(?:[\w-]+ ){0,3}shares(?: (?:issued|outstanding|basic|diluted))?$|^(?:basic|diluted) (?:\w+ )?shares|^(?:units|options|rsus|number)$/i,
    "shares",
  ],
];
/** "Issuance of common shares" is an amount of money. */
const TRADES_SHARES =
  /\b(?:issuances?|(?:re)?purchases?|proceeds|sales?|dividends?|value|cost|retirement|conversion|redemption|loss|income|earnings) (?:of|on|from|to)\b.*shares\b/i;
/** What a table with no currency sign counts, by its title or lead-in. */
const COUNTING_SUBJECTS: [RegExp, Unit][] = [
  [/\bshares\b/i, "shares"],
  [/\b(?:stores|employees|headcount|number of)\b/i, "other"],
];
const MAY_NAME_UNIT =
  /share|unit|bbl|boe|cfe?\b|btu|tons|subscr|users|^age|^page|^exhibit|\bper|eps|%|\brat|yield|number|price|value|amount|\$|dollars|count|employ|store|days|years|months|square|#|no\.|basis|bps|options|rsus|nator|rator|authorized/i;
/** No price per share in a table of amounts has more digits than this, without cents. */
const LONGEST_WHOLE_PRICE = 4;
const LONGEST_WHOLE_PERCENT = 3;
/** An unsigned number that is this many digits longer than every amount in its table counts something else. */
const OUTSIZE_DIGITS = 4;
const FEWEST_OUTSIZE_DIGITS = 6;
const MOSTLY = 0.8;
const PRICED_SUBJECT = /per (?:\w+ )?share|\bEPS\b|\b(?:stock|share|market|sales?) prices?\b|dividend/i;

const wholeDigits = ({ digits, decimals }: PrintedNumber): number => digits.length - (decimals && decimals + 1);

const unitOfLabel = memoize((label: string): Pick<UnitHints, "named" | "countPower"> | null => {
  const countPower = findCountScale(label);
  if (countPower !== null) return { named: "other", countPower };
  // A scale with no exceptions, as in "Backlog (in billions)", covers even numbers with two decimals.
  const scaled = /except/i.test(label) ? null : findScaleNote(label);
  if (!scaled && !MAY_NAME_UNIT.test(label)) return null;
  const text = stripScaleNote(label.slice(0, LONGEST_UNIT_LABEL)).replace(QUOTED_TERMS, "").trim();
  const named = UNITS_BY_LABEL.find(([pattern]) => pattern.test(text))?.[1] ?? (scaled ? "money" : null);
  const traded = named === "shares" && TRADES_SHARES.test(text) && !/number|average/i.test(text);
  return named && !traded ? { named, countPower: named === "other" ? (scaled?.money ?? null) : null } : null;
});

/** The innermost label that names a unit decides. */
export function hintsOf(path: readonly string[], figures: readonly Figure[]): UnitHints {
  const hints: UnitHints = { named: null, currency: null, percent: false, cents: true, countPower: null };
  for (const label of path) {
    const own = unitOfLabel(label);
    // The rows under a heading such as "Efficiency ratio" are the amounts that it is worked out from.
    if (own?.named === "other" && label !== path.at(-1) && /\bratio\b/i.test(label)) continue;
    hints.named = own?.named ?? hints.named;
    hints.countPower = own?.countPower ?? hints.countPower;
  }
  hints.percent = figures[0]?.number.suffix === "percent";
  for (const { number } of figures) {
    hints.currency ??= number.currency;
    if (!number.dash && !number.suffix) hints.cents &&= number.decimals >= 2;
  }
  return hints;
}

/** `subject` is the table's title, lead-in and first label. */
export function tableHints(subject: string, figures: readonly Figure[]): TableHints {
  const hints: TableHints = { named: null, currency: null, cents: false, longest: 0, longestSigned: 0 };
  let [plain, withCents] = [0, 0];
  for (const { number } of figures) {
    hints.currency ??= number.currency;
    if (number.suffix || number.dash) continue;
    plain++;
    if (number.decimals >= 2) withCents++;
    hints.longest = Math.max(hints.longest, wholeDigits(number));
    if (number.currency && number.decimals < 2)
      hints.longestSigned = Math.max(hints.longestSigned, wholeDigits(number));
  }
  hints.cents = withCents > MOSTLY * plain;
  const text = stripScaleNote(subject);
  if (PRICED_SUBJECT.test(text)) hints.named = "per-share";
  else if (!hints.currency) hints.named = COUNTING_SUBJECTS.find(([pattern]) => pattern.test(text))?.[1] ?? null;
  return hints;
}

/** Printers often put the percent sign on only the first number of a column or a row. */
function isPercent(number: PrintedNumber, row: UnitHints, column: UnitHints): boolean {
  if (column.named === "percent" && !column.currency) return true;
  if (wholeDigits(number) > LONGEST_WHOLE_PERCENT) return false;
  const ledByPercent = column.percent && !column.currency && column.named === null;
  if (ledByPercent && (row.named === null || row.named === "percent")) return true;
  if (row.currency) return false;
  if (row.named === "percent") return number.decimals > 0 || row.percent || !column.currency;
  return row.percent && !column.currency;
}

function isPerShare(number: PrintedNumber, row: UnitHints, column: UnitHints, table: TableHints): boolean {
  const { decimals, digits, dash, power } = number;
  // A row such as "Net income for diluted EPS" holds amounts, so a row's label needs cents to bear it out.
  if (row.named === "per-share" && (decimals >= 2 || dash || power === -2)) return true;
  if (table.named === "per-share" && (decimals >= 2 || (dash && table.cents))) return true;
  return column.named === "per-share" && (decimals > 0 || digits.length <= LONGEST_WHOLE_PRICE);
}

/** What a number with no currency sign counts, if anything says that it is not money. */
function countedUnit(number: PrintedNumber, row: UnitHints, column: UnitHints, table: TableHints): Unit | null {
  if (column.named === "shares") return "shares";
  if (row.named === "shares" && !row.currency && column.named !== "money") return "shares";
  if ([row, column].some(({ named, currency }) => named === "other" && !currency)) return "other";
  const outsize = Math.max(table.longestSigned + OUTSIZE_DIGITS, FEWEST_OUTSIZE_DIGITS);
  return !row.currency && table.longestSigned > 0 && wholeDigits(number) >= outsize ? "other" : null;
}

export function unitOf({ number, yearLike }: Figure, row: UnitHints, column: UnitHints, table: TableHints): Unit {
  if (number.suffix === "percent") return "percent";
  if (number.suffix || yearLike) return "other";
  if (!number.currency && isPercent(number, row, column)) return "percent";
  if (isPerShare(number, row, column, table)) return "per-share";
  const counted = number.currency ? null : countedUnit(number, row, column, table);
  if (counted) return counted;
  if (row.named === "money" || column.named === "money") return "money";
  // Cents among rounder amounts mark a price or a ratio.
  if (number.decimals >= 2 && !table.cents && number.power === null && (row.cents || column.cents)) {
    const signed = number.currency ?? (row.cents ? row : column).currency;
    return signed && row.named !== "other" && column.named !== "other" ? "per-share" : "other";
  }
  const unnamed = row.named === null && column.named === null;
  return unnamed && (table.named === "shares" || table.named === "other") ? table.named : "money";
}
