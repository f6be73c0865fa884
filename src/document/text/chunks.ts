import { MONTH_NAME } from "../dates.js";
import type { Chunk } from "./lines.js";

const NUMBER_WORD =
  "[-+(]{0,2}[$£€]?[-(]?(?:-0-|<[\\d,.]+>|\\d(?:[\\d,]*\\d)?(?:\\.\\d+)?|\\.\\d+|-{1,3})%?\\)?%?(?:\\*{1,3}|\\(\\w\\))?";
/** One number, with a dollar sign or a fraction that is a space away from it. */
const NUMBER = `(?:\\(?[$£€] ?)?(?:\\( )?${NUMBER_WORD}(?: \\d{1,2}/\\d{1,2})?(?: [%)])?`;
const IS_NUMBER = new RegExp(`^${NUMBER}$`);
const LAST_NUMBER = new RegExp(`(?:^| )(${NUMBER}|\\$)$`);
const LONGEST_NUMBER = 32;
const BETWEEN_DATES = new RegExp(` (?<=[a-z.] \\d\\d?,? )(?=${MONTH_NAME}\\.? \\d)`, "gi");
const ENDS_IN_MONTH = new RegExp(`\\b${MONTH_NAME}\\.?$`, "i");
const LEADER = / ?(?:\.{3,}|(?:\. ){2,}\.?|\.\.(?= |$)) ?/g;

export function isNumber({ text }: Pick<Chunk, "text">): boolean {
  return text.length <= LONGEST_NUMBER && IS_NUMBER.test(text);
}

export const endOf = ({ column, text, width }: Omit<Chunk, "span">): number => column + (width ?? text.length);

/** Entities make a chunk's text shorter than its source, so that its letters cannot be placed one by one. */
const isVerbatim = ({ text, span }: Chunk): boolean => span[1] - span[0] === text.length;

function slice({ text, column, span }: Chunk, from: number, to: number): Chunk {
  return { text: text.slice(from, to), column: column + from, span: [span[0] + from, span[0] + to] };
}

/** Cuts a chunk at its dot leaders, and drops them. */
export function splitLeaders(chunk: Chunk): Chunk[] {
  if (!/\.\.|\. \./.test(chunk.text) || !isVerbatim(chunk)) return [chunk];
  const pieces: Chunk[] = [];
  let from = 0;
  for (const { 0: leader, index } of chunk.text.matchAll(LEADER)) {
    pieces.push(slice(chunk, from, index));
    from = index + leader.length;
  }
  pieces.push(slice(chunk, from, chunk.text.length));
  return pieces.filter(({ text }) => text !== "");
}

/**
 * Cuts off the numbers that end a chunk, one space apart. After words, a number is cut off only if it ends where
 * `columnEnds` says that a column does, because labels end in numbers too.
 */
export function splitNumbers(chunk: Chunk, columnEnds: ReadonlySet<number>): Chunk[] {
  if (!chunk.text.includes(" ") || !isVerbatim(chunk)) return [chunk];
  const numbers: Chunk[] = [];
  let end = chunk.text.length;
  while (end > 0) {
    const from = Math.max(0, end - LONGEST_NUMBER);
    const number = LAST_NUMBER.exec(chunk.text.slice(from, end))?.[1];
    if (!number || (from > 0 && number.length === end - from)) break;
    numbers.push(slice(chunk, end - number.length, end));
    end -= number.length + 1;
  }
  numbers.reverse();
  if (end <= 0) return numbers;
  const aligned = (number: Chunk): boolean => number.text === "$" || (columnEnds.has(endOf(number)) && !isYear(number));
  const cut = numbers.slice(numbers.findLastIndex((number) => !aligned(number)) + 1);
  if (!cut[0]) return [chunk];
  const words = slice(chunk, 0, cut[0].column - chunk.column - 1);
  return ENDS_IN_MONTH.test(words.text.slice(-LONGEST_NUMBER)) ? [chunk] : [words, ...cut];
}

export function isYear({ text }: Pick<Chunk, "text">): boolean {
  return /^(?:19|20)\d\d(?:\*+|\(\w\))?$/.test(text);
}

/** Cuts a chunk at each space that stands over one of `gaps`, which are character positions. */
export function splitAtGaps(chunk: Chunk, gaps: ReadonlySet<number>): Chunk[] {
  if (!isVerbatim(chunk)) return [chunk];
  const pieces: Chunk[] = [];
  let from = 0;
  for (let at = chunk.text.indexOf(" "); at >= 0; at = chunk.text.indexOf(" ", at + 1)) {
    if (!gaps.has(chunk.column + at)) continue;
    pieces.push(slice(chunk, from, at));
    from = at + 1;
  }
  return [...pieces, slice(chunk, from, chunk.text.length)];
}

/** Cuts "June 28, January 3," into the two headings that it is. */
export function splitDates(chunk: Chunk): Chunk[] {
  const gaps = Array.from(chunk.text.matchAll(BETWEEN_DATES), ({ index }) => chunk.column + index);
  return gaps.length > 0 ? splitAtGaps(chunk, new Set(gaps)) : [chunk];
}
