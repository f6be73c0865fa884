import type { Document } from "../document/types.js";
import { CellReader } from "./cells.js";
import { inferClock } from "./infer-calendar.js";
import { findSheets } from "./sheets.js";
import { columnPhrases, outerPhrases } from "./table-periods.js";
import type { Table } from "./types.js";
import { settleScales } from "./unstated-scales.js";

/** Every table of numbers in a document, with each number scaled, dated and traced to its source. */
export function readTables(document: Document): Table[] {
  const sheets = findSheets(document);
  const outer = sheets.map(outerPhrases);
  const headings = sheets.flatMap((sheet, index) => columnPhrases(sheet, outer[index] ?? []));
  const clock = inferClock(document, headings);
  return settleScales(sheets).map(({ sheet, scale, warning }, index): Table => {
    const reader = new CellReader(sheet, scale, clock, document);
    const cells = reader.read(outer[index] ?? []);
    const { title, part, grid, surroundings } = sheet;
    const inferred = warning && cells.some((cell) => cell.unit === "money" && !cell.fact) ? [warning] : [];
    const warnings = [...inferred, ...reader.warnings];
    return {
      title,
      headings: surroundings.headings,
      leadIn: surroundings.leadIn,
      part,
      span: grid.span,
      cells,
      warnings,
    };
  });
}
