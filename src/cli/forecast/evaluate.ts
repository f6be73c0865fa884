import { loadForecaster } from "../../forecast/forecaster.js";
import type { LoadOptions } from "../../forecast/predictor.js";
import { reportOf } from "../../forecast/report/page.js";
import { type ReadRowsOptions, readForecastRows } from "../../forecast/rows/read.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { announce } from "../models/announce.js";
import { onProgress } from "../progress.js";
import { checkReportPath, type ReportFlags } from "../report-file.js";
import { showResult } from "./results.js";

interface Flags extends LoadOptions, ReportFlags, Pick<ReadRowsOptions, "columns" | "item" | "encoding"> {
  json?: boolean;
}

export async function evaluate(folder: string, paths: string[], flags: Flags): Promise<void> {
  const { report } = flags;
  checkReportPath(flags);
  const forecaster = await loadForecaster(folder, { ...flags, onProgress });
  announce(forecaster.engine);
  const result = await forecaster.evaluate(readForecastRows(paths, { ...forecaster.layout, ...flags }));
  await showResult(result, flags.json);
  if (report !== undefined) await writeAtomically(report, reportOf(result));
}
