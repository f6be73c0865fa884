import { join } from "node:path";
import {
  createEmbedder,
  createSentiment,
  type Example,
  loadModel,
  type Pooling,
  type Precision,
} from "../../src/index.js";
import { fitLogistic, probability } from "../../src/learn/logistic.js";
import { cosine, indexOfLargest, mean } from "../../src/learn/vectors.js";
import { POOLINGS } from "../../src/models/pooling.js";
import { parity, Reference } from "../../test/support/parity.js";
import { inBench, inScratch, installPeers, output, PYTHON, round, TENKAY } from "../processes.js";
import { annualReportPaths, BART, BERT, discussions, MINILM, NLI_MINILM, phraseBank, ROBERTA } from "./jobs.js";

export async function checkpoints(): Promise<void> {
  installPeers("models");
  const table: object[] = [];
  for (const name of [BERT, MINILM, ROBERTA, NLI_MINILM, BART]) {
    await inScratch(async (folder) => {
      const path = join(folder, "reference.safetensors");
      output([PYTHON, inBench("reference/architectures.py"), "real", name, path]);
      const differences = Object.entries(await parity(await loadModel(name), new Reference(path)));
      const largest = (isGradient: boolean): string =>
        Math.max(
          ...differences.flatMap(([key, size]) => (key.startsWith("gradient") === isGradient ? size : [])),
        ).toExponential(1);
      table.push({ name, outputs: largest(false), gradients: largest(true) });
    });
  }
  console.log("The largest difference from transformers");
  console.table(table);
}

async function vectorsOf(
  model: string,
  pooling: Pooling | undefined,
  precision: Precision,
  texts: string[],
): Promise<Float32Array[]> {
  const embedder = await createEmbedder({ model, pooling, precision, cache: false });
  const embeddings = await embedder.embed(texts);
  await embedder.release();
  return embeddings.flatMap(({ chunks }) => chunks.map(({ vector }) => vector));
}

/** Of logistic regression on the vectors, in five-fold cross-validation. */
function probeAccuracy(rows: readonly Example[], vectors: readonly Float32Array[]): number {
  const labels = [...new Set(rows.map(({ label }) => label))];
  const all = rows.map(({ label }, row) => ({
    label,
    fold: row % 5,
    features: Array.from(vectors[row] ?? [], (value, at) => [String(at), value] as const),
  }));
  const results = [0, 1, 2, 3, 4].flatMap((held) => {
    const train = all.filter(({ fold }) => fold !== held);
    const models = labels.map((one) =>
      fitLogistic(
        train.map(({ features, label }) => ({ features, label: label === one, weight: 1 })),
        { penalty: 1, tolerance: 1e-4 },
      ),
    );
    return all
      .filter(({ fold }) => fold === held)
      .map(({ features, label }) =>
        Number(labels[indexOfLargest(models.map((model) => probability(model, features)))] === label),
      );
  });
  return mean(results);
}

export async function int8(): Promise<void> {
  const passages = (await discussions())
    .filter((_, index) => index % 8 === 0)
    .map(({ text }) => text.slice(2000, 4400));
  const rows = await phraseBank();
  const sentences = rows.map(({ text }) => text);
  const table: object[] = [];
  for (const model of [BERT, MINILM]) {
    const cosines: number[] = [];
    for (const pooling of Object.keys(POOLINGS) as Pooling[]) {
      const [exact, rounded] = [
        await vectorsOf(model, pooling, "fp32", passages),
        await vectorsOf(model, pooling, "int8", passages),
      ];
      cosines.push(mean(exact.map((vector, index) => cosine(vector, rounded[index] ?? []))));
    }
    const [exact, rounded] = [
      await vectorsOf(model, undefined, "fp32", sentences),
      await vectorsOf(model, undefined, "int8", sentences),
    ];
    const [alone = []] = await vectorsOf(model, undefined, "int8", sentences.slice(0, 1));
    table.push({
      model,
      "cosine, by pooling": cosines.map((value) => round(value, 4)).join(" "),
      "fp32 accuracy": round(probeAccuracy(rows, exact), 4),
      "int8 accuracy": round(probeAccuracy(rows, rounded), 4),
      "alone against in a batch": Math.max(...alone.map((value, at) => Math.abs(value - (rounded[0]?.[at] as number)))),
    });
  }
  console.table(table);
}

export async function sentiment(): Promise<void> {
  const rows = (await phraseBank()).filter(({ split }) => split === "test");
  const reader = await createSentiment();
  const readings = await reader.score(rows.map(({ text }) => text));
  const results = readings.map(({ score, probabilities }, row) => ({
    score,
    truth: rows[row]?.label,
    given: Object.keys(probabilities)[indexOfLargest(Object.values(probabilities))],
  }));
  const polar = results.filter(({ truth }) => truth !== "neutral");
  console.table([
    {
      model: reader.engine.model.name,
      "three classes": round(mean(results.map(({ truth, given }) => Number(truth === given))), 3),
      "sign, where not neutral": round(
        mean(polar.map(({ truth, score }) => Number(score > 0 === (truth === "positive")))),
        3,
      ),
    },
  ]);
}

export function pretraining(): Promise<void> {
  const steps = ["--max-steps", "60", "--validate-every", "20", "--batch-size", "8", "--next-sentence"];
  return inScratch((out) =>
    console.log(output([...TENKAY, "pretrain", ...annualReportPaths(), "--out", out, ...steps])),
  );
}
