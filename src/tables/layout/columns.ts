import { breaksOff, isOnlyNote, isPeriodLabel } from "../labels.js";
import { mendHyphens, withoutColon } from "../marks.js";
import { phraseOf } from "../periods/timing.js";
import { type Extent, type Figure, isMark, type Row, type Words } from "./entries.js";

/** A column of numbers. */
export interface Column extends Extent {
  figures: Figure[];
  /** The heading cells above it, top first, with any scale notes. */
  headings: Words[];
  path: string[];
}

interface Cluster extends Column {
  rows: Set<number>;
}

function sharesRow(small: ReadonlySet<number>, large: ReadonlySet<number>): boolean {
  for (const row of small) if (large.has(row)) return true;
  return false;
}

/** Numbers that end at one place form a column. Neighbours that overlap merge, unless a row has a number in both. */
export function findColumns(rows: readonly Row[]): Column[] {
  const byEnd = new Map<number, Cluster>();
  for (const { figures, index } of rows) {
    for (const figure of figures) {
      const { outerFrom: from, to } = figure;
      let cluster = byEnd.get(to);
      if (!cluster) {
        cluster = { from, to, figures: [], headings: [], path: [], rows: new Set() };
        byEnd.set(to, cluster);
      }
      cluster.from = Math.min(cluster.from, from);
      cluster.figures.push(figure);
      cluster.rows.add(index);
    }
  }
  const columns: Cluster[] = [];
  for (const cluster of [...byEnd.values()].sort((a, b) => a.to - b.to)) {
    const last = columns.at(-1);
    if (last && cluster.from < last.to && !sharesRow(cluster.rows, last.rows)) {
      last.from = Math.max(Math.min(last.from, cluster.from), columns.at(-2)?.to ?? 0);
      last.to = cluster.to;
      for (const figure of cluster.figures) last.figures.push(figure);
      for (const row of cluster.rows) last.rows.add(row);
    } else {
      cluster.from = Math.max(cluster.from, last?.to ?? 0);
      columns.push(cluster);
    }
  }
  return columns;
}

const overlap = (a: Extent, b: Extent): number => Math.min(a.to, b.to) - Math.max(a.from, b.from);

/** For each column, the cell of one heading row that stands over it. Both lists run left to right. */
function headingsOver(columns: readonly Column[], cells: readonly Words[], slack: number): (Words | undefined)[] {
  let first = 0;
  const over = columns.map((column) => {
    while ((cells[first]?.to ?? Infinity) <= column.from) first++;
    let best: Words | undefined;
    for (let next = first; (cells[next]?.from ?? Infinity) < column.to; next++) {
      const cell = cells[next] as Words;
      if (!best || overlap(cell, column) >= overlap(best, column)) best = cell;
    }
    return best;
  });
  // A heading set just beside its column, over a spacer, belongs to it if nothing else does.
  const used = new Set(over);
  let next = 0;
  for (const cell of cells) {
    while ((columns[next]?.to ?? Infinity) <= cell.from) next++;
    if (used.has(cell)) continue;
    const isNear = (index: number): boolean => {
      const column = columns[index];
      return !!column && !over[index] && overlap(cell, column) > -slack;
    };
    const index = [next, next - 1].find(isNear);
    if (index !== undefined) over[index] = cell;
  }
  return over;
}

const centre = ({ from, to }: Extent): number => (from + to) / 2;
const lacksYear = ({ text }: Words): boolean => !/\d{4}|\d\/\d/.test(text) && isPeriodLabel(text);
const statesLength = (words: Words): boolean => lacksYear(words) && phraseOf(words.text).length !== null;
const isYearOrDate = ({ text }: Words): boolean =>
  /\d/.test(text) && isPeriodLabel(text) && phraseOf(text).length === null;

