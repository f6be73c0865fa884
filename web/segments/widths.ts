import type { Row } from "./rows.js";

/** In pixels. */
export interface Widths {
  names: number;
  period: number;
}

const [LEAST_NAMES, MOST_NAMES] = [170, 340];
const LEAST_PERIOD = 92;
const [LETTER, DIGIT, PADDING] = [7, 8, 24];
/** The share of the width that long names may ask for. */
const NAMES_SHARE = 0.32;

/** Fits a whole number of periods beside the names. A figure that is cut off at the left reads as a smaller one. */
export function widthsOf(rows: readonly Row[], periods: number, available: number): Widths {
  const longest = rows
    .flatMap(({ cells, unit }) => cells.map((cell) => (cell ? unit.show(cell.value).length : 0)))
    .reduce((most, length) => Math.max(most, length), 0);
  const least = Math.max(LEAST_PERIOD, longest * DIGIT + PADDING);
  const longestName = rows.reduce((most, { label }) => Math.max(most, label.length), 0);
  const wanted = Math.max(LEAST_NAMES, Math.min(longestName * LETTER + PADDING, available * NAMES_SHARE));
  const shown = Math.max(1, Math.min(periods, Math.floor((available - wanted) / least)));
  const period = Math.max(least, Math.floor((available - MOST_NAMES) / shown));
  return { names: Math.max(LEAST_NAMES, available - shown * period), period };
}
