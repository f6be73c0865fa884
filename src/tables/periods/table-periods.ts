import type { Band } from "../layout/bands.js";
import type { Sheet } from "../layout/sheets.js";
import { mergePhrases, NO_PERIOD, type PeriodPhrase } from "./period-phrases.js";
import { columnTiming, phraseOf } from "./timing.js";

const BALANCE_SUBJECT =
  /\b(?:balance sheets?|financial (?:position|condition)|assets|liabilities|inventor(?:y|ies)|receivables?|debt|borrowings|property|carrying (?:amount|value)s?|backlog)\b/i;
const FLOW_SUBJECT =
  /\b(?:income|expenses?|costs?|sales|revenues?|cash flows?|activity|activities|changes?|gains?|loss(?:es)?|earnings|operations|results|reconciliation|segments?|amortization|depreciation|interest|roll-?forward|data|highlights|information|acquired)\b/i;
const BALANCES: PeriodPhrase = { ...NO_PERIOD, instant: true };

/** What the captions and the lines above a table say of its period, the nearest first. */
function tablePhrase({ surroundings: { notes, leadIn }, bands, title }: Sheet): PeriodPhrase {
  const captions = (bands[0]?.captions ?? []).map(({ text }) => text).reverse();
  const stated = [...captions, ...notes].reduce((inner, text) => mergePhrases(inner, phraseOf(text)), NO_PERIOD);
  // Under bare years, only the subject tells balances from flows.
  const subject = `${title ?? ""} ${leadIn ?? ""}`;
  return BALANCE_SUBJECT.test(subject) && !FLOW_SUBJECT.test(subject) ? mergePhrases(stated, BALANCES) : stated;
}

/** What the headings over a band's row labels say of its period. */
function bandPhrase({ captions, stubs }: Band): PeriodPhrase {
  return mergePhrases(phraseOf(stubs.map(({ text }) => text).join(" ")), phraseOf(captions.at(-1)?.text ?? ""));
}

/** For each band of a table, what everything but its rows and columns says of its period. */
export function outerPhrases(sheet: Sheet): PeriodPhrase[] {
  const around = tablePhrase(sheet);
  return sheet.bands.map((band) => mergePhrases(bandPhrase(band), around));
}

/** What is known of each column's period before the calendar is. */
export function columnPhrases({ bands }: Sheet, outer: readonly PeriodPhrase[]): PeriodPhrase[] {
  const phrases: PeriodPhrase[] = [];
  bands.forEach(({ columns }, band) => {
    for (const { path } of columns) phrases.push(mergePhrases(columnTiming(path).phrase, outer[band] ?? NO_PERIOD));
  });
  return phrases;
}
