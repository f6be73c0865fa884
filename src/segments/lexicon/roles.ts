import { isHeadlineMetric } from "./metrics.js";
import { plainWords } from "./words.js";

/**
 * What a label is, by the words that all of accounting shares. Only a `name` can be a segment.
 * A `caption` arranges a table, and a `basis` says how its numbers were prepared.
 */
export type Role = "name" | "headline" | "total" | "reconciling" | "caption" | "basis" | "line-item";

const oneOf = (...choices: string[]): string => `(?:${choices.join("|")})`;

const SEGMENTS = "(?:(?:all|major|reportable|reported|reporting|operating|business) )*segments?";
const TOTAL = new RegExp(
  `^${oneOf(
    `(?:(?:grand|sub) ?)?(?:totals?|consolidated|combined|worldwide|ww)(?: (?:totals?|consolidated|company|group|results|amounts|(?:of |for )?${SEGMENTS}))?`,
    `${SEGMENTS} (?:sub)?totals?`,
    "total (?:business|reportable|reported|operating)",
    "(?:company|group)(?: total)?",
    "(?:\\w+ ){1,3}consolidated(?: total)?",
  )}$`,
);
const RECONCILING = new RegExp(
  oneOf(
    "\\b(?:eliminations?|elims?|unallocated|reconciling|inter ?segment|inter ?company|not allocated|non segment)\\b",
    "^(?:total |less |general |(?:all )?other (?:and )?)?corp(?:orate)?(?: (?:and )?(?:all )?(?:other|items?|expenses?|costs?|overhead|activities|functions?|office|support|adjustments|segment|group|net))*$",
  ),
);
const CAPTION = new RegExp(
  oneOf(
    `^(?:by |major )?${oneOf(SEGMENTS, "geograph(?:y|ies|ic|ical)(?: (?:area|region|market)s?)?", "regions?", "categor(?:y|ies)", "divisions?", "country")}(?: ${oneOf("information", "results", "data", "reporting", "summary", "detail")})?$`,
    "^(?:amounts?|actuals?|dollars|unaudited|(?:as )?reported|less|plus|add|add back|of which|continued)$",
    "^(?:(?:qtr|quarter|q\\d|[qy]td|year|month|fiscal|fy\\d*|prior|current|period|full|first|second|third|fourth)(?: |$))+$",
    "^(?:(?:financial|executive|operating|business|quarterly|annual|key|global|overall|additional|historical|other financial)(?: |$))+(?:segment|financials|figures|metrics|measures|statistics|indicators)?$",
    "\\b(?:subsidiaries|supplement(?:al|ary)|reconciliations?|appendix|disaggregat\\w+|following|overview|financial condition|at or for|highlights|balance sheets?|results|summary|selected|by)\\b",
  ),
);
const BASIS =
  /\b(?:gaap|adjusted|adj|pro forma|as reported|restated|recast|successor|predecessor|guarantors?|issuers?|parent|previously|revised|historical|constant currency|guidance|outlook|variance|increase|decrease|average)\b|\b(?:changes?|growth|organic)(?:$| (?:in|from|rate|vs|due))|^(?:low|high|current|non ?current|basic|diluted|level|gross|net|(?:(?:price|pricing|rate|yield|volume|mix|vol|fx) ?)+)$|\b(?:point in time|over time|fixed price|time and materials?|cost (?:reimburs\w+|type|plus))\b/;

/** What is left of "Organic daily sales" or "Annualized recurring revenue" once the metric is taken off. */
const ONLY_MODIFIERS =
  /^(?:(?:total|net|organic|daily|weekly|monthly|annual|annualized|distributable|underlying|normalized|comparable|same store|run rate|billed|incremental|cumulative|estimated|expected|third party|related party|unaffiliated)(?: recurring)?(?: |$))+$/;

/** A label's head noun comes last, or just before its first preposition: "Provision for…", "Interest expense, net". */
const LINE_ITEM_HEAD = oneOf(
  "costs?|expenses?|provisions?|charges|depreciation|amortization|impairments?|restructuring|compensation|tax|taxes",
  "(?<!fixed )income|profits?|earnings|ebitda|loss|losses|gains?|margin|adjustments?|impact|effect|items|interests?",
  "(?<!real |digital )assets|liabilit(?:y|ies)|goodwill|receivables?|payables?|inventor(?:y|ies)|balances?|obligations?|marketable securities",
  "reserves?|allowances?|expenditures?|additions|acquisitions?|divestitures?|dividends?|days|proceeds|cash(?: flows?| equivalents)?",
  "administrative|administration|research and development|sales and marketing|currency|translation|exchange rates?",
);
const LINE_ITEM = new RegExp(
  `\\b${LINE_ITEM_HEAD}(?: net| loss| income| expense| benefit)*(?:$| (?:of|on|for|from|to|in|at|before|after|attributable|excluding|including|related|and other)\\b)`,
);
/** What every insurer and bank calls the lines of its income statement. */
const FINANCIAL_INCOME =
  /^(?:total |net |gross )*(?:(?:earned |written )?premiums(?: earned| written)?|(?:investment|fee|noninterest)(?: and other)? income)$/;
const SUM_OVER_SEGMENTS = /^total (?:reportable )?segments? \w/;
const BENEFIT_INCOME = /\b(?:pension|postretirement)\b.* income$/;
const STATEMENT = /\bstatements?\b/;
const NOT_YET_REVENUE = /^(?:total )?(?:deferred|unearned|unbilled|accrued) revenue/;

/** A row that repeats some of the amounts above it, and so is neither one of them nor their total. */
export const isMemo = (label: string): boolean => /\bincluded above\b|^(?:total )?memo\b/i.test(label);

/** `name` is the label less any metric. */
export function roleOf(label: string, name: string): Role {
  const words = plainWords(name);
  if (RECONCILING.test(words)) return "reconciling";
  if (isHeadlineMetric(label)) return "headline";
  if (TOTAL.test(words)) return "total";
  if (STATEMENT.test(words)) return "caption";
  if (
    LINE_ITEM.test(words) ||
    isMemo(label) ||
    [NOT_YET_REVENUE, FINANCIAL_INCOME, BENEFIT_INCOME, SUM_OVER_SEGMENTS].some((term) => term.test(plainWords(label)))
  )
    return "line-item";
  if (CAPTION.test(words)) return "caption";
  return BASIS.test(words) || ONLY_MODIFIERS.test(words) ? "basis" : "name";
}

export function isReconciling(name: string): boolean {
  return RECONCILING.test(plainWords(name));
}
