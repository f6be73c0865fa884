import type { Band } from "./bands.js";
import { mergePhrases, NO_PERIOD, type PeriodPhrase } from "./period-phrases.js";
import type { Sheet } from "./sheets.js";
import { columnTiming, phraseOf } from "./timing.js";

const BALANCE_SUBJECT =
  /\b(?:balance sheets?|financial (?:position|condition)|assets|liabilities|inventor(?:y|ies)|receivables?|debt|borrowings|property|carrying (?:amount|value)s?|backlog)\b/i;
const FLOW_SUBJECT =
  /\b(?:income|expenses?|costs?|sales|revenues?|cash flows?|activity|activities|changes?|gains?|loss(?:es)?|earnings|operations|results|reconciliation|segments?|amortization|depreciation|interest|roll-?forward|data|highlights|information|acquired)\b/i;
const BALANCES: PeriodPhrase = { ...NO_PERIOD, instant: true };

/** What the captions and the lines above a table say of its period, the nearest first. */
export function tablePhrase({ surroundings: { notes, leadIn }, bands, title }: Sheet): PeriodPhrase {
  const captions = (bands[0]?.captions ?? []).map(({ text }) => text).reverse();
  const stated = [...captions, ...notes].reduce((inner, text) => mergePhrases(inner, phraseOf(text)), NO_PERIOD);
  // Under bare years, only the subject tells balances from flows.
  const subject = `${title ?? ""} ${leadIn ?? ""}`;
  return BALANCE_SUBJECT.test(subject) && !FLOW_SUBJECT.test(subject) ? mergePhrases(stated, BALANCES) : stated;
}

/** What the headings over a band's row labels say of its period. */
export function bandPhrase({ captions, stubs }: Band): PeriodPhrase {
  return mergePhrases(phraseOf(stubs.map(({ text }) => text).join(" ")), phraseOf(captions.at(-1)?.text ?? ""));
}

/** What is known of each column's period before the calendar is. */
export function columnPhrases(sheet: Sheet): PeriodPhrase[] {
  const around = tablePhrase(sheet);
  return sheet.bands.flatMap((band) => {
    const outer = mergePhrases(bandPhrase(band), around);
    return band.columns.map(({ path }) => mergePhrases(columnTiming(path).phrase, outer));
  });
}
