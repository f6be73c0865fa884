import { comparisonTable, differencesTable, errorsTable, notesOn } from "../../forecast/report/tables.js";
import type { ForecastResult, ReportedTarget } from "../../forecast/results.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { note } from "../progress.js";
import { print } from "../streams.js";
import { alignColumns, printable } from "../views/text.js";

function targetText(result: ReportedTarget): string {
  const { target, choices, walkForward = [] } = result;
  const years = walkForward.length > 0 ? [errorsTable(walkForward), differencesTable(walkForward)] : [];
  return [
    `${printable(target)}\n`,
    alignColumns(comparisonTable(result), choices ? 2 : 1),
    ...years.map((table) => alignColumns(table, 1)),
    `${notesOn(result).map(printable).join("\n")}\n`,
  ].join("\n");
}

export async function showResult(result: ForecastResult<ReportedTarget>, json = false): Promise<void> {
  for (const warning of result.warnings) note(`warning: ${warning}`);
  await print(json ? jsonLines([result]) : result.targets.map(targetText).join("\n"));
}
