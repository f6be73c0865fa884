import type { Cell, Span } from "../../document/types.js";
import { cleanLabel, withoutRaisedMarks } from "../marks.js";
import { isLead, isTail, type NumberParts, type PrintedNumber, readNumber, splitNumber } from "../numbers/numbers.js";

/** Grid columns, as `[from, to)`. */
export interface Extent {
  from: number;
  to: number;
}

/** A number with the signs beside it. Its extent is that of the digits' own cell. */
export interface Figure extends Extent {
  number: PrintedNumber;
  cell: Cell;
  /** Where the digits stand in the cell's text. */
  at: number;
  length: number;
  fragments: Span[];
  /** Where it begins, counting a sign in a cell of its own. */
  outerFrom: number;
  /** Four bare digits that could be a year. */
  yearLike: boolean;
  /** Its place among its band's columns, once these are known. A footnote mark has none. */
  column: number;
}

export interface Words extends Extent {
  text: string;
  cell: Cell;
}

export interface Row {
  index: number;
  /** Empty in a row of headings, whose years count as words. */
  figures: Figure[];
  words: Words[];
}

const YEAR = /^(?:19[5-9]|20\d)\d$/;
/** At the start of a row, "B" is a class of share and not "billion". */
const LETTER = /^[A-Z]$/;
/** What stands in for a number that is missing or not meaningful. */
const FILLER = /^(?:n\.?\/?[am]\.?f?|[#*+•●▪◦·]|[-–—_=.\s]+|[-+]?>\s?\(?100(?:\.0)?\)?|[+-]?100\+|[FU]|flat)?\s?%?$/i;

const NO_NUMBER = /^n\.?\/?[am]\.?$|^[~(]?[$€£] ?[\d,]+(?:\.\d| ?[mb]illion).{0,12}(?:to|-|–) ?\(?[$€£]?\d/i;

/** A quick test that spares most tables of text a full reading. */
export function mayBeNumber({ text }: Cell): boolean {
  return text === "$" || /^[^a-z\d]{0,8}\d/.test(text);
}

function wordsOf(cell: Cell, text: string): Words {
  return { text: cleanLabel(text), cell, from: cell.column, to: cell.column + cell.colspan };
}

function figureOf(cell: Cell, text: string, parts: NumberParts, before?: Cell, after?: Cell): Figure {
  const fragments = before && after ? [before.span, after.span] : before ? [before.span] : after ? [after.span] : [];
  const lead = before ? before.text + parts.lead : parts.lead;
  const tail = after ? parts.tail + withoutRaisedMarks(after).trim() : parts.tail;
  const number = readNumber({ lead, body: parts.body, tail });
  return {
    number,
    cell,
    at: text === parts.body ? 0 : text.indexOf(parts.body),
    length: parts.body.length,
    fragments,
    from: cell.column,
    to: cell.column + cell.colspan,
    outerFrom: (before ?? cell).column,
    column: -1,
    yearLike:
      lead === "" &&
      parts.body.length === 4 &&
      YEAR.test(parts.body) &&
      (!!after || (number.suffix === null && number.power === null)),
  };
}

/** Reads one row's cells as numbers, joined with their `$`, `)` and `%` cells, and as words. */
function readCells(cells: readonly Cell[], index: number): Row {
  const row: Row = { index, figures: [], words: [] };
  let before: Cell | undefined;
  for (let position = 0; position < cells.length; position++) {
    const cell = cells[position] as Cell;
    const text = withoutRaisedMarks(cell);
    const trimmed = text === cell.text ? text : text.trim();
    if (trimmed === "") continue;
    const next = cells[position + 1];
    if (next && isLead(trimmed)) {
      before = cell;
      continue;
    }
    const parts = splitNumber(trimmed);
    if (parts) {
      const after = next && isTail(withoutRaisedMarks(next).trim()) ? next : undefined;
      row.figures.push(figureOf(cell, text, parts, before, after));
      if (after) position++;
    } else if ((position === 0 && LETTER.test(trimmed)) || (!FILLER.test(trimmed) && !isTail(trimmed))) {
      const words = wordsOf(cell, text);
      if (words.text !== "") row.words.push(words);
    }
    before = undefined;
  }
  return row;
}

function asHeadings(cells: readonly Cell[], index: number): Row {
  const words = cells.map((cell) => wordsOf(cell, withoutRaisedMarks(cell)));
  const isHeading = ({ text }: Words): boolean => text === "%" || !FILLER.test(text);
  return { index, figures: [], words: words.filter(isHeading) };
}

/** A labelled row of "n/a" or of ranges is neither a heading nor a row of numbers. */
function lacksNumbers(cells: readonly Cell[], words: readonly Words[]): boolean {
  if (cells.length < 2 || words[0]?.cell !== cells[0] || !/[a-z]{3}/i.test(cells[0]?.text ?? "")) return false;
  return cells.every(({ text }, position) => position === 0 || NO_NUMBER.test(text));
}

export function readRow(cells: readonly Cell[], index: number): Row {
  const row = readCells(cells, index);
  const { figures, words } = row;
  const [first] = figures;
  if (!first) {
    if (lacksNumbers(cells, words)) return { index, figures, words: [] };
    return words.length === cells.length ? row : asHeadings(cells, index);
  }
  // Years alone are headings, as are years with a footnote mark in a cell of its own.
  if (figures.some((figure) => figure.yearLike) && figures.every((figure) => figure.yearLike || isMark(figure))) {
    return asHeadings(cells, index);
  }
  if (first.yearLike && first.cell === cells[0]) {
    figures.shift();
    words.unshift(wordsOf(first.cell, withoutRaisedMarks(first.cell)));
  }
  return row;
}

/** A year beside a row's name is a label too, if years in the same place label other rows on their own. */
export function takeYearLabels(rows: readonly Row[]): void {
  const places = new Set<number>();
  for (const { words, figures } of rows) {
    const [label] = words;
    if (label && label.from > 0 && figures.length > 0 && YEAR.test(label.text)) places.add(label.from);
  }
  if (places.size === 0) return;
  for (const { words, figures } of rows) {
    const [first] = figures;
    if (!first?.yearLike || !places.has(first.from) || figures.length === 1) continue;
    figures.shift();
    words.splice(1, 0, wordsOf(first.cell, first.cell.text));
  }
}

/** A dash in the grid column where other rows have a `$`, right before a number, is that number's minus sign. */
export function joinMinusSigns(rows: readonly Row[]): void {
  const touchesNext = (figure: Figure, index: number, figures: Figure[]): boolean =>
    figure.number.dash && figure.to === figures[index + 1]?.from;
  if (!rows.some(({ figures }) => figures.some(touchesNext))) return;
  const digitsAfterSign = new Map<number, number>();
  const numberEnds = new Set<number>();
  for (const { figures } of rows) {
    for (const { outerFrom, from, to, number } of figures) {
      if (outerFrom < from) digitsAfterSign.set(outerFrom, from);
      if (!number.dash) numberEnds.add(to);
    }
  }
  for (const { figures } of rows) {
    for (let index = figures.length - 2; index >= 0; index--) {
      const [sign, figure] = [figures[index] as Figure, figures[index + 1] as Figure];
      if (!sign.number.dash || sign.fragments.length > 0 || figure.number.dash || figure.number.negative) continue;
      if (sign.to !== figure.from || digitsAfterSign.get(sign.from) !== figure.from || numberEnds.has(sign.to))
        continue;
      figure.number.negative = true;
      figure.fragments.unshift(sign.cell.span);
      figure.outerFrom = sign.from;
      figures.splice(index, 1);
    }
  }
}

/** Whether a figure such as "(1)" could be a footnote mark. */
export function isMark({ cell, fragments }: Figure): boolean {
  return fragments.length === 0 && /^\(\d\)$/.test(cell.text);
}

/** Whether some amount with a currency sign has one decimal, as amounts in millions often do. */
export function hasTenths(figures: readonly Figure[]): boolean {
  return figures.some(({ number }) => number.currency && number.decimals === 1);
}
