import { amountsIn } from "./figures.js";
import { extentOf, overlap } from "./geometry.js";
import { headingRows, type Placed, slotsOf } from "./headings.js";
import { groupLines, type Line, type Phrase, phraseOf } from "./lines.js";
import { type Draft, pitchOf, runOn } from "./paragraphs.js";
import type { Rule } from "./types.js";

export interface CellDraft extends Draft {
  column: number;
  colspan: number;
}

/** Points to a grid column. As in fixed-width text, a cell's columns only say where it stands. */
const COLUMN_WIDTH = 3;
/** In ems. Lines further apart than this have a blank line between them. */
export const BLANK_PITCH = 1.9;
/** In ems. Lines closer than this overlap, so they are cells of one row, centred on different numbers of lines. */
export const OVERLAPPING_PITCH = 0.8;
const MOST_HEADING_LINES = 16;
/** What a row holds in place of a figure. */
const STAND_IN = /^n\/?[am]$|[$€£] ?\d|\d ?%/i;

export const columnAt = (x: number): number => Math.round(x / COLUMN_WIDTH);
const hasAmounts = (line: Line): boolean => amountsIn(line).length > 0;

/** One line of lines that overlap, in which phrases that stand over each other are one. */
function mergeLines(lines: readonly Line[]): Line {
  const stacks: Phrase[][] = [];
  for (const phrase of lines.flatMap(({ phrases }) => phrases)) {
    const stack = stacks.find((phrases) => overlap(extentOf(phrases), phrase) > 0);
    if (stack) stack.push(phrase);
    else stacks.push([phrase]);
  }
  const phrases = stacks.map((stack) => phraseOf(runOn(stack.map(({ tokens }) => tokens))));
  return { ...(lines.at(-1) as Line), ...extentOf(lines), phrases: phrases.sort((a, b) => a.left - b.left) };
}

/** A `%` that follows its number at a distance has a cell of its own, so that the digits of a column end together. */
function splitTail(phrase: Phrase): Phrase[] {
  const { tokens, text } = phrase;
  return /^\(?[\d,.]+\)? %$/.test(text) ? [tokens.slice(0, -1), tokens.slice(-1)].map(phraseOf) : [phrase];
}

function bodyRows(lines: readonly Line[]): Placed[][] {
  return lines.flatMap((line, index) => {
    const row = line.phrases.flatMap(splitTail).map((phrase) => ({ phrase, reach: phrase }));
    const above = lines[index - 1];
    return above && pitchOf(above, line) > BLANK_PITCH ? [[], row] : [row];
  });
}

function cellsOf(row: readonly Placed[], origin: number): CellDraft[] {
  let end = 0;
  return row.map(({ phrase: { tokens, left }, reach }) => {
    const column = Math.max(end, columnAt(reach.left - origin));
    end = Math.max(column + 1, columnAt(reach.right - origin));
    return { tokens, indent: Math.round(left - origin), align: "left", column, colspan: end - column };
  });
}

/** A table's rows, with an empty one for each blank line. `margin` is the left edge of the text around it. */
export function gridOf(printed: readonly Line[], rules: readonly Rule[], margin: number): CellDraft[][] {
  const lines = groupLines(printed, (above, line) => pitchOf(above, line) < OVERLAPPING_PITCH).flatMap((group) =>
    group.length > 1 && group.filter(hasAmounts).length === 1 ? mergeLines(group) : group,
  );
  const isBody = (line: Line): boolean =>
    hasAmounts(line) || line.phrases.slice(1).some(({ text }) => STAND_IN.test(text) && !/000/.test(text));
  const { left: figuresLeft } = extentOf(lines.flatMap(amountsIn));
  const isHeading = (line: Line): boolean =>
    !isBody(line) && line.phrases.some(({ left, right }) => right > figuresLeft && left > (margin + figuresLeft) / 2);
  // Each band is headings, if it has any, and the rows that they head.
  const bands = groupLines(lines, (above, line) => !isHeading(line) || isHeading(above));
  const rows = bands.flatMap((band, index) => {
    const count = band.findLastIndex(isHeading) + 1;
    if (count > MOST_HEADING_LINES) return bodyRows(band);
    const body = band.slice(count);
    const slots = slotsOf(body.some(hasAmounts) ? body : bands.slice(index).flat());
    return [...headingRows(band.slice(0, count), slots, rules), ...bodyRows(body)];
  });
  return rows.map((row) => cellsOf(row, margin));
}
