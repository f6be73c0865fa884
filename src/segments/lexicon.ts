import { wordsOf } from "./words.js";

/** What a label measures, in the first family whose pattern it fits. */
const MEASURES = {
  adjustment:
    /\b(?:amortization|impairments?|restructuring|gains?|loss(?:es)? on|adjustments?|charges?|impact|effect|items?)\b/,
  cost: /\b(?:costs?|expenses?|provisions?|depreciation|compensation|research and development|administrative)\b/,
  balance:
    /\b(?:assets?|liabilit(?:y|ies)|goodwill|receivables?|payables?|inventor(?:y|ies)|balances?|debt|equity|property|backlog|deferred|unearned|reserves?|allowances?)\b/,
  profit: /\b(?:income|profits?|earnings|ebit(?:da|a)?|oibda|margins?|loss|contribution|noi)\b/,
  revenue: /\b(?:revenues?|sales|premiums)\b/,
  spending: /\b(?:capital expenditures?|capital spending|additions|investments?|cash|purchases|orders|bookings)\b/,
} as const;

export type Measure = keyof typeof MEASURES | "none";

const QUALIFIER =
  "(?:total|net|gross|operating|adjusted|segment|external|reported|comparable|non-gaap|gaap|pre-?tax|organic|\\((?:loss|income|profit)(?:es)?\\))";
const HEADLINE = "(?:revenues?|sales|income|profits?|earnings|loss|margin|ebitda|ebit|oibda)";
const METRIC_PHRASE = `(?:${QUALIFIER}[\\s/]+){0,4}${HEADLINE}(?:[\\s/]*\\(\\w{4,8}\\))?(?: from operations| from continuing operations|, net)?`;
const ONLY_METRIC = new RegExp(`^${METRIC_PHRASE}$`, "i");
const NAME_THEN_METRIC = new RegExp(`^(.{2,80}?)[\\s:–—-]+(${METRIC_PHRASE})$`, "i");
const METRIC_THEN_NAME = new RegExp(`^(${METRIC_PHRASE})\\s*(?::|[–—]| - )\\s*(.{2,80})$`, "i");

const TOTAL =
  /^(?:(?:grand|sub)[ -]?)?(?:totals?|consolidated|combined|worldwide)(?: (?:totals?|consolidated|company|group|results|amounts|(?:of |all |for )*(?:(?:reportable|reported|operating|business) )*segments?))?$|^(?:(?:reportable|operating|business) )*segments?(?: totals?| subtotal)$|^(?:reportable|operating) segments$|^company(?: total)?$/;
const RECONCILING =
  /\b(?:eliminations?|elims?|unallocated|reconciling|inter ?segment|inter ?company|intercompany|not allocated|non segment)\b|^(?:total |general |other and |all other and )?corp(?:orate)?(?: (?:and |& )?(?:all )?(?:other|items?|expenses?|costs?|overhead|activities|functions?|office|support|adjustments|net))*$/;

const REGIONS =
  "americas?|europe|european|asia|pacific|africa|middle east|emea|apac|apjc?|latam|international|domestic|foreign|overseas|" +
  "rest of (?:the )?world|other countries|other regions|emerging markets|developed markets|us|usa|uk|korea|oceania|australasia|caribbean";

function countryNames(): string[] {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  return letters.flatMap((first) => letters.flatMap((second) => names.of(first + second) ?? []));
}

const PLACE = new RegExp(`\\b(?:${[REGIONS, ...countryNames().map(plain)].join("|")})\\b`);

function plain(label: string): string {
  return wordsOf(label).join(" ");
}

export function measureOf(label: string): Measure {
  const words = plain(label);
  return (
    (Object.keys(MEASURES) as (keyof typeof MEASURES)[]).find((measure) => MEASURES[measure].test(words)) ?? "none"
  );
}

/** "Net sales" and "Total operating income (loss)" are; "Cost of sales" and "Licence revenue" are not. */
export function isHeadlineMetric(label: string): boolean {
  return ONLY_METRIC.test(label);
}

/** Parts a label such as "Cloud revenue" or "Net sales - Europe" into a name and a metric. */
export function splitLabel(label: string): { name: string; metric: string | null } {
  if (isHeadlineMetric(label)) return { name: label, metric: null };
  const [, name, metric] = NAME_THEN_METRIC.exec(label) ?? [];
  if (name && metric) return { name, metric };
  const [, leadingMetric, trailingName] = METRIC_THEN_NAME.exec(label) ?? [];
  return leadingMetric && trailingName ? { name: trailingName, metric: leadingMetric } : { name: label, metric: null };
}

/** A label that says only that this is the whole, such as "Total" or "Consolidated". */
export function isTotal(label: string): boolean {
  return TOTAL.test(plain(label));
}

export function isReconciling(label: string): boolean {
  return RECONCILING.test(plain(label));
}

export function namesPlace(label: string): boolean {
  return PLACE.test(plain(label));
}

const HEADING_NUMBER = /^(?:(?:note|table|schedule|exhibit)\s+\w{1,3}|\(?[\divx]{1,3}\)|\d{1,2}\.)[\s.:–—-]*/i;
const HEADING_TAIL =
  /[\s:–—-]+(?:(?:financial|operating|selected|quarterly|summary)\s+){0,2}(?:results(?: of operations)?|highlights|summary|overview|review|performance|data|information|discussion)$/i;

/** "Cloud" of "Table 3. Cloud Operating Results". */
export function headingName(heading: string): string {
  return heading.replace(HEADING_NUMBER, "").replace(HEADING_TAIL, "") || heading;
}

const METRIC_IN_TEXT = new RegExp(
  `\\b(?:${METRIC_PHRASE}|(?:long-lived |total |identifiable )?assets|goodwill|capital expenditures|depreciation(?: and amortization)?|backlog|property(?:, plant,?)? and equipment)(?![a-z])`,
  "i",
);

/** The first metric that a title or a sentence names. */
export function findMetric(text: string): string | null {
  return METRIC_IN_TEXT.exec(text)?.[0] ?? null;
}
