import { createEmbedder, type ForecastRow, loadForecaster, trainForecaster } from "../../src/index.js";
import { Random } from "../../src/tensor/random.js";
import { MINILM } from "../models/jobs.js";
import { inScratch, round } from "../processes.js";
import { subset } from "./quality.js";

const SIGNAL = "Our lenders have declared a default, and the company cannot pay its debts. ".repeat(12);
/** Of 510 tokens each, or a few less. */
const CHUNKS_BEFORE = 41;

/** Real Items 7, half of them with a passage planted past token 20,000 that raises the target by 1. */
async function plantedRows(): Promise<ForecastRow[]> {
  const [random, embedder] = [new Random("planted"), await createEmbedder({ model: MINILM })];
  const rows: ForecastRow[] = [];
  for (const row of await subset("mda-volatility", 5)) {
    const [text, [embedding]] = [String(row.text), await embedder.embed([row.text])];
    const [cut] = embedding?.chunks[CHUNKS_BEFORE + random.below(4)]?.span ?? [];
    if (cut === undefined) continue;
    const hasSignal = random.below(2);
    const target = hasSignal + random.normal() / 10;
    const planted = text.slice(0, cut) + SIGNAL.repeat(hasSignal) + text.slice(cut, cut + 4000);
    rows.push({
      ...row,
      text: planted,
      targetEnd: row.date,
      previous: { target: random.normal() },
      targets: { target },
    });
  }
  return rows;
}

export async function plantedSignal(): Promise<void> {
  const [rows, testFrom] = [await plantedRows(), "2022-01-01"];
  await inScratch(async (out) => {
    const [result] = (await trainForecaster(rows, { out, testFrom, rates: [1e-3] })).targets;
    console.log(
      `${rows.length} rows:`,
      ...(result?.comparisons.at(-1)?.scores ?? []).map(({ method, mse }) => `${method} ${round(mse, 3)}`),
    );
    const forecaster = await loadForecaster(out);
    const tested = rows.filter(({ date, text }) => (date ?? "") >= testFrom && String(text).includes(SIGNAL));
    const firsts = { weight: 0, value: 0 };
    for (const row of tested) {
      const { chunks } = await forecaster.predict(row, { method: "fetilda" });
      for (const measure of ["weight", "value"] as const) {
        const [first] = chunks.toSorted((a, b) => (b[measure] ?? 0) - (a[measure] ?? 0));
        firsts[measure] += Number(first?.opening.startsWith(SIGNAL.slice(0, 30)));
      }
    }
    console.log(
      `of ${tested.length} test rows, the chunk is first by attention in ${firsts.weight}, and by Shapley value in ${firsts.value}`,
    );
  });
}
