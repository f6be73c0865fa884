import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { addDays } from "../../src/document/dates.js";
import { settingsOf } from "../../src/forecast/settings.js";
import { readRows } from "../../src/rows/read.js";
import { jsonLines } from "../../src/rows/write-json-lines.js";
import { MINILM, measure } from "../models/jobs.js";
import { dataset, inScratch, installPeers, peakMegabytes, round, TENKAY } from "../processes.js";
import { subset } from "./quality.js";

/**
 * The whole frozen sweep from raw text. Encoding in every epoch takes so long that it is timed on the shortest job:
 * fewer rows, and two epochs at each of the eight rates.
 */
export async function sweep(): Promise<void> {
  installPeers("models");
  const { rates } = settingsOf({});
  const jobs = [
    { caches: true, epochs: 5, rows: await subset("risk-factors-volatility", 12) },
    { caches: false, epochs: 2, rows: await subset("risk-factors-volatility", 17, 10_000) },
  ];
  const table = [];
  for (const { rows, ...settings } of jobs) {
    const validationFrom = rows.map(({ date }) => date).sort()[Math.floor(0.75 * rows.length)];
    const job = { task: "sweep", model: MINILM, rows, rates, validationFrom, ...settings } as const;
    const [peer, ours] = [await measure("pytorch", job), await measure("tenkay", job)];
    table.push({
      ...settings,
      rows: rows.length,
      PyTorch: round(peer.seconds),
      Tenkay: round(ours.seconds),
      times: round(peer.seconds / ours.seconds),
    });
  }
  console.table(table);
}

/** Peak memory on the Item 7 set and on ten times as many rows, with one epoch at one rate. The copies share cached vectors. */
export async function forecastMemory(): Promise<void> {
  const columns = {
    company: "required",
    date: "required",
    text: "required",
    previous: "required",
    target: "required",
  } as const;
  const table = [];
  for (const copies of [1, 10]) {
    const row = await inScratch(async (folder) => {
      const path = join(folder, "rows.jsonl");
      for (const year of [2018, 2019, 2020, 2021, 2022]) {
        const rows = await readRows(dataset(`mda-volatility/${year}.jsonl.gz`), { columns });
        for (let copy = 0; copy < copies; copy++)
          appendFileSync(
            path,
            jsonLines(
              rows.map(({ values }) => ({
                ...values,
                company: values.company + copy,
                date: addDays(values.date, copy),
              })),
            ),
          );
      }
      const started = performance.now();
      const peak = peakMegabytes([
        ...TENKAY,
        "forecast",
        "train",
        path,
        "--out",
        join(folder, "model"),
        "--rates",
        "0.001",
        "--no-focus",
        "--epochs",
        "1",
      ]);
      statSync(join(folder, "model", "report.html"));
      return {
        copies,
        "text MB": round(statSync(path).size / 1e6, 0),
        "peak MB": round(peak, 0),
        seconds: round((performance.now() - started) / 1000, 0),
      };
    });
    table.push(row);
  }
  console.table(table);
}
