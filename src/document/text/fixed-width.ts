import { endOf, isNumber, isYear, splitLeaders, splitNumbers } from "./chunks.js";
import { type Chunk, isRule, type Line } from "./lines.js";

type Range = [first: number, last: number];

/** What a line looks like, on its own. */
interface Shape {
  kind: "blank" | "rule" | "numbers" | "item" | "prose" | "words";
  chunks: Chunk[];
  /** Where its first number begins, if it is a line of numbers. */
  numbersAt: number;
}

/** Justified prose has two spaces between words, so a lone number must stand further off than that. */
const COLUMN_GAP = 3;
const PROSE_WORDS = 9;
const WIDEST_PADDING = 4;
const FEWEST_PADDED_WORDS = 4;
/** The most lines of section headings and wrapped labels between two lines of numbers. */
const LONGEST_GAP = 10;
const MOST_HEADING_LINES = 16;
/** How far left of its numbers a column's heading may begin. */
const HEADING_OVERHANG = 6;
const ITEM_HEADING = /^(?:item\s+\d{1,2}[a-c]?\b|part\s+(?:i{1,3}|iv)\b)/i;
const PERIOD_WORDS = /\b(?:ended|ending|months|weeks|quarter|year)\b/i;
const NO_COLUMNS: ReadonlySet<number> = new Set();

const gapBefore = (chunks: readonly Chunk[], index: number): number =>
  (chunks[index]?.column ?? 0) - endOf(chunks[index - 1] ?? { column: 0, text: "" });

function isProse(chunks: readonly Chunk[]): boolean {
  const tight = chunks.every((_, index) => index < 2 || gapBefore(chunks, index) <= COLUMN_GAP);
  const words = chunks.reduce((count, { text }) => count + (text.match(/[a-z]{2,}/gi)?.length ?? 0), 0);
  return tight && words >= PROSE_WORDS;
}

/** Words padded apart to fill the line, which can leave a number standing alone. */
function isJustified(chunks: readonly Chunk[]): boolean {
  const padded = chunks.filter(
    (chunk, index) =>
      index > 0 &&
      chunk.width === undefined &&
      /^[a-z]/i.test(chunk.text) &&
      gapBefore(chunks, index) <= WIDEST_PADDING,
  );
  return padded.length >= FEWEST_PADDED_WORDS;
}

/** Where the numbers that make a line a table's row begin, or -1. */
function numbersStart(chunks: readonly Chunk[]): number {
  const isAmount = (chunk: Chunk, index: number): boolean =>
    (index > 0 || chunk.text.startsWith("$")) && isNumber(chunk) && !isYear(chunk);
  const amounts = chunks.map(isAmount);
  const [first, last] = [amounts.indexOf(true), amounts.lastIndexOf(true)];
  if (first < 0 || isJustified(chunks)) return -1;
  const setOff = (index: number): boolean => gapBefore(chunks, index) >= COLUMN_GAP;
  const endsLine = last === chunks.length - 1;
  const isRow = endsLine
    ? amounts[last - 1] || chunks[last - 1]?.text === "$" || setOff(last)
    : last > first && setOff(first);
  return isRow ? (chunks[first]?.column ?? -1) : -1;
}

function shapeOf(line: Line): Shape {
  if (line.chunks.length === 0 || isRule(line))
    return { kind: line.chunks.length === 0 ? "blank" : "rule", chunks: [], numbersAt: -1 };
  const chunks = line.chunks.flatMap(splitLeaders).flatMap((chunk) => splitNumbers(chunk, NO_COLUMNS));
  const numbersAt = numbersStart(chunks);
  if (numbersAt >= 0) return { kind: "numbers", chunks, numbersAt };
  const kind = ITEM_HEADING.test(chunks[0]?.text ?? "") ? "item" : isProse(chunks) ? "prose" : "words";
  return { kind, chunks, numbersAt };
}

/** Whether a line has words over the numbers. Prose that stops short of them is a long label. */
function reaches({ chunks }: Shape, numbersAt: number): boolean {
  const last = chunks.at(-1);
  return !!last && endOf(last) > numbersAt;
}

