import { isChangeLabel, isPeriodLabel } from "../labels.js";
import { memoize } from "../memoize.js";
import { mergePhrases, NO_PERIOD, type PeriodPhrase, readPeriodPhrase } from "./period-phrases.js";

/** What one row's or column's labels say of time. */
export interface Timing {
  phrase: PeriodPhrase;
  /** A balance at the start or the end of the period, or at a date of its own. */
  balance: "opening" | "closing" | "dated" | null;
  /** It compares two periods, and so has none. */
  change: boolean;
  /** It is placed only against another period, as "Prior Year" is. */
  relative: boolean;
  /** It names what can only accrue over a period, such as revenue. */
  flow: boolean;
}

export const UNTIMED: Timing = { phrase: NO_PERIOD, balance: null, change: false, relative: false, flow: false };
const UNTIMED_FLOW: Timing = { ...UNTIMED, flow: true };

const MAY_BE_TIMED = /\d|begin|start|open|clos|end|quarter|month|year|week|ytd|first|second|third|fourth|assets|total/i;
const OPENING =
  /\b(?:beginning|start) of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:beginning|opening)(?: \w+)? balances?\b|^beginning\b|\bbeginning$|\bjan(?:uary|\.)? 1\b(?!,? \d{4})/i;
const CLOSING =
  /\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:ending|closing)(?: \w+)? balances?\b|^ending\b|\bending$|\b(?:period|year|quarter)[\s-]end\b/i;
/** Balances that segment tables and summaries print among a period's flows. */
const ALWAYS_A_BALANCE =
  /^(?:total (?:\w+ )?|segment |identifiable |long-lived )assets$|^total (?:liabilities|debt|(?:\w+holders['’] )?equity)$/i;
const ALWAYS_A_FLOW =
  /^(?:total |segment |adjusted )?(?:net |operating |gross )?(?:revenues?|sales|\(?(?:income|earnings|loss|profit)\)?(?: \(?(?:loss|income)\)?)?|ebitda|capital expenditures|depreciation and amortization)$/i;
const NAMES_BALANCE = /^(?:\w+ )?balances?\b/i;
const AT_A_DATE = /\b(?:as of|as at|at|outstanding,?) (?:\w+\.? \d{1,2}\b|\d{1,2}\/)|\d,? \d{4}\)?$|\/\d{2,4}$/i;
/** Dates in such labels describe a security or an event, not the number. */
const DESCRIBES_TERMS = /\b(?:due|matur\w+|expir\w+|authorized|par value|respectively|notes)\b|\$/i;
const NAMES_YEAR =
  /^(?:fiscal )?\d{4} (?:activity|total|(?:as )?(?:reported|adjusted)|actual|revenues?|(?:\w+ ){0,2}(?:sales|earnings|eps))\b|\b(?:total|in|during|for) (?:fiscal )?\d{4}$/i;
const RELATIVE =
  /^(?:(?:same (?:quarter|period),? )?(?:prior|previous|preceding|last|linked|next)[ -](?:year|quarter|qtr|period)|(?:a |one )?year[ -](?:ago|earlier))(?: (?:quarter|qtr|period))?$/i;
const ORDINAL = /^(?:first|second|third|fourth|1st|2nd|3rd|4th)$/i;

export const phraseOf = memoize(readPeriodPhrase);

/** "First" alone heads a quarter. */
const spelledOut = (label: string): string => (ORDINAL.test(label) ? `${label} quarter` : label);

const timingOfLabel = memoize((label: string): Timing => {
  if (ALWAYS_A_FLOW.test(label)) return UNTIMED_FLOW;
  if (!MAY_BE_TIMED.test(label)) return UNTIMED;
  const text = spelledOut(label);
  const phrase = phraseOf(text);
  const timed = (balance: Timing["balance"], stated = phrase): Timing => ({ ...UNTIMED, phrase: stated, balance });
  const terms = phrase !== NO_PERIOD && DESCRIBES_TERMS.test(text);
  const period = phrase !== NO_PERIOD && isPeriodLabel(text);
  const dated = phrase.monthDay !== null && (NAMES_BALANCE.test(text) || (AT_A_DATE.test(text) && !terms));
  if (OPENING.test(text) && !(dated && phrase.year)) return timed("opening", phrase.monthDay ? NO_PERIOD : phrase);
  if (dated && phrase.length === null && (!period || phrase.instant)) return timed("dated");
  if (!period && (CLOSING.test(text) || ALWAYS_A_BALANCE.test(text)))
    return timed("closing", phrase.year ? phrase : NO_PERIOD);
  const stated = phrase.length !== null && (phrase.year !== null || phrase.monthDay !== null);
  return period || (!terms && (stated || NAMES_YEAR.test(text))) ? timed(null) : UNTIMED;
});

/** Whether a row is a balance or a date, which the rows below it follow but do not belong to. */
export function isBalanceLabel(label: string): boolean {
  const { balance, phrase } = timingOfLabel(label);
  return (balance !== null && !ALWAYS_A_BALANCE.test(label)) || phrase.monthDay !== null;
}

export function rowTiming(path: readonly string[]): Timing {
  let timing = UNTIMED;
  for (let index = 0; index < path.length; index++) {
    const own = timingOfLabel(path[index] as string);
    if (own === UNTIMED) continue;
    const isOwn = index === path.length - 1;
    // A section's date is not a balance that opens or closes a roll-forward.
    const balance = isOwn || own.balance !== "dated" ? own.balance : null;
    const same = timing === UNTIMED && balance === own.balance;
    timing = same
      ? own
      : { ...UNTIMED, phrase: mergePhrases(own.phrase, timing.phrase), balance, flow: own.flow || timing.flow };
  }
  return timing;
}

const timingOfPath = memoize((joined: string): Timing => {
  const path = joined.split("\n").map(spelledOut);
  const whole = phraseOf(path.join(" "));
  const phrase = whole.several ? path.reduce((outer, label) => mergePhrases(phraseOf(label), outer), whole) : whole;
  const leaf = path.at(-1) ?? "";
  // Under "2024 vs. 2023", a column headed by one of the years is that year's own.
  const isOwnYear = phraseOf(leaf).year !== null && isPeriodLabel(leaf) && phraseOf(path[0] ?? "").several;
  const change = path.some(isChangeLabel) && !isOwnYear;
  const own = timingOfLabel(leaf).balance;
  const balance = own === "dated" && phrase.length !== null ? null : own;
  const flow = path.some((label) => timingOfLabel(label).flow);
  const relative = RELATIVE.test(leaf);
  const timed = phrase !== NO_PERIOD || balance || change || relative || flow;
  return timed ? { phrase, balance, change, relative, flow } : UNTIMED;
});

export function columnTiming(path: readonly string[]): Timing {
  return timingOfPath(path.join("\n"));
}
