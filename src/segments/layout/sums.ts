import { groupBy } from "../../collections.js";
import type { TableCell } from "../../tables/types.js";

/** For each cell that is one term of a printed sum, the cell that holds the sum. */
export type Sums = Map<TableCell, TableCell>;

const MOST_TERMS = 40;
/** Rounded terms can miss their total by this many units of the last digit. */
const ROUNDING_UNITS = 2;
/** A total smaller than this many units must be exact, or chance would match it. */
const SMALLEST_ROUNDED_TOTAL = 500;

/** How many of the last open terms add up to a total, or 0. */
function termCount(open: readonly TableCell[], total: number, unit: number): number {
  const slack = (Math.abs(total) < SMALLEST_ROUNDED_TOTAL * unit ? 0.01 : ROUNDING_UNITS + 0.01) * unit;
  let sum = 0;
  for (let count = 1; count <= Math.min(open.length, MOST_TERMS); count++) {
    sum += open[open.length - count]?.printed ?? 0;
    if (count > 1 && Math.abs(sum - total) <= slack) return count;
  }
  return 0;
}

/** Walks a line of cells. A subtotal takes the place of its terms, so that it can be a term in turn. */
function addSums(line: readonly TableCell[], sums: Sums): void {
  const unit = line.every((cell) => Number.isInteger(cell.printed)) ? 1 : 0.1;
  const open: TableCell[] = [];
  for (const cell of line) {
    const count = cell.printed === 0 ? 0 : termCount(open, cell.printed, unit);
    for (const term of open.splice(open.length - count, count)) sums.set(term, cell);
    open.push(cell);
  }
}

/** Finds totals by arithmetic, whether they are printed after their terms or before them. */
export function findSums(cells: readonly TableCell[], axis: "row" | "column"): Sums {
  const lineOf = (cell: TableCell): string | number =>
    axis === "row" ? cell.columnIndex : `${cell.rowIndex} ${cell.periodEnd} ${cell.months}`;
  const sums: Sums = new Map();
  for (const line of groupBy(cells, lineOf).values()) {
    if (line.length < 3) continue;
    addSums(line, sums);
    addSums(line.filter((cell) => !sums.has(cell)).reverse(), sums);
  }
  return sums;
}
