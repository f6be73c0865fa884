import type { Block } from "../document/types.js";
import type { Line } from "../items/lines.js";
import { endsSentence, lineBreak } from "../items/text.js";

/** `[from, to)` in a prose's text, where a `Span` is in the source. */
export type TextRange = [from: number, to: number];

export interface PlacedLine {
  line: Line;
  range: TextRange;
}

const NUMBER = /^[\s$€£¥(+–—-]*\d[\d\s$€£¥().,%–—-]*$/;
const SHORTEST_SENTENCE = 40;
const LINE = /\S[^\n]*/g;
const COLUMN_GAP = /\t| {2}/;

/** A number in the first cell alone is the mark of a list or a footnote that was laid out as a table. */
function hasFigure(cells: readonly string[]): boolean {
  return cells.slice(1).some((cell) => NUMBER.test(cell));
}

function hasSentence(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.length >= SHORTEST_SENTENCE && endsSentence(cell) && !/(?::|\. ?\.)$/.test(cell));
}

const cellsOf = ({ passages }: Line): string[] => passages.map(({ text }) => text);

/** The lines of a document's text, less the rows, headers and labels of tables of numbers. */
export function documentParagraphs(text: string, placed: readonly PlacedLine[]): TextRange[] {
  const tables = new Set<Block>(placed.filter(({ line }) => hasFigure(cellsOf(line))).map(({ line }) => line.block));
  const rows = placed.filter(({ line }) => tables.has(line.block) && !hasSentence(cellsOf(line)));
  const rowStarts = new Set(rows.map(({ range }) => range[0]));
  return [...text.matchAll(LINE)]
    .filter(({ index }) => !rowStarts.has(index))
    .map(({ index, 0: line }) => [index, index + line.length]);
}

/** The paragraphs of text that may be wrapped, less lines that set numbers in columns. */
export function plainParagraphs(text: string): TextRange[] {
  const ranges: TextRange[] = [];
  let [before, offset] = ["", 0];
  for (const printed of text.split("\n")) {
    const cells = printed.trim().split(COLUMN_GAP);
    const line = hasFigure(cells) && !hasSentence(cells) && !endsSentence(printed.trim()) ? "" : printed.trim();
    const [open, to] = [ranges.at(-1), offset + printed.trimEnd().length];
    if (line && before && open && lineBreak(before, line) !== "\n") open[1] = to;
    else if (line) ranges.push([to - line.length, to]);
    before = line;
    offset += printed.length + 1;
  }
  return ranges;
}
