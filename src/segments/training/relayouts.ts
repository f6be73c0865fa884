import type { Table, TableCell } from "../../tables/types.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import { measureOfCell } from "../layout/metric.js";

function ownTable({ table }: FinancialTable, segment: Header, title: string): Table {
  const without = (path: string[]): string[] => path.filter((label) => !label.startsWith(segment.label));
  const cells = segment.cells.map(
    (cell): TableCell => ({ ...cell, row: without(cell.row), column: without(cell.column) }),
  );
  return { ...table, title, headings: [title], leadIn: null, cells };
}

/**
 * Releases print segments in ways that filers seldom tag. This lays a tagged table out again in each of those ways:
 * a table for each segment, a table for one segment alone, and profit without revenue.
 */
export function relayouts(financial: FinancialTable, segments: readonly Header[]): Table[][] {
  const [first] = segments;
  if (!first) return [];
  const profits = financial.cells.filter((cell) => measureOfCell(cell, financial) === "profit");
  return [
    segments.map((segment) => ownTable(financial, segment, segment.name)),
    [ownTable(financial, first, `${first.name} Segment`)],
    [{ ...financial.table, cells: profits }],
  ];
}
