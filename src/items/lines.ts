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
  /** Left out of an Item's text although it is not furniture: a rule, or a heading or note that each page repeats. */
  noise: boolean;
}

/** The lines `[from, to)`. */
export type Range = [from: number, to: number];

const POSSIBLE_HEADING = /(?:items?\s*(?:no\b|\d)|part\s+[iv1-4]{1,3}\b|signatures?\s*(?:\n|$))/iy;
const DECORATION = /^(?:[_=*\s-]{5,}|table of contents)$/i;
const SCALE_NOTE = /\b(?:thousands|millions|billions)\b/i;
const NOTE_LENGTH = 160;

const NAVIGATION = /^(?:(?:back|return|go) to (?:the )?(?:table of )?(?:contents|top|index)|table of contents)$/i;

/** A link beside a heading. */
function isNavigation({ runs, text }: Passage): boolean {
  return runs[0]?.style.link === true && NAVIGATION.test(text);
}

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

/** Whether a run starts a line, follows a link that opens the paragraph, or starts in bold after a sentence. */
function isSetOff({ text, runs }: Paragraph, index: number): boolean {
  const [before, run] = [runs[index - 1], runs[index]];
  if (!before || !run) return false;
  if (index === 1 && before.style.link && !run.style.link) return true;
  return (
    text[run.at - 1] === "\n" || (run.style.bold && !before.style.bold && text.slice(run.at - 2, run.at).includes("."))
  );
}

/** Cuts a paragraph before each run that may be a heading. */
function cutAtHeadings(paragraph: Paragraph): Passage[] {
  const { text, runs, indent, align } = paragraph;
  const cuts = [0];
  runs.forEach(({ at }, index) => {
    POSSIBLE_HEADING.lastIndex = at;
    if (isSetOff(paragraph, index) && POSSIBLE_HEADING.test(text)) cuts.push(index);
  });
  if (cuts.length === 1) return [paragraph];
  return cuts.map((cut, index) => {
    const next = cuts[index + 1] ?? runs.length;
    const from = runs[cut]?.at ?? 0;
    const own = runs.slice(cut, next).map((run) => ({ ...run, at: run.at - from }));
    const span: Span = [own[0]?.start ?? 0, own.at(-1)?.end ?? 0];
    return { text: text.slice(from, runs[next]?.at).trimEnd(), span, runs: own, indent, align };
  });
}

/** A scale note in a running header or footer is never furniture, since tables need it, but it is not an Item's text. */
function markNoise(lines: readonly Line[]): void {
  const lastPages = new Map<string, number>();
  lines.forEach((line, at) => {
    const { block, text } = line;
    if (block.kind === "grid" || text.length > NOTE_LENGTH) return;
    line.noise = DECORATION.test(text);
    if (!(isAtPageEdge(lines, at, -1) || isAtPageEdge(lines, at, 1)) || !SCALE_NOTE.test(text)) return;
    line.noise = lastPages.get(text) === block.page - 1;
    lastPages.set(text, block.page);
  });
}

/** Whether a line is the first of its page's own text or, if `step` is 1, the last. */
export function isAtPageEdge(lines: readonly Line[], at: number, step: 1 | -1): boolean {
  const beside = lines[at + step]?.block;
  return !beside || beside.furniture || beside.page !== lines[at]?.block.page;
}

export function linesOf(blocks: readonly Block[]): Line[] {
  const lines: Line[] = [];
  blocks.forEach((block, position) => {
    if (block.kind === "paragraph") {
      for (const passage of cutAtHeadings(block)) {
        lines.push({ text: passage.text, span: passage.span, passages: [passage], block, position, noise: false });
      }
      return;
    }
    for (const row of block.rows) {
      const cells = row.some(isNavigation) ? row.filter((cell) => !isNavigation(cell)) : row;
      const [first, last] = [cells[0], cells[cells.length - 1]];
      if (!first || !last) continue;
      const span: Span = [first.span[0], last.span[1]];
      lines.push({ text: rowText(cells), span, passages: cells, block, position, noise: false });
    }
  });
  markNoise(lines);
  return lines;
}

export const isText = (line: Line): boolean => !line.block.furniture && !line.noise;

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
