import { CURRENCY_SIGN, currencyOfSign } from "./currencies.js";

/** A printed number cut in three, such as `$(`, `1,234.5` and `)`. */
export interface NumberParts {
  lead: string;
  /** As printed, or a dash. */
  body: string;
  tail: string;
}

export interface PrintedNumber {
  /** Unsigned, without separators. A dash is `0`. */
  digits: string;
  decimals: number;
  dash: boolean;
  negative: boolean;
  /** The parenthesis that has no partner, if any. */
  unmatched: "(" | ")" | null;
  currency: string | null;
  /** What the sign after it says that it is. `plain` is a multiple, a count of points or a length of time. */
  suffix: "percent" | "plain" | null;
  /** The power of ten of a suffix such as "billion". */
  power: number | null;
}

const LONGEST_NUMBER = 48;
/** Whole numbers of this many digits multiply exactly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS }, (_, power) => Number(`1e${power}`));
const MINUS = "\\-‐‑‒–—−";
const SIGNS = `[(+${MINUS}~\\s]`;
const HAS_MINUS = new RegExp(`[${MINUS}]`);
const LEAD = `${SIGNS}{0,4}(?:${CURRENCY_SIGN}${SIGNS}{0,4})?`;
/** Share prices were quoted in fractions until 2001. */
const FRACTION = "\\d{1,3}[ -]\\d{1,2}/(?:2|4|8|16|32|64)";
const DIGITS = "\\d{1,3}(?:,\\d{3})+(?:\\.\\d+)?|\\d+(?:\\.\\d+)?|\\.\\d+";
/** Ways to print nothing. The two escapes are dashes in the Symbol font. */
const DASH = "- ?0 ?-|[Nn]il|[-‐‑‒–—―−\\uf0be\\uf02d]{1,3}";
const PLAIN_SUFFIX = "[xX]|times|bps?|basis points?|p?pts?\\.?|pp|p\\.p\\.|points?|years?|yrs?\\.?|months?|days?";
const SCALE_SUFFIX = "[Tt]rillion|[Bb]illion|[Mm]illion|[Tt]housand|[Bb]n|MM|m[mn]|[BbMmKk]|¢|cents";
const MARK = "\\([a-zA-Z\\d]{1,2}\\)|\\[\\w{1,2}\\]|[*†‡]";
const TAIL = `[\\s)]{0,4}(?:(?:%|percent|${PLAIN_SUFFIX}|${SCALE_SUFFIX})[\\s)]{0,4})?(?:(?:${MARK})[\\s,]{0,3}){0,4}`;

const NUMBER = new RegExp(`^(${LEAD})(${FRACTION}|${DIGITS}|${DASH})(${TAIL})$`);
/** Most numbers have no signs, and are read faster for it. */
const BARE_NUMBER = /^\d{1,3}(?:,\d{3}){0,5}(?:\.\d{1,9})?$/;
/** Typewritten filings print a loss as `<530>`. */
const ANGLE_BRACKETS = new RegExp(`^(\\$?) ?<(${DIGITS})>$`);
const LEAD_ONLY = new RegExp(`^(?:\\(|[(${MINUS}]?\\s?${CURRENCY_SIGN}\\s?\\(?)$`);
const TAIL_ONLY = new RegExp(`^(?!\\(\\d+\\)$|[bm]$)${TAIL}$`);
/** "$5m" is an amount, but "6m" is a period and "5b" a reference. */
const NEEDS_CURRENCY = /^[\s)]*[bm]\b/;
const MARKS = new RegExp(MARK, "g");
const HAS_PLAIN_SUFFIX = new RegExp(`^[\\s)]*(?:${PLAIN_SUFFIX})`);
const SUFFIX_POWERS: [RegExp, number][] = [
  [/trillion/i, 12],
  [/^[\s)]*b(?!p|a)/i, 9],
  [/^[\s)]*m(?!o)/i, 6],
  [/thousand|k/i, 3],
  [/¢|\bcents/, -2],
];

const startsWithDigit = (text: string): boolean => text.charAt(0) >= "0" && text.charAt(0) <= "9";

/** Null unless the whole text is one number, with its signs and footnote marks. */
export function splitNumber(text: string): NumberParts | null {
  if (BARE_NUMBER.test(text)) return { lead: "", body: text, tail: "" };
  const [, sign, bracketed] = ANGLE_BRACKETS.exec(text) ?? [];
  if (bracketed) return { lead: `${sign}(`, body: bracketed, tail: ")" };
  const match = text.length <= LONGEST_NUMBER ? NUMBER.exec(text) : null;
  if (!match) return null;
  const [, lead = "", body = "", tail = ""] = match;
  return tail !== "" && NEEDS_CURRENCY.test(tail) && !currencyOfSign(lead) ? null : { lead, body, tail };
}

/** Whether a cell holds only what comes before a number, such as `$` or `(`. */
export function isLead(text: string): boolean {
  return text === "$" || (!startsWithDigit(text) && LEAD_ONLY.test(text));
}

/** Whether a cell holds only what comes after a number, such as `)` or `%`. */
export function isTail(text: string): boolean {
  if (text === "$" || startsWithDigit(text)) return false;
  return text === ")" || text === "%" || (text.length <= LONGEST_NUMBER && TAIL_ONLY.test(text));
}

function digitsOf(body: string): string {
  if (!body.includes("/")) return body.includes(",") ? body.replaceAll(",", "") : body;
  const [whole = 0, numerator = 0, denominator = 1] = body.split(/[ /-]/).map(Number);
  // The denominator is a power of two, so the sum is exact. Prices have cents.
  const value = whole + numerator / denominator;
  return denominator > 4 ? String(value) : value.toFixed(2);
}

export function readNumber({ lead, body, tail }: NumberParts): PrintedNumber {
  const dash = !startsWithDigit(body) && !body.startsWith(".");
  const digits = dash ? "0" : digitsOf(body);
  const point = digits.indexOf(".");
  const after = tail.length > 1 || tail === "*" ? tail.replace(MARKS, "") : tail;
  const opens = lead.includes("(");
  const closes = after.includes(")");
  const worded = after !== "" && after !== ")";
  return {
    digits,
    decimals: point < 0 ? 0 : digits.length - point - 1,
    dash,
    negative: !dash && lead !== "" && (opens || HAS_MINUS.test(lead)),
    unmatched: dash || opens === closes ? null : opens ? "(" : ")",
    currency: lead === "" || lead === "(" ? null : currencyOfSign(lead),
    suffix: !worded ? null : /%|percent/.test(after) ? "percent" : HAS_PLAIN_SUFFIX.test(after) ? "plain" : null,
    power: worded ? (SUFFIX_POWERS.find(([suffix]) => suffix.test(after))?.[1] ?? null) : null,
  };
}

export function powerOfTen(power: number): number {
  return POWERS_OF_TEN[power] ?? Number(`1e${power}`);
}

/** Scales in decimal, because 1.1 * 1e9 is not 1100000000 in floating point. */
export function scaledValue({ digits, decimals, negative }: PrintedNumber, power: number): number {
  const whole = decimals === 0 && power >= 0 && digits.length + power <= EXACT_DIGITS;
  const magnitude = whole ? Number(digits) * powerOfTen(power) : Number(power === 0 ? digits : `${digits}e${power}`);
  return negative ? 0 - magnitude : magnitude;
}
