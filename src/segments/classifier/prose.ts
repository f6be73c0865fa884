import { paragraphsOf } from "../../document/passage.js";
import type { Document } from "../../document/types.js";
import { countTerms } from "../../learn/tf-idf.js";
import { nameKey, nameWords, wordsOf } from "../lexicon/words.js";

/** What a filing's text says about the names in its tables, by their keys. */
export interface Prose {
  /** How often the text says "<name> segment". */
  calledSegment: Map<string, number>;
  /** How many sentences hold both the name and the word "segment". */
  nearSegment: Map<string, number>;
  /** How often the text says "<name> revenue" or "<name> sales". */
  withRevenue: Map<string, number>;
  /** Names that stand alone on a line, as headings do. */
  headings: Set<string>;
}

const LONGEST_NAME = 6;
const LONGEST_HEADING = 80;
const SEGMENT_WORD = /^(?:segments?|divisions?)$/;
const SEGMENT_QUALIFIER = /^(?:reportable|operating|business|reporting)$/;
const REVENUE_WORD = /^(?:revenues?|sales)$/;
const REVENUE_QUALIFIER = /^(?:net|segment|total)$/;

/** The known names that end just before a marker word, with or without one qualifier between. */
function* namesBefore(words: string[], marker: RegExp, qualifier: RegExp, known: Set<string>): Generator<string> {
  for (const [index, word] of words.entries()) {
    if (!marker.test(word)) continue;
    const end = qualifier.test(words[index - 1] ?? "") ? index - 1 : index;
    const before = nameWords(words.slice(Math.max(0, end - LONGEST_NAME), end).join(" "));
    yield* before.map((_, start) => before.slice(start).join(" ")).filter((key) => known.has(key));
  }
}

/** The known names that a text mentions. */
function namesIn(text: string, known: Set<string>): Set<string> {
  const words = nameWords(text);
  const found = new Set<string>();
  for (let start = 0; start < words.length; start++) {
    let key = "";
    for (const word of words.slice(start, start + LONGEST_NAME)) {
      key = key === "" ? word : `${key} ${word}`;
      if (known.has(key)) found.add(key);
    }
  }
  return found;
}

export function readProse(document: Document, known: Set<string>): Prose {
  const prose: Prose = {
    calledSegment: new Map(),
    nearSegment: new Map(),
    withRevenue: new Map(),
    headings: new Set(),
  };
  for (const block of paragraphsOf(document)) {
    if (block.furniture) continue;
    if (block.text.length <= LONGEST_HEADING) prose.headings.add(nameKey(block.text));
    if (!/segment|division|revenue|sales/i.test(block.text)) continue;
    const words = wordsOf(block.text);
    countTerms(namesBefore(words, SEGMENT_WORD, SEGMENT_QUALIFIER, known), prose.calledSegment);
    countTerms(namesBefore(words, REVENUE_WORD, REVENUE_QUALIFIER, known), prose.withRevenue);
    for (const sentence of block.text.split(/(?<=[a-z)]\.)\s/)) {
      if (/segments/i.test(sentence)) countTerms(namesIn(sentence, known), prose.nearSegment);
    }
  }
  return prose;
}
