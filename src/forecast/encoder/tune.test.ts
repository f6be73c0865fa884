import { expect, test } from "vitest";
import { plantedRows } from "../../../test/support/forecasts.js";
import { tiny } from "../../../test/support/models.js";
import { wholeGradient } from "../../../test/support/parity.js";
import { dot } from "../../learn/vectors.js";
import { loadModel } from "../../models/model.js";
import { TrainableModel } from "../../models/training/trainable.js";
import { GradientSums } from "../../tensor/gradient-sums.js";
import { Head } from "../head/head.js";
import { tuningTask } from "./tune.js";

test("the gradient that two heads pass down to the encoder agrees with finite differences", async () => {
  const tuning = new TrainableModel(
    await loadModel(tiny("bert")),
    { freeze: [] },
    { chunkTokens: 32, passTokens: 100 },
  );
  const entries = plantedRows(3).map(({ text }) => ({ text: () => text }));
  const guides = [entries, entries.slice(1)].map((own, seed) => ({
    head: new Head({ width: 16, numbers: 1, dividesByChunks: false }, { seed, name: `head${seed}`, passesBack: true }),
    examples: new Map(own.map((entry, row) => [entry, { numbers: [row], target: row - 1 }])),
  }));
  for (const { head } of guides) head.weights = { "output.weight": new Float32Array(601).fill(0.1) };
  const task = await tuningTask(tuning, "mean", guides, { training: entries, validation: [] });
  const sums = new GradientSums();
  await task.learn(entries, 7, sums);

  const held = tuning.weights.held.get("bert.encoder.layer.1.output.dense.weight");
  const [original, gradient] = [held.data, wholeGradient(sums, held)];
  const size = Math.sqrt(dot(gradient, gradient));
  async function totalLoss(step) {
    held.data = original.map((weight, at) => weight + (step * gradient[at]) / size);
    return guides.length * (await task.learn(entries, 7, new GradientSums()));
  }
  expect(((await totalLoss(0.01)) - (await totalLoss(-0.01))) / 0.02 / size).toBeCloseTo(1, 1);
});
