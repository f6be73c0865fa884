import type { Cell } from "../types.js";
import { endOf, isNumber, isYear, splitAtGaps, splitDates, splitLeaders, splitNumbers } from "./chunks.js";
import { type Chunk, isRule, type Line, passageOf } from "./lines.js";

/** Character positions, as `[from, to)`. */
type Reach = [from: number, to: number];

function strokesOf({ chunks }: Line): Reach[] {
  return chunks.flatMap(({ text, column }) =>
    Array.from(
      text.matchAll(/\S+/g),
      ({ 0: stroke, index }): Reach => [column + index, column + index + stroke.length],
    ),
  );
}

/** The positions just before and after each stroke but the outermost two. */
function gapsBetween(strokes: readonly Reach[]): Set<number> {
  return new Set(strokes.flatMap(([from, to]) => [from - 1, to]).slice(1, -1));
}

/** A heading with an underline of its own reaches as far as that does. A rule across the labels is not its own. */
function reachesOf(chunks: readonly Chunk[], strokes: readonly Reach[], leftEdge: number): Reach[] {
  let at = 0;
  return chunks.map((chunk, index) => {
    const [from, to] = [chunk.column, endOf(chunk)];
    while ((strokes[at]?.[1] ?? Infinity) <= from) at++;
    const stroke = strokes[at];
    if (!stroke || stroke[0] >= to || stroke[0] <= leftEdge) return [from, to];
    const [before, after] = [chunks[index - 1], chunks[index + 1]];
    const shared = (before && endOf(before) > stroke[0]) || (after && after.column < stroke[1]);
    return shared ? [from, to] : [Math.min(from, stroke[0]), Math.max(to, stroke[1])];
  });
}

const isAmount = (chunk: Chunk, index: number): boolean => index > 0 && isNumber(chunk) && !isYear(chunk);

/** A fixed-width table's cells, with each character position as a column. */
export function cellsOf(lines: readonly Line[]): Cell[][] {
  const pieces = lines.map((line) => (isRule(line) ? null : line.chunks.flatMap(splitLeaders)));
  const columnEnds = new Set(pieces.flatMap((chunks) => chunks?.filter(isAmount).map(endOf) ?? []));
  const leftEdge = pieces.reduce((edge, chunks) => Math.min(edge, chunks?.[0]?.column ?? Infinity), Infinity);
  const rows: Cell[][] = [];
  pieces.forEach((unsplit, index) => {
    if (!unsplit || (unsplit.length === 0 && lines[index]?.mark)) return;
    let chunks = unsplit.flatMap((chunk) => splitNumbers(chunk, columnEnds));
    const below = lines[index + 1];
    const isHeading = !chunks.some(isAmount) && !chunks.every((chunk) => isNumber(chunk) && !isYear(chunk));
    const strokes = isHeading && below && isRule(below) ? strokesOf(below) : [];
    const gaps = gapsBetween(strokes);
    if (isHeading) chunks = chunks.flatMap((chunk) => splitAtGaps(chunk, gaps)).flatMap(splitDates);
    const reaches = reachesOf(chunks, strokes, leftEdge);
    rows.push(
      chunks.flatMap((chunk, position) => {
        const passage = passageOf([[chunk]]);
        const [from, to] = reaches[position] as Reach;
        if (!passage) return [];
        const { text, span, runs, indent, align } = passage;
        return { text, span, runs, indent, align, column: from, colspan: to - from, rowspan: 1 };
      }),
    );
  });
  return rows;
}
