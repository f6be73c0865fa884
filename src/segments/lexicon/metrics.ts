import { plainWords } from "./words.js";

/** What a label measures is the first of these that it fits. */
const MEASURES = {
  tax: /^(?!.*\b(?:before|pre|after|net of|excl(?:uding)?|incl(?:uding)?)\b).*\btax(?:es)?\b/,
  cost: /^(?!.*\b(?:income|profit|earnings|ebitda|margin|revenues?)\b.*\b(?:before|excluding|net of|less|after)\b).*\b(?:costs?|expenses?|provisions?|depreciation|amortization|compensation|research and development|administrative|sales and marketing|impairments?|restructuring)\b/,
  adjustment:
    /^(?!.*\b(?:before|excluding)\b).*\b(?:gains?|loss(?:es)? on|adjustments?|charges|impact|effect|comprehensive)\b/,
  balance:
    /\b(?:assets|liabilit(?:y|ies)|goodwill|receivables?|payables?|inventor(?:y|ies)|balances?|debt|equity|property (?:plant|and equipment)|backlog|(?:deferred|unearned) \w+|revenues? recognized$|reserves?|allowances?|obligations?|loans|deposits)\b/,
  profit:
    /\b(?:(?<!fixed |^(?:total )?net interest )income|profits?|earnings|ebit(?:da|a|dax|dar)?|oibda|margins?|loss|contribution|noi)\b/,
  // Net interest income is a bank's top line.
  revenue: /\b(?:revenues?|sales|premiums|net interest income)\b/,
  spending: /\b(?:capital expenditures?|capital spending|additions|cash flows?|purchases|orders|bookings)\b/,
} as const;

export type Measure = keyof typeof MEASURES | "none";

const QUALIFIER =
  "(?:total|net|gross|operating|adjusted|adj\\.|segment|reportable|consolidated|external|reported|comparable|non-gaap|gaap|pre-?tax|organic|core|\\((?:loss|income|profit|earnings)(?:es)?\\))";
const HEADLINE = "(?:revenues?|sales|income|profits?|earnings|loss|margin|ebitda|ebit|oibda)";
const METRIC = `(?:${QUALIFIER}[\\s/]+){0,4}${HEADLINE}(?:[\\s/]*\\(\\w{4,8}\\))?(?: from (?:continuing )?operations| before (?:income )?taxes|, net)?`;
const ONLY_METRIC = new RegExp(`^${METRIC}(?: by .*)?$`, "i");
const NAME_THEN_METRIC = new RegExp(
  `^(.{2,80}?)(?<!fixed|\\b(?:of|and|on|in|to|from|for|non|non-?operating|&))[\\s:–—-]+(${METRIC})(?: by .*)?$`,
  "i",
);
const NOT_A_SOURCE = "(?!.*(?:customers|operations|related part|affiliat|segments|investments|assets))";
const METRIC_THEN_NAME = new RegExp(
  `^(${METRIC})(?:\\s*[:–—]\\s*| - |(?<=revenues?|sales) (?:from|of) ${NOT_A_SOURCE})(.{2,80})$`,
  "i",
);
const METRIC_IN_TEXT = new RegExp(
  `\\b(?:(?:cost of |deferred |unearned )?${METRIC}(?! statement| tax| per | release| recognition)|(?:long-lived |total |identifiable )?assets|goodwill|capital expenditures|depreciation(?: and amortization)?|backlog|property(?:, plant,?)? and equipment)(?![a-z])`,
  "i",
);

export function measureOf(label: string): Measure {
  const words = plainWords(label);
  for (const [measure, pattern] of Object.entries(MEASURES)) if (pattern.test(words)) return measure as Measure;
  return "none";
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

/** The first metric that a title or a sentence names. The title of a financial statement names none. */
export function findMetric(text: string): string | null {
  return /\bstatements? of\b/i.test(text) ? null : (METRIC_IN_TEXT.exec(text)?.[0] ?? null);
}
