import { existsSync } from "node:fs";
import { loadForecaster } from "../../forecast/forecaster.js";
import type { LoadOptions } from "../../forecast/predictor.js";
import { reportOf } from "../../forecast/report/page.js";
import { type ReadRowsOptions, readForecastRows } from "../../forecast/rows/read.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { announce } from "../models/announce.js";
import { note } from "../progress.js";
import { showResult } from "./results.js";

interface Flags extends LoadOptions, Pick<ReadRowsOptions, "columns" | "item" | "encoding"> {
  report?: string;
  overwrite?: boolean;
  json?: boolean;
}

const MILLISECONDS_BETWEEN_NOTES = 15_000;

/** The number of rows is not known ahead, so there is no bar. */
async function* counting<Row>(rows: AsyncIterable<Row>): AsyncGenerator<Row> {
  let [count, notedAt] = [0, performance.now()];
  for await (const row of rows) {
    yield row;
    count++;
    if (performance.now() - notedAt < MILLISECONDS_BETWEEN_NOTES) continue;
    note(`${count} rows read`);
    notedAt = performance.now();
  }
}

export async function evaluate(folder: string, paths: string[], flags: Flags): Promise<void> {
  const { report } = flags;
  if (report !== undefined && existsSync(report) && !flags.overwrite)
    throw new Error(`${report} is already there; choose another name, or replace it with --overwrite`);
  const forecaster = await loadForecaster(folder, flags);
  announce(forecaster.engine);
  const result = await forecaster.evaluate(counting(readForecastRows(paths, { ...forecaster.layout, ...flags })));
  await showResult(result, flags.json);
  if (report !== undefined) await writeAtomically(report, reportOf(result));
}