/** Where the headings below repeat in as many groups as a row has cells, each cell heads a whole group. */
function spreadOverGroups(columns: readonly Column[], over: (Words | undefined)[], cells: readonly Words[]): void {
  const size = columns.length / cells.length;
  if (cells.length < 2 || size < 2 || !Number.isInteger(size)) return;
  const headingOf = (index: number): Words | undefined => cells[Math.floor(index / size)];
  const leafOf = (index: number): string | undefined => columns[index]?.headings.at(-1)?.text;
  const fits = (_: Column, index: number): boolean =>
    leafOf(index) !== undefined &&
    leafOf(index) === leafOf(index % size) &&
    (over[index] ?? headingOf(index)) === headingOf(index);
  const placed = new Set(over);
  if (!columns.every(fits) || !cells.every((cell) => placed.has(cell))) return;
  for (let index = 0; index < over.length; index++) over[index] = headingOf(index);
}

/** "Three Months Ended" is often centred over its years without reaching them all, so each year takes the nearest. */
function spreadPeriods(columns: readonly Column[], over: (Words | undefined)[], cells: readonly Words[]): void {
  const periods = cells.filter(lacksYear);
  if (periods.length === 0) return;
  let nearest = 0;
  columns.forEach((column, index) => {
    const distance = (cell: Words | undefined): number => (cell ? Math.abs(centre(cell) - centre(column)) : Infinity);
    while (distance(periods[nearest + 1]) < distance(periods[nearest])) nearest++;
    if (column.headings.length > 0 && column.headings.every(isYearOrDate)) over[index] ??= periods[nearest];
  });
}

/** Lines stacked over the same columns are one label, but a period and a name stay apart. */
function pathOf({ headings }: Column, reach: ReadonlyMap<Words, Extent>, columnCount: number): string[] {
  const path: string[] = [];
  let above: Words | undefined;
  for (const heading of headings) {
    if (isOnlyNote(heading.text)) continue;
    const [upper, lower] = [above && reach.get(above), reach.get(heading)];
    let stacked = false;
    if (above && upper && lower && upper.from === lower.from && upper.to === lower.to) {
      const period = isPeriodLabel(heading.text);
      const overAll = columnCount > 1 && lower.to - lower.from === columnCount;
      stacked =
        breaksOff(above.text) ||
        (/^[a-z]+ /.test(heading.text) && !overAll) ||
        (period === isPeriodLabel(above.text) && (period || !overAll));
    }
    const text = withoutColon(heading.text);
    const hyphen = above && /[a-z]-$/i.test(above.text) ? "-" : "";
    path.push(stacked ? mendHyphens(`${path.pop()}${hyphen}\n${text}`).replace("\n", " ") : text);
    above = heading;
  }
  return path;
}

/** How far beside its column a heading may stand, in grid columns and in characters. */
const SLACK = { html: 1, fixedWidth: 6 };
/** More heading rows than this are a page's text. */
const MOST_HEADING_ROWS = 12;

/** Gives each column its headings and path, and leaves out columns that hold only footnote marks. */
export function nameColumns(columns: Column[], headingRows: readonly Words[][], fixedWidth: boolean): Column[] {
  const reach = new Map<Words, Extent>();
  for (const cells of headingRows.slice(-MOST_HEADING_ROWS).reverse()) {
    const over = headingsOver(columns, cells, fixedWidth ? SLACK.fixedWidth : SLACK.html);
    if (fixedWidth) spreadOverGroups(columns, over, cells);
    if (over.includes(undefined)) spreadPeriods(columns, over, cells);
    over.forEach((cell, index) => {
      const column = columns[index];
      if (!cell || !column) return;
      // A length spread from the next columns yields to one that stands over this column, higher up.
      if (overlap(cell, column) > 0 && statesLength(cell))
        column.headings = column.headings.filter((below) => overlap(below, column) > 0 || !statesLength(below));
      column.headings.unshift(cell);
      reach.set(cell, { from: reach.get(cell)?.from ?? index, to: index + 1 });
    });
  }
  for (const column of columns) column.path = pathOf(column, reach, columns.length);
  return columns.filter((column, index) => {
    const before = columns[index - 1];
    if (!column.figures.every(isMark) || columns.length === 1) return true;
    const own = column.headings.at(-1);
    if (own) return !before?.headings.includes(own);
    return headingRows.length === 0 && column.figures.length >= (before?.figures.length ?? 0);
  });
}
