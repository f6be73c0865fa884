import type { Figure } from "./entries.js";
import { memoize, stripScaleNote } from "./labels.js";
import type { Unit } from "./types.js";

/** What a row or a column says of its numbers, by its labels and by how they are printed. */
export interface UnitHints {
  named: Unit | null;
  /** Some number in it has a currency sign. */
  currency: string | null;
  /** Some number in it has a percent sign. */
  percent: boolean;
  /** Every number in it is whole. */
  whole: boolean;
  /** Every number in it has two or more decimals. */
  cents: boolean;
}

/** Such a phrase describes a payment or a share, and says nothing of the row's own numbers. */
const QUOTED_TERMS =
  /\([^()]*\d[^()]*\)|[$€£]\s?[\d.,]+(?:\s(?:and\s\$[\d.]+\s)?(?:par value\s)?per\s(?:\w+\s)?share)?|[\d.]+\s?%/g;
const UNITS_BY_LABEL: [RegExp, Unit | null][] = [
  [/\b(?:par|stated) value\b(?! per)|\bauthorized\b.*\b(?:issued|outstanding)|^(?:amounts?|\$|dollars)$/i, "money"],
  [
    /^(?:[\w-]+ ){0,5}(?:shares|units)\b.*\b(?:used|comput|calculat|outstanding|for\b)|\bweighted[\s-]average\b(?!.*(?:price|value)).*\b(?:shares|units)\b|^denominator|\bnumber of (?:\w+ ){0,3}(?:shares|options|units|awards)|share count/i,
    "shares",
  ],
  [/^numerator/i, "money"],
  [
    /\bper[\s-](?:[\w-]+ ){0,4}(?:share|unit|ads)\b|\bEPS\b|\/share|\b(?:exercise|share|stock|purchase) price$|\bgrant[\s-]date fair value$|average (?:\w+ )?price/i,
    "per-share",
  ],
  [/%|\bpercent(?:age)?\b|\b(?:tax|interest|growth|discount|effective|average) rates?$|\byield$/i, "percent"],
  [
    /\bratio\b|\bnumber of\b|\b(?:headcount|employees|store count|stores|days|years|square f\w+)\)?$|\bdays sales|^#|\bno\. of|\bbasis points|\bbps\b/i,
    "other",
  ],
  [
    /^(?:[\w-]+ ){0,3}shares(?: (?:issued|outstanding|basic|diluted))?$|^(?:basic|diluted) (?:\w+ )?shares|^(?:units|options|rsus)$/i,
    "shares",
  ],
];
const MAY_NAME_UNIT =
  /share|unit|per|eps|%|rat|yield|number|price|value|amount|\$|dollars|count|employ|store|days|years|square|#|no\.|b(?:asis|ps)|options|rsus|nator|authorized/i;

const unitOfLabel = memoize((label: string): Unit | null => {
  if (!MAY_NAME_UNIT.test(label)) return null;
  const text = stripScaleNote(label).replace(QUOTED_TERMS, "").trim();
  return UNITS_BY_LABEL.find(([pattern]) => pattern.test(text))?.[1] ?? null;
});

/** The innermost label that names a unit decides. */
export function hintsOf(path: readonly string[], figures: readonly Figure[]): UnitHints {
  const hints: UnitHints = { named: null, currency: null, percent: false, whole: true, cents: true };
  for (const label of path) hints.named = unitOfLabel(label) ?? hints.named;
  for (const { number } of figures) {
    hints.currency ??= number.currency;
    if (number.suffix === "percent") hints.percent = true;
    else if (!number.dash) {
      hints.whole &&= number.decimals === 0;
      hints.cents &&= number.decimals >= 2;
    }
  }
  return hints;
}

/** `inCents` says that the table's amounts usually have two decimals, so that these do not mark a price. */
export function unitOf(figure: Figure, row: UnitHints, column: UnitHints, inCents: boolean): Unit {
  const { suffix, currency, decimals, dash, power } = figure.number;
  if (suffix) return suffix === "percent" ? "percent" : "other";
  if (figure.yearLike) return "other";
  if (!currency) {
    if (column.named === "percent" && !column.currency) return "percent";
    if (row.named === "percent" && !row.currency && (decimals > 0 || row.percent || !column.currency)) return "percent";
    if (
      column.percent &&
      !column.currency &&
      column.named === null &&
      (row.currency || !row.whole || dash || !row.percent) &&
      isMostly(column)
    )
      return "percent";
  }
  const priced = decimals >= 2 || dash;
  const named = [column.named, row.named];
  if (named.includes("per-share") && (priced || power === -2)) return "per-share";
  if (!currency) {
    if (column.named === "shares" || (row.named === "shares" && !row.currency && column.named !== "money"))
      return "shares";
    if ((column.named === "other" && !column.currency) || (row.named === "other" && !row.currency)) return "other";
  }
  if (decimals >= 2 && !inCents && power === null && (row.cents || column.cents)) {
    return currency || (row.cents ? row.currency : column.currency) ? "per-share" : "other";
  }
  return "money";
}

const isMostly = (column: UnitHints): boolean => column.percent;
