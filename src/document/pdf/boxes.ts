import type { Box, Document, Span } from "../types.js";
import { union } from "./geometry.js";

export interface Place {
  /** From 1, counting the pages of the file, whatever number is printed on them. */
  page: number;
  box: Box;
}

const NUMBERS_PER_WORD = 6;

/** Where a span is printed: one box around its words on each page. Empty unless the file is a PDF or an image. */
export function boxesOf({ layout = [] }: Document, [from, to]: Span): Place[] {
  return layout.flatMap(({ number, span, words }) => {
    if (span[1] <= from || span[0] >= to) return [];
    let box: Box | undefined;
    for (let at = 0; (words[at] ?? Infinity) < to; at += NUMBERS_PER_WORD) {
      if ((words[at + 1] as number) <= from) continue;
      const word = [...words.subarray(at + 2, at + NUMBERS_PER_WORD)] as Box;
      box = box ? union(box, word) : word;
    }
    return box ? { page: number, box } : [];
  });
}
