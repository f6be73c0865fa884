import type { Document } from "../document/types.js";
import { CellReader } from "./cells.js";
import { findSheets } from "./layout/sheets.js";
import { inferClock } from "./periods/infer-calendar.js";
import { columnPhrases, outerPhrases } from "./periods/table-periods.js";
import { settleScales } from "./scales/unstated-scales.js";
import type { Table } from "./types.js";
import { markPerShareBridges } from "./units/bridges.js";
import { checkShareCounts } from "./units/share-counts.js";

/** Every table of numbers in a document, with each number scaled, dated and traced to its source. */
export function readTables(document: Document): Table[] {
  const sheets = findSheets(document);
  const outer = sheets.map(outerPhrases);
  const headings = sheets.flatMap((sheet, index) => columnPhrases(sheet, outer[index] ?? []));
  const clock = inferClock(document, headings);
  const provenCounts = new Map<number, number>();
  return settleScales(sheets, document).map(({ sheet, scale, warning }, index): Table => {
    const reader = new CellReader(sheet, scale, clock, document);
    const cells = reader.read(outer[index] ?? []);
    markPerShareBridges(cells);
    const recounted = checkShareCounts(cells, provenCounts);
    if (recounted) reader.warnings.add(recounted);
    const { title, part, grid, surroundings } = sheet;
    const inferred = warning && cells.some((cell) => cell.unit === "money" && !cell.fact) ? [warning] : [];
    const warnings = [...inferred, ...reader.warnings];
    return {
      title,
      headings: surroundings.headings,
      leadIn: surroundings.leadIn,
      part,
      span: grid.span,
      grid: grid.rows,
      cells,
      warnings,
    };
  });
}
