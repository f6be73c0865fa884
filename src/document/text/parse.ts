import { paragraphOf } from "../passage.js";
import type { Block, Span } from "../types.js";
import { cellsOf, findTables } from "./fixed-width.js";
import { isRule, type Line, passageOf, readLines } from "./lines.js";

/** Cuts lines into groups at each one that `isBreak`, which opens the next group. */
function splitAt(lines: readonly Line[], isBreak: (line: Line) => boolean): Line[][] {
  const groups: Line[][] = [[]];
  for (const line of lines) {
    if (isBreak(line)) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups;
}

function addParagraphs(lines: readonly Line[], page: number, blocks: Block[]): void {
  const isGap = (line: Line): boolean => line.chunks.length === 0 || isRule(line);
  for (const group of splitAt(lines, isGap)) {
    const passage = passageOf(group.filter((line) => !isGap(line)).map((line) => line.chunks));
    if (passage) blocks.push(paragraphOf(passage, page));
  }
}

function addGrid(lines: readonly Line[], page: number, blocks: Block[]): void {
  const rows = cellsOf(lines);
  const cells = rows.flat();
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last) return;
  blocks.push({ kind: "grid", rows, span: [first.span[0], last.span[1]], page, furniture: false, fixedWidth: true });
}

/** The blocks of the plain text at `span`. */
export function parseText(source: string, span: Span): Block[] {
  const blocks: Block[] = [];
  splitAt(readLines(source, span), (line) => line.mark === "page").forEach((lines, page) => {
    let done = 0;
    for (const [first, last] of findTables(lines)) {
      addParagraphs(lines.slice(done, first), page, blocks);
      addGrid(lines.slice(first, last), page, blocks);
      done = last;
    }
    addParagraphs(lines.slice(done), page, blocks);
  });
  return blocks;
}
