import { isBareFolio } from "../page-numbers.js";
import { paragraphOf, passagesOf } from "../passage.js";
import type { Reading } from "../reading.js";
import type { Block, Span } from "../types.js";
import { findTables } from "./fixed-width.js";
import { cellsOf } from "./fixed-width-cells.js";
import { isRule, type Line, passageOf, readLines } from "./lines.js";

const SENTENCE_END = /[.:]["')]?$/;
/** A page number is centred or set to the right. */
const PAGE_NUMBER_COLUMN = 25;
/** Lines take far more memory than the blocks made of them, so only about this many are held at once. */
const BATCH_LINES = 20_000;

/** Cuts lines into groups at each one that `isBreak`, which opens the next group. */
function splitAt(lines: readonly Line[], isBreak: (line: Line, index: number) => boolean): Line[][] {
  const groups: Line[][] = [[]];
  for (const [index, line] of lines.entries()) {
    if (isBreak(line, index)) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups;
}

const columnOf = (line: Line | undefined): number | undefined => line?.chunks[0]?.column;

/** Some filers part their paragraphs only by indenting the first line. */
function opensParagraph(lines: readonly Line[], index: number): boolean {
  const [margin, column] = [columnOf(lines[index - 1]), columnOf(lines[index])];
  if (margin === undefined || column === undefined || column <= margin) return false;
  return (
    columnOf(lines[index + 1]) === margin && SENTENCE_END.test(lines[index - 1]?.chunks.at(-1)?.text.slice(-3) ?? "")
  );
}

/** A page's number can follow its last line with no blank line between, or stand inside its table. */
function isPageNumber(line: Line | undefined): boolean {
  const [first, second] = line?.chunks ?? [];
  return first !== undefined && !second && first.column >= PAGE_NUMBER_COLUMN && isBareFolio(first.text);
}

function addParagraphs(lines: readonly Line[], page: number, blocks: Block[]): void {
  const isGap = (line: Line): boolean => line.chunks.length === 0 || isRule(line);
  const isBreak = (line: Line, index: number): boolean => isGap(line) || opensParagraph(lines, index);
  for (const group of splitAt(lines, isBreak)) {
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

/** Each page's lines. A very long page comes in several batches, cut at a blank line if there is one. */
function* batchesOf(lines: Iterable<Line>): Generator<{ lines: Line[]; page: number }> {
  let batch = { lines: [] as Line[], page: 0 };
  for (const line of lines) {
    const isFull = batch.lines.length >= (line.chunks.length === 0 ? BATCH_LINES : 2 * BATCH_LINES);
    if (line.mark === "page" || isFull) {
      yield batch;
      batch = { lines: [], page: batch.page + Number(line.mark === "page") };
    }
    batch.lines.push(line);
  }
  yield batch;
}

function blocksOf(pageLines: readonly Line[], page: number): Block[] {
  const blocks: Block[] = [];
  const last = pageLines.findLastIndex((line) => line.chunks.length > 0);
  const footer = isPageNumber(pageLines[last]) ? last : pageLines.length;
  // The tags that close a table can follow the number.
  const lines = pageLines.map((line, index) => (index === footer ? { ...line, chunks: [] } : line));
  let done = 0;
  for (const [first, end] of findTables(lines)) {
    addParagraphs(lines.slice(done, first), page, blocks);
    addGrid(lines.slice(first, end), page, blocks);
    done = end;
  }
  addParagraphs(lines.slice(done), page, blocks);
  addParagraphs(pageLines.slice(footer, footer + 1), page, blocks);
  return blocks;
}

/** The blocks of the plain text at `span`. */
export function parseText(source: string, span: Span, reading: Reading): Block[] {
  const blocks: Block[] = [];
  for (const { lines, page } of batchesOf(readLines(source, span))) {
    for (const block of blocksOf(lines, page)) {
      reading.countPassages(passagesOf(block).length);
      blocks.push(block);
    }
  }
  return blocks;
}
