import type { Cell, Document } from "../../document/types.js";
import { type CsvColumns, csvHeaderOf, csvRows } from "../../rows/write-csv.js";
import { PATH_ARROW } from "../../tables/labels.js";
import { readTables } from "../../tables/read.js";
import type { Table, TableCell } from "../../tables/types.js";
import type { Shown, Task } from "../job.js";
import { filingLine } from "./json.js";
import { alignColumns, fileHeading, formatAmount, formatPeriod, formatSpan, printable, shorten } from "./text.js";

const CSV_COLUMNS: CsvColumns<{ file: string; number: number; table: Table; cell: TableCell }> = {
  file: ({ file }) => file,
  table: ({ number }) => number,
  title: ({ table }) => table.title,
  row: ({ cell }) => cell.row.join(PATH_ARROW),
  column: ({ cell }) => cell.column.join(PATH_ARROW),
  value: ({ cell }) => cell.value,
  printed: ({ cell }) => cell.printed,
  unit: ({ cell }) => cell.unit,
  currency: ({ cell }) => cell.currency,
  periodEnd: ({ cell }) => cell.periodEnd,
  months: ({ cell }) => cell.months,
  spanStart: ({ cell }) => cell.span[0],
  spanEnd: ({ cell }) => cell.span[1],
};

export const csvHeader: string = csvHeaderOf(CSV_COLUMNS);

type PlainCell = Pick<Cell, "text" | "column" | "colspan" | "rowspan" | "span">;

/** The styles of a grid's cells would be several times the size of all else. */
function withoutStyles(table: Table): Omit<Table, "grid"> & { grid: PlainCell[][] } {
  const grid = table.grid.map((row) =>
    row.map(({ text, column, colspan, rowspan, span }) => ({ text, column, colspan, rowspan, span })),
  );
  return { ...table, grid };
}

function readable({ title, span, cells, warnings }: Table, index: number): string {
  const rows = cells.map((cell) => [
    shorten(cell.row.join(PATH_ARROW)),
    shorten(cell.column.join(PATH_ARROW), 45),
    formatPeriod(cell),
    formatAmount(cell),
    cell.unit === "money" ? (cell.currency ?? "money") : cell.unit,
    formatSpan(cell.span),
  ]);
  const heading = [`Table ${index + 1}: ${title ?? "untitled"} (${formatSpan(span)})`, ...warnings].map(printable);
  return `${heading.join("\n")}\n${alignColumns([["Row", "Column", "Period", "Value", "Unit", "Source"], ...rows], 3)}`;
}

export function show(document: Document, { file, format }: Task): Shown {
  const tables = readTables(document);
  const doubtful = tables.filter((table) => table.warnings.length > 0).length;
  const warnings = [...document.warnings];
  if (doubtful > 0)
    warnings.push(
      `${doubtful} of ${tables.length} tables have a scale that was inferred, or something unknown; each says which`,
    );

  if (format === "json") {
    return { output: filingLine(file, document, { tables: tables.map(withoutStyles), warnings }), warnings };
  }
  if (format === "csv") {
    const rows = tables.flatMap((table, index) =>
      table.cells.map((cell) => ({ file, number: index + 1, table, cell })),
    );
    return { output: csvRows(CSV_COLUMNS, rows), warnings };
  }
  return {
    output: [`${fileHeading(file, document.cover)}\n${tables.map(readable).join("\n") || "No tables.\n"}\n`],
    warnings,
  };
}
