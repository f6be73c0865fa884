import type { Row } from "./rows.js";

/** In pixels. */
export interface Widths {
  names: number;
  period: number;
}

const [LEAST_NAMES, MOST_NAMES] = [170, 340];
const LEAST_PERIOD = 92;
const [DIGIT, PADDING] = [8, 24];

/** Fits a whole number of periods beside the names. A figure that is cut off at the left reads as a smaller one. */
export function widthsOf(rows: readonly Row[], periods: number, available: number): Widths {
  const longest = rows
    .flatMap(({ cells, unit }) => cells.map((cell) => (cell ? unit.show(cell.value).length : 0)))
    .reduce((most, length) => Math.max(most, length), 0);
  const least = Math.max(LEAST_PERIOD, longest * DIGIT + PADDING);
  const shown = Math.max(1, Math.min(periods, Math.floor((available - LEAST_NAMES) / least)));
  const period = Math.max(least, Math.floor((available - MOST_NAMES) / shown));
  return { names: Math.max(LEAST_NAMES, available - shown * period), period };
}
