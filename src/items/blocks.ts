import { paragraphOf, sourceSpan } from "../document/passage.js";
import type { Block, Document, Grid, Passage, Span } from "../document/types.js";
import { slicePassage } from "./lines.js";

const overlaps = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];

/** The offset of the first visible character that starts at or after a source position. */
function offsetAt(source: string, passage: Passage, position: number): number {
  const visible = (offset: number): number => (/\s/.test(passage.text.charAt(offset)) ? offset + 1 : offset);
  let [low, high] = [0, passage.text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const offset = visible(middle);
    if (sourceSpan(source, passage, offset, offset + 1)[0] < position) low = middle + 1;
    else high = middle;
  }
  return visible(low);
}

function clipPassage(source: string, passage: Passage, span: Span): Passage | null {
  if (!overlaps(passage.span, span)) return null;
  if (span[0] <= passage.span[0] && passage.span[1] <= span[1]) return passage;
  const from = offsetAt(source, passage, span[0]);
  const to = passage.text.slice(0, offsetAt(source, passage, span[1])).trimEnd().length;
  return from < to ? slicePassage(source, passage, from, to) : null;
}

function clipGrid(source: string, grid: Grid, span: Span): Grid | null {
  const rows = grid.rows.map((row) =>
    row.flatMap((cell) => {
      const passage = clipPassage(source, cell, span);
      return passage === cell ? cell : passage ? { ...cell, ...passage } : [];
    }),
  );
  if (rows.every((row, index) => row.length === grid.rows[index]?.length && row[0] === grid.rows[index]?.[0]))
    return grid;
  const isFilled = (row: readonly Passage[]): boolean => row.length > 0;
  const kept = rows.slice(rows.findIndex(isFilled), rows.findLastIndex(isFilled) + 1);
  const clipped: Span = [Math.max(span[0], grid.span[0]), Math.min(span[1], grid.span[1])];
  return kept.length > 0 ? { ...grid, rows: kept, span: clipped } : null;
}

function clipBlock(source: string, block: Block, span: Span): Block | null {
  if (block.kind === "grid") return clipGrid(source, block, span);
  const passage = clipPassage(source, block, span);
  return passage === block ? block : passage && paragraphOf(passage, block.page);
}

/** The blocks within an Item's spans, in source order and without furniture. One that a span partly covers is cut to fit. */
export function itemBlocks({ source, parts }: Document, spans: readonly Span[]): Block[] {
  const ordered = spans.toSorted((a, b) => a[0] - b[0]);
  const blocks: Block[] = [];
  let first = 0;
  for (const block of parts.flatMap((part) => part.blocks).sort((a, b) => a.span[0] - b.span[0])) {
    while ((ordered[first]?.[1] ?? Number.POSITIVE_INFINITY) <= block.span[0]) first++;
    for (let next = first, span = ordered[next]; span && overlaps(span, block.span); span = ordered[++next]) {
      const clipped = block.furniture ? null : clipBlock(source, block, span);
      if (clipped) blocks.push(clipped);
    }
  }
  return blocks;
}
