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

/** The blocks within an Item's spans, without furniture. A block that a span only partly covers is cut to fit. */
export function itemBlocks({ source, parts }: Document, spans: readonly Span[]): Block[] {
  return spans.flatMap((span) =>
    parts
      .filter((part) => overlaps(part.span, span))
      .flatMap((part) => part.blocks.filter((block) => !block.furniture && overlaps(block.span, span)))
      .flatMap((block): Block | Block[] => {
        if (block.kind === "grid") return clipGrid(source, block, span) ?? [];
        const passage = clipPassage(source, block, span);
        return passage === block ? block : passage ? paragraphOf(passage, block.page) : [];
      }),
  );
}
