import { joinPassages, sourceSpan } from "../document/passage.js";
import type { Block, Paragraph, Passage, Span } from "../document/types.js";

/** The unit in which Items begin and end: a table's row, a paragraph, or a paragraph's lines from a possible heading on. */
export interface Line {
  text: string;
  span: Span;
  /** The cells of a row, or else one passage. */
  passages: readonly Passage[];
  block: Block;
  /** The block's position in its part. */
  position: number;
  /** A heading or note that only repeats an earlier one at the top of a page, and is not marked as furniture. */
  repeated: boolean;
}

/** The lines `[from, to)`. */
export type Range = [from: number, to: number];

const POSSIBLE_HEADING = /(?:items?\s*(?:no\b|\d)|part\s+[iv1-4]{1,3}\b|signatures?\s*(?:\n|$))/iy;
const HEADER_LENGTH = 160;
const HEADER_DEPTH = 3;

/** One row as one line, with currency signs and closing marks back beside their numbers. */
function rowText(cells: readonly Passage[]): string {
  let text = "";
  let opens = true;
  for (const { text: cell } of cells) {
    const isShort = cell.length <= 3;
    text += opens || (isShort && /^[)%]+$/.test(cell)) ? cell : `  ${cell}`;
    opens = isShort && /^[$€£¥(]+$/.test(cell);
  }
  return text.includes("\n") ? text.replaceAll("\n", " ") : text;
}

/** Cuts a paragraph before each line that may be a heading. A line always starts a run. */
function cutAtHeadings(paragraph: Paragraph): Passage[] {
  const { text, runs, indent, align } = paragraph;
  if (!text.includes("\n")) return [paragraph];
  const cuts = [0];
  runs.forEach(({ at }, index) => {
    POSSIBLE_HEADING.lastIndex = at;
    if (text[at - 1] === "\n" && POSSIBLE_HEADING.test(text)) cuts.push(index);
  });
  if (cuts.length === 1) return [paragraph];
  return cuts.map((cut, index) => {
    const next = cuts[index + 1] ?? runs.length;
    const from = runs[cut]?.at ?? 0;
    const own = runs.slice(cut, next).map((run) => ({ ...run, at: run.at - from }));
    const span: Span = [own[0]?.start ?? 0, own.at(-1)?.end ?? 0];
    return { text: text.slice(from, (runs[next]?.at ?? text.length + 1) - 1), span, runs: own, indent, align };
  });
}

/** A scale note in a running header is never furniture, since tables need it, but in an Item's text it is noise. */
function markRepeats(lines: readonly Line[]): void {
  let previous = new Set<string>();
  let current = new Set<string>();
  let page = -1;
  let atTop = false;
  for (const line of lines) {
    const { block, text } = line;
    if (block.page !== page) [previous, current, page, atTop] = [current, new Set(), block.page, true];
    if (!atTop || block.furniture) continue;
    atTop = block.kind === "paragraph" && text.length <= HEADER_LENGTH && current.size < HEADER_DEPTH;
    if (!atTop) continue;
    line.repeated = current.size === 0 && previous.has(text) && /^\(.*\)$/s.test(text);
    current.add(text);
  }
}

export function linesOf(blocks: readonly Block[]): Line[] {
  const lines: Line[] = [];
  blocks.forEach((block, position) => {
    if (block.kind === "paragraph") {
      for (const passage of cutAtHeadings(block)) {
        lines.push({ text: passage.text, span: passage.span, passages: [passage], block, position, repeated: false });
      }
      return;
    }
    for (const cells of block.rows) {
      const [first, last] = [cells[0], cells[cells.length - 1]];
      if (!first || !last) continue;
      const span: Span = [first.span[0], last.span[1]];
      lines.push({ text: rowText(cells), span, passages: cells, block, position, repeated: false });
    }
  });
  markRepeats(lines);
  return lines;
}

export function passageOfLine(line: Line): Passage {
  return joinPassages(line.passages, " ");
}

/** The part of a passage that is `text.slice(from, to)`, which must begin and end on visible characters. */
export function slicePassage(source: string, passage: Passage, from: number, to: number): Passage {
  const span = sourceSpan(source, passage, from, to);
  const runs = passage.runs
    .filter((run, index) => run.at < to && (passage.runs[index + 1]?.at ?? to) > from)
    .map(({ at, start, end, style }) => ({
      at: Math.max(0, at - from),
      start: Math.max(start, span[0]),
      end: Math.min(end, span[1]),
      style,
    }));
  return { text: passage.text.slice(from, to), span, runs, indent: passage.indent, align: passage.align };
}

/** The nearest line after `at`, or before it if `step` is -1, that is not furniture. -1 if there is none close by. */
export function neighbour(lines: readonly Line[], at: number, step: 1 | -1): number {
  const reach = 12;
  for (let index = at + step; Math.abs(index - at) <= reach; index += step) {
    if (lines[index]?.block.furniture === false) return index;
  }
  return -1;
}
