import type { Table, TableCell } from "../../tables/types.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import type { Label } from "./labels.js";

function tableOf({ table }: FinancialTable, segment: Header): Table {
  const without = (path: string[]): string[] => path.filter((label) => !label.startsWith(segment.label));
  const cells = segment.cells.map(
    (cell): TableCell => ({ ...cell, row: without(cell.row), column: without(cell.column) }),
  );
  return { ...table, title: segment.name, headings: [segment.name], leadIn: null, cells };
}

/**
 * Filers seldom tag a table that holds one segment, though releases often print them. This makes such tables, with the
 * filer's own labels, from the first table that gives the revenue and profit of several segments.
 */
export function splitBySegment(tables: readonly FinancialTable[], labels: ReadonlyMap<Header, Label>): Table[] {
  for (const financial of tables) {
    const segments = financial.headers.filter(
      (header) =>
        labels.get(header)?.kind === "business" && header.measures.has("revenue") && header.measures.has("profit"),
    );
    if (segments.length > 1) return segments.map((segment) => tableOf(financial, segment));
  }
  return [];
}