function headsColumns(shape: Shape, numbersAt: number): boolean {
  const last = shape.chunks.at(-1);
  if (!last || shape.kind === "item" || !reaches(shape, numbersAt)) return false;
  if (shape.chunks.length > 1 && shape.kind === "words" && !isJustified(shape.chunks)) return true;
  return (
    !isJustified(shape.chunks) &&
    last.column >= (PERIOD_WORDS.test(last.text) ? numbersAt / 2 : numbersAt - HEADING_OVERHANG)
  );
}

/** Prose, an Item's heading, or new column headings after a blank line end a table. */
function endsTable(between: readonly Shape[], numbersAt: number): boolean {
  let blank = false;
  return between.some((shape) => {
    blank ||= shape.kind === "blank";
    if (shape.kind === "item") return true;
    return (shape.kind === "prose" && reaches(shape, numbersAt)) || (blank && headsColumns(shape, numbersAt));
  });
}

/** The first line of the headings above a table's first numbers. Titles stay outside, as paragraphs. */
function headingStart(shapes: readonly Shape[], first: number, floor: number, numbersAt: number): number {
  let start = first;
  let headed = false;
  for (let at = first - 1; at >= Math.max(floor, first - MOST_HEADING_LINES); at--) {
    const shape = shapes[at] as Shape;
    if (shape.kind === "blank" || shape.kind === "rule") continue;
    const afterBlank = shapes[at + 1]?.kind === "blank";
    if (headsColumns(shape, numbersAt)) {
      const isTitle =
        headed && afterBlank && shape.chunks.length === 1 && !PERIOD_WORDS.test(shape.chunks[0]?.text ?? "");
      if (isTitle) break;
      [start, headed] = [at, true];
    } else if (shape.kind === "item" || reaches(shape, numbersAt) || (headed && afterBlank)) {
      break;
    } else if (!headed && start === at + 1 && !/\.$/.test(shape.chunks.at(-1)?.text ?? "")) {
      start = at;
    }
  }
  return start;
}

function findUntagged(shapes: readonly Shape[], [from, to]: Range): Range[] {
  const bodies: { first: number; last: number; rows: number; numbersAt: number }[] = [];
  for (let at = from; at < to; at++) {
    const { kind, numbersAt } = shapes[at] as Shape;
    if (kind !== "numbers") continue;
    const body = bodies.at(-1);
    if (body && at - body.last <= LONGEST_GAP && !endsTable(shapes.slice(body.last, at), body.numbersAt)) {
      Object.assign(body, { last: at + 1, rows: body.rows + 1, numbersAt: Math.min(body.numbersAt, numbersAt) });
    } else {
      bodies.push({ first: at, last: at + 1, rows: 1, numbersAt });
    }
  }
  const tables: Range[] = [];
  for (const { first, last, rows, numbersAt } of bodies) {
    const start = headingStart(shapes, first, tables.at(-1)?.[1] ?? from, numbersAt);
    const headed = shapes.slice(start, first).some((shape) => headsColumns(shape, numbersAt));
    const isItem = ITEM_HEADING.test(shapes[first]?.chunks[0]?.text ?? "");
    if (rows > 1 || (headed && !isItem)) tables.push([start, last]);
  }
  return tables;
}

/** Some filers wrap whole pages, prose and Item headings included, in `<TABLE>`. */
function wrapsText(shapes: readonly Shape[]): boolean {
  const count = (kind: Shape["kind"]): number => shapes.filter((shape) => shape.kind === kind).length;
  const numbered = shapes.filter(({ kind, chunks }) => kind === "numbers" && ITEM_HEADING.test(chunks[0]?.text ?? ""));
  const fullLines = shapes.filter(({ kind, chunks }) => kind === "prose" && chunks.length === 1).length;
  return (
    (count("item") > 0 && numbered.length === 0) || (fullLines > 3 && fullLines > count("numbers") + count("words"))
  );
}

/** Which stretches of one page's lines are tables, whether or not `<TABLE>` marks them. */
export function findTables(lines: readonly Line[]): Range[] {
  const shapes = lines.map(shapeOf);
  const tables: Range[][] = [];
  let done = 0;
  let opened = -1;
  lines.forEach(({ mark }, index) => {
    if (mark === "table") opened = index;
    if (mark !== "end-table" || opened < 0) return;
    if (!wrapsText(shapes.slice(opened, index))) {
      tables.push(findUntagged(shapes, [done, opened]), [[opened, index]]);
      done = index;
    }
    opened = -1;
  });
  return [...tables.flat(), ...findUntagged(shapes, [done, lines.length])];
}
