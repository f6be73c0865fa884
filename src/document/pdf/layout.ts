import { regionsOf } from "./columns.js";
import { type CellDraft, gridOf } from "./grids.js";
import { type Line, linesOf } from "./lines.js";
import { type Draft, measureOf, paragraphsOf } from "./paragraphs.js";
import { tableRanges } from "./table-ranges.js";
import type { Print, Rule } from "./types.js";

/** A paragraph, or the rows of a table. */
export type BlockDraft = Draft | CellDraft[][];

function blocksOf(lines: readonly Line[], rules: readonly Rule[]): BlockDraft[] {
  const measure = measureOf(lines);
  const blocks: BlockDraft[] = [];
  let done = 0;
  for (const [from, to] of tableRanges(lines, measure)) {
    blocks.push(...paragraphsOf(lines.slice(done, from), measure));
    blocks.push(gridOf(lines.slice(from, to), rules, measure.left));
    done = to;
  }
  return [...blocks, ...paragraphsOf(lines.slice(done), measure)];
}

/** What is printed on a page, as blocks in reading order. */
export function layOut(prints: readonly Print[]): BlockDraft[] {
  return prints.flatMap(({ tokens, rules }) =>
    regionsOf(linesOf(tokens, rules), rules).flatMap((region) => blocksOf(region, rules)),
  );
}
