import { share } from "../../collections.js";
import { isNumber } from "../text/chunks.js";
import { extentOf } from "./geometry.js";
import { type Line, linesOf, type Phrase, tokensIn } from "./lines.js";
import type { Rule } from "./types.js";

const FEWEST_LINES = 4;
const PROSE_WORDS = 4;
/** In points. */
const NARROWEST_GUTTER = 8;
/** Three columns with a sidebar, between headings that run across them. */
const DEEPEST = 8;

interface Gutter {
  x: number;
  /** The lines `[from, to)` that it parts. */
  from: number;
  to: number;
}

/** One side of a gutter, line by line. */
type Side = Phrase[][];

const wordsIn = (phrases: readonly Phrase[]): number =>
  phrases.reduce((count, { text }) => count + (text.match(/\p{L}{2,}/gu)?.length ?? 0), 0);

/** Its lines fill their width, and run on from one to the next. */
function isProse(side: Side): boolean {
  const { left, right } = extentOf(side.flat());
  const isFull = (phrases: Phrase[]): boolean =>
    wordsIn(phrases) >= PROSE_WORDS && phrases.length <= 2 && extentOf(phrases).right > right - (right - left) / 4;
  return share(side, isFull) >= 0.5 && share(side, ([first]) => /^\p{Ll}/u.test(first?.text ?? "")) >= 0.25;
}

/** Columns are two flows of prose, or prose beside lines that keep no step with it. A table's cells share their rows. */
function partsColumns(lines: readonly Line[], x: number): boolean {
  const sideOf = (test: (phrase: Phrase) => boolean): Side =>
    lines.map(({ phrases }) => phrases.filter(test)).filter((phrases) => phrases.length > 0);
  const [left, right] = [sideOf((phrase) => phrase.left < x), sideOf((phrase) => phrase.left >= x)];
  const fewer = Math.min(left.length, right.length);
  if (fewer < FEWEST_LINES || share(right, (phrases) => phrases.some(isNumber)) > 0.3) return false;
  if (share(left, (phrases) => phrases.some(isNumber)) > 0.3) return false;
  // The right side may be several columns itself.
  const nearest = right.map((phrases) => phrases.slice(0, 1)).filter(([first]) => (first?.left ?? 0) < x + 40);
  const prose = [left, nearest].filter(isProse).length;
  const inStep = (left.length + right.length - lines.length) / fewer;
  return prose === 2 || (prose === 1 && inStep < 0.7);
}

/** The tallest, trying each place at which several phrases begin. */
function findGutter(lines: readonly Line[]): Gutter | undefined {
  const starts = new Map<number, number>();
  for (const { left } of lines.flatMap(({ phrases }) => phrases))
    starts.set(Math.floor(left), (starts.get(Math.floor(left)) ?? 0) + 1);
  let best: Gutter | undefined;
  for (const [start, count] of [...starts].sort(([a], [b]) => a - b)) {
    if (count < FEWEST_LINES - 1) continue;
    const x = start - 1;
    const crosses = ({ left, right }: Phrase): boolean => left < x && right > start - NARROWEST_GUTTER;
    let from = 0;
    for (let to = 0; to <= lines.length; to++) {
      if (lines[to] && !lines[to]?.phrases.some(crosses)) continue;
      const gutter = withoutMargins(lines, { x, from, to });
      const isTaller = gutter.to - gutter.from > (best ? best.to - best.from : FEWEST_LINES - 1);
      if (isTaller && partsColumns(lines.slice(gutter.from, gutter.to), x)) best = gutter;
      from = to + 1;
    }
  }
  return best;
}

/** A running header or footer is no part of the column that it happens to stand over or under. */
function withoutMargins(lines: readonly Line[], { x, from, to }: Gutter): Gutter {
  const isSetOff = (index: number): boolean => {
    const [above, below] = [lines[index - 1], lines[index]];
    return !!above && !!below && below.baseline - above.baseline > 2 * Math.max(above.size, below.size);
  };
  return { x, from: from === 0 && isSetOff(1) ? 1 : from, to: to === lines.length && isSetOff(to - 1) ? to - 1 : to };
}

/** A page's lines as regions of one column each, in reading order. */
export function regionsOf(lines: Line[], rules: readonly Rule[], depth = 0): Line[][] {
  const gutter = depth < DEEPEST ? findGutter(lines) : undefined;
  if (!gutter) return lines.length > 0 ? [lines] : [];
  const { x, from, to } = gutter;
  const tokens = lines.slice(from, to).flatMap(tokensIn);
  const sides = [tokens.filter(({ left }) => left < x), tokens.filter(({ left }) => left >= x)];
  const parts = [lines.slice(0, from), ...sides.map((side) => linesOf(side, rules)), lines.slice(to)];
  return parts.flatMap((part) => regionsOf(part, rules, depth + 1));
}
