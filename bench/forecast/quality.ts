import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type ForecastOptions, type ForecastRow, readForecastRows, trainForecaster } from "../../src/index.js";
import { BERT } from "../models/jobs.js";
import { dataset, inScratch, output, round, TENKAY } from "../processes.js";

const filesIn = (set: string): string[] => readdirSync(dataset(set)).map((name) => join(dataset(set), name));

function train(set: string, ...options: string[]): Promise<void> {
  const words = ["--words", dataset("loughran-mcdonald/words.json.gz")];
  return inScratch((out) => {
    console.log(set, ...options);
    console.log(output([...TENKAY, "forecast", "train", ...filesIn(set), "--out", out, ...words, ...options]));
  });
}

/** The three volatility sets with the default settings, each tested on its last year. */
export async function forecasts(): Promise<void> {
  await train("mda-volatility", "--test-from", "2022", "--walk-forward");
  await train("mda-volatility", "--test-from", "2022", "--keep-overlap");
  await train("risk-factors-volatility", "--test-from", "2018");
  await train("earnings-call-volatility", "--test-from", "2017");
}

/** Every so many rows of a set, with their texts cut short. */
export async function subset(set: string, every: number, characters?: number): Promise<ForecastRow[]> {
  const rows: ForecastRow[] = [];
  let count = 0;
  for await (const row of readForecastRows(filesIn(set))) {
    if (count++ % every === 0) rows.push({ ...row, text: String(row.text).slice(0, characters) });
  }
  return rows;
}

const MODES: Record<string, Partial<ForecastOptions>> = {
  "BERT-base, frozen": { model: BERT },
  "BERT-base, top two layers": { model: BERT, tune: "top", tuneRate: 1e-4 },
  "MiniLM, all layers": { tune: "all", tuneRate: 1e-4 },
  "MiniLM, last layer frozen": { tune: "all-but-last", tuneRate: 1e-4 },
  "Nyströmformer, from scratch": { nystromformer: true },
};

/** Each mode on the openings of 28 earnings calls: enough to show that the loss falls, and no more. */
export async function forecastModes(): Promise<void> {
  const rows = await subset("earnings-call-volatility", 100, 1200);
  const table = [];
  for (const [mode, options] of Object.entries(MODES)) {
    const settings = {
      chunkTokens: options.nystromformer ? undefined : 128,
      rates: [6e-4],
      epochs: 3,
      patience: 3,
      tuneEpochs: 3,
    };
    const { tuning, targets } = await inScratch((out) => trainForecaster(rows, { ...settings, ...options, out }));
    const losses = (tuning.length > 0 ? tuning : (targets[0]?.curves[0]?.history ?? [])).map(
      ({ trainingLoss = 0 }) => trainingLoss,
    );
    table.push({ mode, "training loss by epoch": losses.map((loss) => round(loss, 4)).join(" ") });
  }
  console.table(table);
}
