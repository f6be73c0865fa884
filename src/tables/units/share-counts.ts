import type { TableCell } from "../types.js";

const NET_INCOME = /^net \(?(?:income|earnings|loss)/i;
const AVERAGED = /average|basic|diluted|used in/i;
const EARNINGS = /income|earnings|loss|eps|basic|diluted/i;
const SCALES = [1, 1e3, 1e6];
/** Rounding, dilution and preferred dividends move the quotient a little. A wrong scale moves it a thousandfold. */
const QUOTIENT_TOLERANCE = 1.5;
/** The largest listed companies have about half as many shares. */
const MOST_SHARES = 5e10;
/** With no note to trust, a count this large is whole. */
const LEAST_WHOLE_COUNT = 1e6;
/** Smaller counts repeat by chance. */
const LEAST_TELLING_COUNT = 1_000;

const firstIn = (cells: readonly TableCell[], { columnIndex }: TableCell, unit: string, label: RegExp) =>
  cells.find(
    (cell) =>
      cell.columnIndex === columnIndex && cell.unit === unit && cell.value && cell.row.some((text) => label.test(text)),
  );

/** The scale at which a count of shares divides net income into earnings per share. */
function scaleByEarnings(cells: readonly TableCell[], count: TableCell): number | undefined {
  const income = firstIn(cells, count, "money", NET_INCOME)?.value;
  const perShare = firstIn(cells, count, "per-share", EARNINGS)?.value;
  if (!income || !perShare) return undefined;
  const implied = Math.abs(income / perShare / count.printed);
  return SCALES.find((scale) => Math.max(implied / scale, scale / implied) < QUOTIENT_TOLERANCE);
}

/** Gives a new scale to the counts that have the `noted` one. */
function rescale(counts: readonly TableCell[], noted: number | null, scale: number | null): void {
  for (const cell of counts.filter((count) => count.scale === noted)) {
    const value = scale === null ? null : Number(`${cell.printed}e${Math.log10(scale)}`);
    Object.assign(cell, { scale, scaleSpan: null, value: cell.printed === 0 ? 0 : value });
  }
}

/**
 * Notes often leave out that share counts are excepted. Corrects such counts, and returns a warning if it does.
 * `proven` holds the scale of each count that earlier tables divide their earnings by, and takes this table's.
 */
export function checkShareCounts(cells: readonly TableCell[], proven: Map<number, number>): string | null {
  const counts = cells.filter(({ unit, fact }) => unit === "shares" && !fact);
  const average = counts.find(({ row, printed }) => printed > 0 && row.some((label) => AVERAGED.test(label)));
  const scale = average && (scaleByEarnings(cells, average) ?? proven.get(average.printed));
  if (average && scale) {
    for (const cell of counts)
      if (cell.scale === average.scale && cell.printed >= LEAST_TELLING_COUNT) proven.set(cell.printed, scale);
    if (scale === average.scale) return null;
    rescale(counts, average.scale, scale);
    return "share counts take the scale that net income and earnings per share imply";
  }
  const outsize = counts.find(({ value, scale }) => scale !== 1 && (value ?? 0) > MOST_SHARES);
  if (!outsize) return null;
  rescale(counts, outsize.scale, outsize.printed >= LEAST_WHOLE_COUNT ? 1 : null);
  return "share counts are too large for the note of scale to cover them";
}
