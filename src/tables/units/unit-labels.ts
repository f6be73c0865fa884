import { stripScaleNote } from "../labels.js";
import { memoize } from "../memoize.js";
import { findCountScale, findScaleNote } from "../scales/scale-notes.js";
import type { Unit } from "../types.js";

/**
 * What kind of `other` a label names. A `tally` of staff or stores is printed whole, and a `volume` often is not.
 * A `rate` is money for each of something. A `plain` number is a ratio or a time, or has its unit in its label.
 */
export type Quantity = "plain" | "tally" | "volume" | "rate";

/** What one label says of its numbers. */
export interface LabelUnit {
  named: Unit | null;
  quantity: Quantity | null;
  /** The power of ten in a label such as "(million tons)". */
  countPower: number | null;
  /** It is only a noun such as "Stores", which can as well name a line of sales. */
  tentative: boolean;
}

/** Such a phrase describes a payment or a share, and says nothing of the row's own numbers. */
const QUOTED_TERMS =
  /\([^()]*\d[^()]*\)|[$€£]\s?[\d.,]+(?:\s(?:and\s\$[\d.]+\s)?(?:par value\s)?per\s(?:\w+\s)?share)?|\d\s?%/g;
const IN_CENTS = /(?:\(|\bin )(?:(?!and )[a-z.]+,? ){0,3}cents\b/i;
const LONGEST_UNIT_LABEL = 250;
/** The first that matches decides. */
const UNITS_BY_LABEL: [RegExp, Exclude<Unit, "other"> | Quantity][] = [
  [/^% ?(?:growth|change|increase|decrease)\b/i, "percent"],
  [
    /\b(?:par|stated) value\b(?! per)|\bauthorized\b.*\b(?:issued|outstanding)|^(?:amounts?|\$|dollars)$|^numerator/i,
    "money",
  ],
  [
    /^(?:[\w-]+ ){0,5}(?:shares|units)\b.*\b(?:used|comput|calculat|outstanding|for\b)|^denominator|share count|^incremental (?:\w+ )?shares|^weighted[\s-]average outstanding$/i,
    "shares",
  ],
  [
    /\b(?:weighted[\s-])?average\b(?!.*(?:price|value|cost)).*\bshares\b|\bnumber of (?:\w+ ){0,3}(?:shares|options|units|awards|securities)/i,
    "shares",
  ],
  [/\bper[\s-](?:[\w-]+ ){0,4}(?:share|unit|ads|option|award)\b|\bEPS\b|\/share/i, "per-share"],
  [
    /\bper (?:[\w-]+ ){0,2}(?:ton(?:ne)?|barrel|bbl|boe|mcfe?|mmbtu|[km]wh|gallon|ounce|pound|mile|day|employee|store|restaurant|customer|user|subscriber|member|account|transaction|room|home|foot)\b|\(\$ ?\/|\b(?:arpu|asp|revpar)\b|average (?:selling|sales) price/i,
    "rate",
  ],
  [
    /\b(?:exercise|share|stock) price$|\bgrant[\s-]date fair value$|average (?:\w+ )?price|fair value of \w+ granted/i,
    "per-share",
  ],
  [/%|\bpercent(?:age)?\b|\b(?:tax|interest|growth|discount|effective|average) rates?$|\byield$/i, "percent"],
  [
    /\bratio\b|\bdays sales|^(?:age|page|exhibit(?: n\S+)?)$|\((?:m{0,2}(?:bbls?|boe|cfe?|bcfe?|btu|tons)(?:\/d)?|[kmg]wh?)\)|\b(?:m{0,2}btu|bbls?)\/d(?:ay)?$/i,
    "plain",
  ],
  [
    /^(?:(?:weighted|average|estimated|remaining|useful|contractual|expected)[\s-])+li(?:fe|ves)(?: remaining)?$/i,
    "plain",
  ],
  [/\bnumber of\b|\bheadcount|\bsquare f|^#|\bno\. of|\bvotes\b|^abstentions$|^abstain(?:ed)?$/i, "tally"],
  [
    /\((?:in )?(?:years|days|months|units)\)|\bin (?:years|days)$|^(?:years|days)$|\bbasis points\)?$|\bbps\b/i,
    "plain",
  ],
  [
    /^(?:[\w-]+ ){0,3}shares(?: (?:issued|outstanding|basic|diluted))?$|^(?:basic|diluted) (?:\w+ )?shares|^(?:units|options|rsus|number)$/i,
    "shares",
  ],
];
/** "Issuance of common shares" is an amount of money. */
const TRADES_SHARES =
  /\b(?:issuances?|(?:re)?purchases?|proceeds|sales?|dividends?|value|cost|retirement|conversion|redemption|loss|income|earnings) (?:of|on|from|to)\b.*shares\b/i;
const QUALIFIERS =
  "(?:(?:total|active|average|ending|beginning|paying|paid|net|new|open|operating|company-\\w+|franchised?|full-time|equivalent|global|worldwide|monthly|daily|selling|banking|sales) ){0,4}";
const STATES =
  "(?:,? (?:open(?:ed)?|closed|sold|shipped|delivered|produced|generated|in (?:service|operation)|(?:at )?(?:the )?(?:end|beginning) of \\w+|at \\w+[ -]end)){0,2}";
const counted = (nouns: string): RegExp => new RegExp(`^${QUALIFIERS}(?:${nouns})${STATES}$`, "i");
const headedBy = (noun: string): RegExp =>
  new RegExp(`^(?:(?!(?:to|from|for|of|by|on|in|with) )[\\w-]+ ){0,3}(?:${noun})`, "i");
const NOUNS: [RegExp, Quantity][] = [
  [headedBy("(?:employees|stores|count)$"), "tally"],
  [
    counted(
      "stores|restaurants|branches|locations|facilities|offices|centers|hotels|rooms|beds|clients|ftes?|days|mw|megawatts",
    ),
    "tally",
  ],
  [headedBy("(?:subscribers|users)$"), "volume"],
  [headedBy("openings(?:$|,| by )"), "tally"],
  [
    headedBy(
      "(?:membership|subscription)(?:s at (?:the )?(?:end|beginning) of \\w+| additions)$|(?:paid|paying) memberships$",
    ),
    "volume",
  ],
  [
    counted(
      "customers|members|active accounts|(?:homes|units|vehicles)(?= (?:sold|shipped|deliv|closed|produced|in))|tons|tonnes|barrels|gallons|carloads|[kmg]wh|(?:shipment|unit) volumes?",
    ),
    "volume",
  ],
];
/** Of the things that "Number of…" counts, these run to millions. */
const MANY = /\b(?:transactions|accounts|subscribers|customers|users|members|passengers|orders|cards)\b/i;
const MAY_NAME_UNIT =
  /share|unit|bbl|boe|cfe?\b|btu|tons|subscr|users|^age|^page|^exhibit|\bper|eps|%|\brat|yield|number|price|value|amount|\$|dollars|count|employ|store|days|years|months|square|#|no\.|basis|bps|options|rsus|nator|rator|authorized|illion|000|vote|abst|arpu|asp\b|revpar|outstanding|restaurants|branches|locations|facilities|offices|centers|hotels|rooms|beds|clients|\bfte|[kmg]w|megawatts|customers|members|homes|vehicles|tonnes|barrels|gallons|carloads|volume|\bli[fv]e|openings/i;

/** Whether a label such as "EPS (US cents)" gives amounts per share in hundredths. */
export const isInCents = (label: string): boolean => IN_CENTS.test(label);

function namedBy(text: string): Omit<LabelUnit, "countPower"> | null {
  const kind = UNITS_BY_LABEL.find(([pattern]) => pattern.test(text))?.[1];
  if (kind === "plain" || kind === "rate" || kind === "tally" || kind === "volume")
    return { named: "other", quantity: kind === "tally" && MANY.test(text) ? "volume" : kind, tentative: false };
  if (kind) {
    const traded = kind === "shares" && TRADES_SHARES.test(text) && !/number|average/i.test(text);
    return traded ? null : { named: kind, quantity: null, tentative: false };
  }
  const quantity = NOUNS.find(([pattern]) => pattern.test(text))?.[1];
  return quantity ? { named: "other", quantity, tentative: true } : null;
}

export const unitOfLabel = memoize((label: string): LabelUnit | null => {
  // A scale with no exceptions, as in "Backlog (in billions)", covers even numbers with two decimals.
  const scaled = /except/i.test(label) ? null : findScaleNote(label);
  if (!scaled && !MAY_NAME_UNIT.test(label)) return null;
  const countPower = findCountScale(label) ?? (scaled?.money === null ? scaled.counts : null);
  if (countPower) return { named: "other", quantity: "volume", countPower, tentative: false };
  const own = namedBy(stripScaleNote(label.slice(0, LONGEST_UNIT_LABEL)).replace(QUOTED_TERMS, "").trim());
  if (own) return { ...own, countPower: own.named === "other" && !scaled?.currency ? (scaled?.money ?? null) : null };
  return (
    scaled && { named: scaled.money === null ? "shares" : "money", quantity: null, countPower: null, tentative: false }
  );
});
