import type { Document } from "../document/types.js";
import { readCells } from "./cells.js";
import { inferClock } from "./infer-calendar.js";
import { columnTiming } from "./periods.js";
import { findSheets } from "./sheets.js";
import type { Table } from "./types.js";
import { settleScales } from "./unstated-scales.js";

/** Every table of numbers in a document, with each number scaled, dated and traced to its source. */
export function readTables(document: Document): Table[] {
  const sheets = findSheets(document);
  const columns = sheets.flatMap((sheet) => sheet.bands.flatMap((band) => band.columns));
  const clock = inferClock(
    document,
    columns.map((column) => columnTiming(column).phrase),
  );
  const scales = settleScales(sheets);
  return sheets.map((sheet, index): Table => {
    const warnings = new Set<string>();
    const cells = readCells(sheet, scales[index] ?? null, clock, document, warnings);
    const { headings, leadIn } = sheet.surroundings;
    return {
      title: sheet.title,
      headings,
      leadIn,
      part: sheet.part,
      span: sheet.grid.span,
      cells,
      warnings: [...warnings],
    };
  });
}
