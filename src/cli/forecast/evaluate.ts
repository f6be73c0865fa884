import { existsSync } from "node:fs";
import { loadForecaster } from "../../forecast/forecaster.js";
import type { LoadOptions } from "../../forecast/predictor.js";
import { reportOf } from "../../forecast/report/page.js";
import { type ReadRowsOptions, readForecastRows } from "../../forecast/rows/read.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { announce } from "../models/announce.js";
import { onProgress } from "../progress.js";
import { showResult } from "./results.js";

interface Flags extends LoadOptions, Pick<ReadRowsOptions, "columns" | "item" | "encoding"> {
  report?: string;
  overwrite?: boolean;
  json?: boolean;
}

export async function evaluate(folder: string, paths: string[], flags: Flags): Promise<void> {
  const { report } = flags;
  if (report !== undefined && !/\.html?$/i.test(report))
    throw new Error(`the report is a page; give a name that ends in .html`);
  if (report !== undefined && existsSync(report) && !flags.overwrite)
    throw new Error(`${report} is already there; choose another name, or replace it with --overwrite`);
  const forecaster = await loadForecaster(folder, { ...flags, onProgress });
  announce(forecaster.engine);
  const result = await forecaster.evaluate(readForecastRows(paths, { ...forecaster.layout, ...flags }));
  await showResult(result, flags.json);
  if (report !== undefined) await writeAtomically(report, reportOf(result));
}
