import { memoize } from "../../tables/memoize.js";
import { plainWords } from "../lexicon/words.js";
import type { Series } from "./types.js";

export const REVENUE = "Revenue";
export const EXTERNAL_REVENUE = "External revenue";
export const OPERATING_INCOME = "Operating income";

const SALES = "(?:net |operating )*(?:revenues?|sales)";
const PROFIT = "(?:income|profits?|earnings|loss)";
const OUTSIDE = "(?:external|unaffiliated|outside|third party)";

const USUAL_NAMES = Object.entries({
  [REVENUE]: `${SALES}(?: net(?: of interest expense)?| to customers| and (?:other )?${SALES})?|revenues? from contracts? with customers?(?: (?:ex|in)cluding assessed tax)?`,
  [EXTERNAL_REVENUE]: `${SALES} (?:to|from) ${OUTSIDE} customers|${OUTSIDE} ${SALES}`,
  [OPERATING_INCOME]: `operating ${PROFIT}|${PROFIT} from operations`,
  "Segment profit": PROFIT,
  "Gross profit": "gross (?:profit|margin)",
  "Pre-tax income": `pre ?tax ${PROFIT}|${PROFIT} before (?:provision for )?(?:income )?tax(?:es)?`,
  "Net income": `net ${PROFIT}`,
  "Cost of revenue": `costs? of (?:${SALES}|goods(?: and services)? sold)`,
  "Depreciation and amortization": "depreciation (?:depletion )?(?:and )?amortization(?: expense)?",
  "Capital expenditures": "capital (?:expenditures?|spending)",
  Assets: "(?:identifiable )?assets",
}).map(([name, pattern]) => ({ name, pattern: new RegExp(`^(?:${pattern})$`) }));

/** A metric's words, less those that come and go between tables. */
export const metricWords: (label: string) => string = memoize((label) => {
  const words = plainWords(label)
    .replace(/ by .*|\b(?:total|consolidated|reportable|reported|segments?|(?<!non )gaap)\b/g, "")
    .replace(/\s+/g, " ");
  return words.replace(/\bloss(?:es)? (?=income|profit|earnings)|(?<=income|profit|earnings) loss(?:es)?\b/, "").trim();
});

/** "Net sales" and "Total revenues" are both `Revenue`. Null for a metric with no usual name. */
export function usualName(words: string): string | null {
  return USUAL_NAMES.find(({ pattern }) => pattern.test(words))?.name ?? null;
}

/** Matches the series that show this metric or, if none does, those that a filing prints it for. */
export function isMetricNamed(all: readonly Series[], name: string): (series: Series) => boolean {
  const words = metricWords(name);
  const among = (test: (series: Series) => boolean): Set<string | null> =>
    new Set(all.filter(test).map(({ metric }) => metric));
  const shown = among(({ metric }) => metric !== null && metricWords(metric) === words);
  const metrics =
    shown.size > 0
      ? shown
      : among(
          ({ metric, printedMetrics }) =>
            metric === usualName(words) || printedMetrics.some((label) => metricWords(label) === words),
        );
  return ({ metric }) => metric !== null && metrics.has(metric);
}
