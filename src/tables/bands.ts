import type { Grid } from "../document/types.js";
import { type Column, findColumns, nameColumns } from "./columns.js";
import { type Extent, type Figure, type Row, readRow, takeYearLabels, type Words } from "./entries.js";
import { isPeriodLabel } from "./labels.js";

/** A run of rows under one set of column headings. Most tables have one; headings in mid-table start another. */
export interface Band {
  /** Lines across the table, above the column headings. */
  captions: Words[];
  /** Heading cells over the row labels. */
  stubs: Words[];
  columns: Column[];
  /** Rows of numbers, and the section headings between them. */
  rows: Row[];
}

export interface Layout {
  bands: Band[];
  figures: Figure[];
  /** Lines below the last row of numbers. */
  footer: Words[];
}

interface Draft {
  head: Row[];
  rows: Row[];
}

/** Longer text in a cell is a remark, not a column's heading. */
const LONGEST_HEADING = 160;
/** A column of numbers takes up to three grid columns, with its signs. */
const WIDEST_COLUMN = 3;
const CONTENTS_ENTRY =
  /^(?:item|note|part)\s[\dIV]|^(?:consolidated|condensed|notes to|report of)\b.*\b(?:statements?|sheets?|firm)\b/i;

/** The grid columns that hold row labels: at the left, or between two blocks of numbers. */
function findLabelZone(body: readonly Row[]): Extent {
  const labelled = body.filter((row) => row.words.length > 0);
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { words, figures } of labelled) {
    const at = words[0]?.from ?? 0;
    starts.push(figures.findLast((figure) => figure.to <= at)?.to ?? 0);
    ends.push(figures.find((figure) => figure.from > at)?.outerFrom ?? Infinity);
  }
  const inMiddle = starts.filter((start) => start > 0).length * 2 > starts.length;
  const firstLabel = labelled.reduce((least, { words }) => Math.min(least, words[0]?.from ?? 0), Infinity);
  const from = inMiddle ? starts.reduce((most, start) => (start <= firstLabel ? Math.max(most, start) : most), 0) : 0;
  const to = ends.reduce((least, end) => (end > from ? Math.min(least, end) : least), Infinity);
  return labelled.length > 0 ? { from, to } : { from: 0, to: 0 };
}

const startsIn = (zone: Extent, { from }: Extent): boolean => from >= zone.from && from < zone.to;

/** Whether a cell stands over numbers. In a fixed-width table a heading can begin well left of its column. */
function isOverNumbers(zone: Extent, words: Words, fixedWidth: boolean): boolean {
  if (!startsIn(zone, words)) return words.from > zone.from || words.to < zone.to || zone.to === 0;
  if (fixedWidth) return words.from + words.to > 2 * zone.to - 1 && words.from > zone.to / 2;
  return (
    words.to > zone.to && words.from > zone.from && (words.cell.align !== "left" || words.to - zone.to <= WIDEST_COLUMN)
  );
}

/** In mid-table, words over the numbers start a new band, unless they are a row's own entries such as "Various". */
function restartsColumns(
  { words }: Row,
  over: readonly Words[],
  known: ReadonlySet<string>,
  afterGap: boolean,
): boolean {
  if (over.some(({ text }) => text.length > LONGEST_HEADING)) return false;
  if (over.some(({ text }) => known.has(text))) return true;
  if (over.length === words.length)
    return over.length > 1 || afterGap || over.some(({ text }) => /[a-z]{3}|\d{4}/i.test(text));
  const isHeading = ({ text, cell }: Words): boolean => isPeriodLabel(text) || cell.runs[0]?.style.bold === true;
  return (afterGap && over.length > 1) || (over.every(isHeading) && new Set(over.map(({ text }) => text)).size > 1);
}

function splitBands(
  rows: readonly Row[],
  isOver: (words: Words) => boolean,
  numbersEnd: number,
): { drafts: Draft[]; rest: Row[] } {
  const drafts: Draft[] = [];
  const known = new Set<string>();
  let pending: Row[] = [];
  let headEnd = 0;
  let previous = -1;
  for (const row of rows) {
    if (row.figures.length === 0) {
      const over = row.words.filter(isOver);
      pending.push(row);
      const inHead = drafts.length === 0 || headEnd > 0;
      // Words to the right of every number are remarks that wrap.
      if (
        over.length > 0 &&
        (inHead || ((over[0]?.from ?? 0) < numbersEnd && restartsColumns(row, over, known, row.index > previous + 1)))
      ) {
        headEnd = pending.length;
        for (const { text } of over) if (text.length > 3) known.add(text);
      }
    } else {
      if (headEnd > 0 || drafts.length === 0) drafts.push({ head: pending.slice(0, headEnd), rows: [] });
      const body = (drafts.at(-1) as Draft).rows;
      for (const section of pending.slice(headEnd)) body.push(section);
      body.push(row);
      pending = [];
      headEnd = 0;
    }
    previous = row.index;
  }
  return { drafts, rest: pending };
}

function bandOf({ head, rows }: Draft, zone: Extent, fixedWidth: boolean): Band {
  const captions: Words[] = [];
  const stubs: Words[] = [];
  const headingRows: Words[][] = [];
  const labelEnd = rows.reduce(
    (end, { words: [label], figures }) => (label && figures.length > 0 ? Math.min(end, label.to) : end),
    zone.to,
  );
  for (const { words } of head) {
    const over = words.filter((cell) => isOverNumbers(zone, cell, fixedWidth));
    const beside = words.filter((cell) => !over.includes(cell) && cell.from < labelEnd);
    if (over.length > 0) headingRows.push(over);
    for (const cell of beside)
      (headingRows.length === 0 || (words.length === 1 && cell.to > zone.to && !fixedWidth) ? captions : stubs).push(
        cell,
      );
  }
  const columns = nameColumns(findColumns(rows), headingRows, fixedWidth);
  return { captions, stubs, columns, rows };
}

/** Contents pages and lists of exhibits or footnotes have numbers, but no amounts. */
function isList(body: readonly Row[]): boolean {
  const single = body.every(
    ({ figures }) => figures.length === 1 && !figures[0]?.number.currency && !figures[0]?.number.suffix,
  );
  if (!single) return false;
  const numbered = body.every(({ figures, words }) => (figures[0]?.from ?? 0) < (words[0]?.from ?? 0));
  return (
    numbered ||
    (body.length === 1 && /^\d+$/.test(body[0]?.figures[0]?.cell.text ?? "") && body[0]?.words.length !== 1) ||
    body.filter(({ words }) => CONTENTS_ENTRY.test(words[0]?.text ?? "")).length * 3 > body.length
  );
}

/** Finds a grid's numeric body and the headings around it. Null if it holds no numbers. */
export function layOut({ rows: cells, fixedWidth }: Grid): Layout | null {
  const rows = cells.map(readRow).filter((row) => row.figures.length + row.words.length > 0);
  takeYearLabels(rows);
  const body = rows.filter((row) => row.figures.length > 0);
  const figures: Figure[] = [];
  for (const row of body) for (const figure of row.figures) figures.push(figure);
  if (figures.every(({ number }) => number.dash && !number.currency) || isList(body)) return null;
  const zone = findLabelZone(body);
  const numbersEnd = figures.reduce((end, { to }) => Math.max(end, to), 0);
  const { drafts, rest } = splitBands(rows, (words) => isOverNumbers(zone, words, fixedWidth), numbersEnd);
  const bands = drafts.map((draft) => bandOf(draft, zone, fixedWidth));
  return { bands, figures, footer: rest.flatMap((row) => row.words) };
}
