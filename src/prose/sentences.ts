import type { Span } from "../document/types.js";
import type { TextRange } from "./paragraphs.js";
import type { Prose } from "./prose.js";

export interface Sentence {
  text: string;
  span: Span;
}

/** A closing mark, and the word after it, which must be able to open a sentence. */
const POSSIBLE_END = /[.!?]["”’')\]]{0,3}(?=\s+(["“‘'([]{0,2}(?:[\p{Lu}\d$€£¥•]|\p{Ll}\p{Lu})\S{0,20}))/gu;
const LAST_WORD = /[\p{L}\d.]*$/u;
const LONGEST_ABBREVIATION = 12;

const NEVER_LAST = /^(?:Mrs?|Ms|Messrs|Mmes|Drs?|Prof|Hon|Gov|Sen|vs?|cf|e\.g|i\.e|viz|approx)$/;
const BEFORE_NUMBER =
  /^(?:nos?|secs?|art|ch|fig|vol|pp?|para|reg|rev|ex|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
const SOMETIMES_LAST =
  /^(?:inc|corp|cos?|ltd|pty|bros|jr|sr|esq|st|mt|ft|ave|blvd|dept|mfg|sq|etc|al|cir|civ|supp|ph\.d|(?:\p{L}\.)*\p{L})$/iu;
/** Words that open sentences, and do not go on with a name such as "U.S. Treasury". */
const OPENER =
  /^["“]?(?:The|This|These|Those|That|There|They|Their|We|Our|Its?|He|She|An?|In|On|At|As|If|For|From|With|Under|During|Although|However|Because|While|When|Since|After|Each|Any|All|Such|See|Also|Accordingly|Additionally|Further|Mrs?\.|Ms\.|Dr\.),?$/;
const LIST_NUMBER = /^(?:(?:item|note|section)\s)?\(?(?:[\d.]{1,5}[a-z]?|[a-z]|[ivx]{2,4})$/i;
const LONGEST_LIST_NUMBER = 16;

/** Whether a full stop after `before`, the sentence so far, ends it. */
function stopsSentence(before: string, nextWord: string): boolean {
  if (before.length <= LONGEST_LIST_NUMBER && LIST_NUMBER.test(before.trim())) return false;
  const word = LAST_WORD.exec(before.slice(-LONGEST_ABBREVIATION))?.[0] ?? "";
  if (NEVER_LAST.test(word)) return false;
  if (BEFORE_NUMBER.test(word) && /\d/.test(nextWord)) return false;
  // The K of "10-K" is no initial.
  const isAbbreviation = SOMETIMES_LAST.test(word) && !/\d-\p{L}$/u.test(before.slice(-3));
  return !isAbbreviation || OPENER.test(nextWord);
}

export function* sentenceRanges(paragraph: string): Generator<TextRange> {
  let from = 0;
  for (const { index, 0: mark, 1: nextWord = "" } of paragraph.matchAll(POSSIBLE_END)) {
    if (mark === "." && !stopsSentence(paragraph.slice(from, index), nextWord)) continue;
    if (mark.startsWith(".)") && /^[("“]/.test(nextWord)) continue;
    yield [from, index + mark.length];
    from = paragraph.indexOf(nextWord, index + mark.length);
  }
  yield [from, paragraph.length];
}

/** The sentences in order, headings and the entries of lists included. Tables of numbers are left out. */
export function sentencesOf(prose: Prose): Sentence[] {
  const sentences: Sentence[] = [];
  for (const [start, end] of prose.paragraphs()) {
    const paragraph = prose.text.slice(start, end);
    for (const [from, to] of sentenceRanges(paragraph)) {
      const text = paragraph.slice(from, to);
      if (/\p{L}/u.test(text)) sentences.push({ text, span: prose.spanOf(start + from, start + to) });
    }
  }
  return sentences;
}
