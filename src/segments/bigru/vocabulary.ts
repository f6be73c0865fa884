import { groupBy } from "../../collections.js";
import { countTerms } from "../../learn/tf-idf.js";
import { wordsOf } from "../lexicon/words.js";

/** SPot's unit: the labels down to a row or a column, such as `["Net sales", "Products"]`. */
export type HeaderPath = readonly string[];

export interface LabelledPath {
  company: string;
  path: HeaderPath;
  /** Whether any of its labels names a segment. */
  isSegment: boolean;
}

export const UNKNOWN_WORD = "<UNK>";
export const SEQUENCE_LENGTH = 25;
/** Between a path's labels. */
const STEP = ">";

function tokensOf(path: HeaderPath): string[] {
  return path.flatMap((label, depth) => (depth > 0 ? [STEP, ...wordsOf(label)] : wordsOf(label)));
}

/**
 * SPot keeps the words of the headers that are not segments (§3.2), which is `leastCompanies` 1. Then only segments hold
 * `<UNK>` in training, and any new word reads as one. A higher count masks the rare words of both classes.
 */
export function buildVocabulary(examples: readonly LabelledPath[], leastCompanies: number): string[] {
  const others = examples.filter(({ isSegment }) => !isSegment);
  const counts = new Map<string, number>();
  for (const own of groupBy(others, ({ company }) => company).values())
    countTerms(new Set(own.flatMap(({ path }) => tokensOf(path))), counts);
  return [UNKNOWN_WORD, ...Array.from(counts).flatMap(([word, count]) => (count >= leastCompanies ? word : []))];
}

/** Gives a path's words as positions in the vocabulary. A long path keeps its end, where its own label is. */
export function masker(vocabulary: readonly string[]): (path: HeaderPath) => Int32Array {
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  return (path) => {
    const words = tokensOf(path).slice(-SEQUENCE_LENGTH);
    return Int32Array.from(words.length > 0 ? words : [UNKNOWN_WORD], (word) => ids.get(word) ?? 0);
  };
}
