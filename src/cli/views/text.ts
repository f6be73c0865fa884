import type { Cover, Span } from "../../document/types.js";
import type { TableCell } from "../../tables/types.js";

const LONGEST_LABEL = 60;

/** One line with no control characters, so that a filing's text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function shorten(text: string, length: number = LONGEST_LABEL): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** With commas between thousands. `Intl` takes longer to load than a release does to print. */
export function formatNumber(value: number | string): string {
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ","));
}

export function formatSpan([start, end]: Span): string {
  return `${start}-${end}`;
}

export function formatAmount({ value, printed }: Pick<TableCell, "value" | "printed">): string {
  return value === null ? `${formatNumber(printed)} × ?` : formatNumber(value);
}

export function formatPeriod({ periodEnd, months }: Pick<TableCell, "periodEnd" | "months">): string {
  if (periodEnd === null) return "period unknown";
  return months === null ? periodEnd : `${months}m ${periodEnd}`;
}

export function coverLine({ company, form, period, publicAt, filed }: Cover): string {
  const clock = publicAt ? `public ${publicAt}` : filed ? `filed ${filed}` : "filing time not stated";
  return printable([company, form, period && `period ${period}`, clock].filter(Boolean).join(" · "));
}

export const fileHeading = (file: string, cover: Cover): string => `${printable(file)}\n${coverLine(cover)}\n`;

/** Rows in aligned columns under a ruled first row. The first `leftColumns` are set left and the rest right. */
export function alignColumns(rows: readonly (readonly string[])[], leftColumns: number): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    });
  }
  const pad = (cell: string, column: number): string =>
    column < leftColumns ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  const ruled = rows.toSpliced(
    1,
    0,
    widths.map((width) => "─".repeat(width)),
  );
  return ruled.map((row) => `${printable(row.map(pad).join("  ")).trimEnd()}\n`).join("");
}
