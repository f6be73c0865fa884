import type { Grid } from "../../document/types.js";
import { isPeriodLabel } from "../labels.js";
import { type Column, findColumns, nameColumns } from "./columns.js";
import { type Figure, joinMinusSigns, mayBeNumber, type Row, readRow, takeYearLabels, type Words } from "./entries.js";
import { findLabelZone, isOverNumbers, type LabelZone } from "./label-zone.js";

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
const CONTENTS_ENTRY =
  /^(?:item|note|part)\s[\dIV]|^(?:consolidated|condensed|notes to|report of)\b.*\b(?:statements?|sheets?|firm)\b/i;

/** A line that names the filer or the statement, even where it is centred over the numbers alone. */
const TITLE =
  /\b(?:and|&) subsidiar(?:y|ies)\b|^(?:(?:unaudited|condensed) )*consolidated (?:condensed )?statements? of\b/i;
const PAGE_LABEL =
  /^(?:schedule|appendix|exhibit|attachment|annex|table|page) (?:\d{1,2}(?:\.\d{1,2})?|[A-Z]|[IVX]+)$/i;
/** Amounts this long have commas. Without them it is a ZIP code or a telephone's access code. */
const CODE = /^\d{5,}$/;

/** A page's label, set at the right above a table's title, is no heading of the columns under it. */
function isBlankOrPageLabel({ words: [first, second] }: Row): boolean {
  return !first || (!second && first.from > 0 && PAGE_LABEL.test(first.text));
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

function isTitle({ words: [first, second] }: Row): boolean {
  return !!first && !second && TITLE.test(first.text);
}

function wordsOverNumbers(row: Row, zone: LabelZone): Words[] {
  return isTitle(row) ? [] : row.words.filter((words) => isOverNumbers(zone, words, row));
}

function splitBands(rows: readonly Row[], zone: LabelZone, numbersEnd: number): { drafts: Draft[]; rest: Row[] } {
  const drafts: Draft[] = [];
  const known = new Set<string>();
  let pending: Row[] = [];
  let headEnd = 0;
  let previous = -1;
  for (const row of rows) {
    if (row.figures.length === 0) {
      const over = wordsOverNumbers(row, zone);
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

/** `bareHeadings` if a heading's cell covers only its own letters. */
function bandOf({ head, rows }: Draft, zone: LabelZone, bareHeadings: boolean): Band {
  const captions: Words[] = [];
  const stubs: Words[] = [];
  const headingRows: Words[][] = [];
  for (const row of head) {
    const over = wordsOverNumbers(row, zone);
    if (over.length > 0) headingRows.push(over);
    if (isTitle(row)) {
      captions.push(...row.words);
      continue;
    }
    for (const words of row.words) {
      if (isOverNumbers(zone, words, row) || words.from >= zone.labelEnd) continue;
      const across = row.words.length === 1 && words.to > zone.to && !zone.fixedWidth;
      (headingRows.length === 0 || across ? captions : stubs).push(words);
    }
  }
  return { captions, stubs, columns: nameColumns(findColumns(rows), headingRows, bareHeadings), rows };
}

/** Contents pages and lists of exhibits or footnotes have numbers, but no amounts. */
function isList(body: readonly Row[]): boolean {
  const isBare = ({ figures: [first, second] }: Row): boolean =>
    !second && !first?.number.currency && !first?.number.suffix;
  if (!body.every(isBare)) return false;
  const numbered = body.every(({ figures, words }) => (figures[0]?.from ?? 0) < (words[0]?.from ?? 0));
  // One run of bare digits beside no label, or beside several, is a ZIP code or a file number on a cover.
  const digits = body.length === 1 ? (body[0]?.figures[0]?.cell.text ?? "") : "";
  const code = CODE.test(digits) || (body[0]?.words.length !== 1 && /^\d+$/.test(digits));
  const entries = body.filter(({ words }) => CONTENTS_ENTRY.test(words[0]?.text ?? ""));
  return numbered || code || entries.length * 3 > body.length;
}

/** Finds a grid's numeric body and the headings around it. Null if it holds no numbers. */
export function layOut({ rows: cells, fixedWidth, headingsSpan }: Grid): Layout | null {
  if (!cells.some((row) => row.some(mayBeNumber))) return null;
  const rows = cells.map(readRow).filter((row) => row.figures.length > 0 || !isBlankOrPageLabel(row));
  if (!fixedWidth) joinMinusSigns(rows);
  takeYearLabels(rows);
  const body = rows.filter((row) => row.figures.length > 0);
  const figures: Figure[] = [];
  for (const row of body) for (const figure of row.figures) figures.push(figure);
  if (figures.every(({ number }) => number.dash && !number.currency) || isList(body)) return null;
  const zone = findLabelZone(body, fixedWidth);
  const numbersEnd = figures.reduce((end, { to }) => Math.max(end, to), 0);
  const { drafts, rest } = splitBands(rows, zone, numbersEnd);
  const bands = drafts.map((draft) => bandOf(draft, zone, fixedWidth && !headingsSpan));
  return { bands, figures, footer: rest.flatMap((row) => row.words) };
}
