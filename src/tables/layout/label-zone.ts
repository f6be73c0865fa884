import type { Extent, Row, Words } from "./entries.js";

/** The grid columns that hold row labels: at the left, or between two blocks of numbers. */
export interface LabelZone extends Extent {
  /** Where the first label of a row ends, at the furthest. Beyond it stand further labels and spacers. */
  labelEnd: number;
  fixedWidth: boolean;
}

/** A column of numbers takes up to three grid columns, with its signs. */
const WIDEST_COLUMN = 3;
/** How many characters short of its numbers a fixed-width heading may end. */
const HEADING_SHORTFALL = 4;

/** `body` is the rows that hold numbers. */
export function findLabelZone(body: readonly Row[], fixedWidth: boolean): LabelZone {
  const sides: { label: Words; before: number; after: number }[] = [];
  let [labelStart, labelEnd] = [Infinity, 0];
  for (const { words, figures } of body) {
    const [label] = words;
    if (!label) continue;
    const before = figures.findLast((figure) => figure.to <= label.from)?.to ?? 0;
    sides.push({ label, before, after: figures.find((figure) => figure.from > label.from)?.outerFrom ?? Infinity });
    labelStart = Math.min(labelStart, label.from);
    labelEnd = Math.max(labelEnd, label.to);
  }
  if (sides.length === 0) return { from: 0, to: 0, labelEnd, fixedWidth };
  const inMiddle = sides.filter(({ before }) => before > 0).length * 2 > sides.length;
  const from = inMiddle
    ? sides.reduce((most, { before }) => (before <= labelStart ? Math.max(most, before) : most), 0)
    : 0;
  const to = sides.reduce((least, { after }) => (after > from ? Math.min(least, after) : least), Infinity);
  return { from, to, labelEnd: Math.min(labelEnd, to), fixedWidth };
}

/** Whether a cell of a row stands over numbers, and not over the labels or across the whole table. */
export function isOverNumbers(zone: LabelZone, { from, to, cell }: Words, row: Row): boolean {
  if (from >= zone.to) return true;
  if (from < zone.from) return to < zone.to;
  if (!zone.fixedWidth)
    return to > zone.to && from > zone.from && (cell.align !== "left" || to - zone.to <= WIDEST_COLUMN);
  // A line alone may be a centred title, so more than half of it must be over the numbers.
  const centredOver = from + to >= 2 * zone.to && from > zone.to / 2;
  return centredOver || (row.words.length > 1 && from >= zone.labelEnd && to + HEADING_SHORTFALL > zone.to);
}
