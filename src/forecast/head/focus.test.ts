import { expect, test } from "vitest";
import { cosine } from "../../learn/vectors.js";
import { joinRows } from "../../models/passes.js";
import { Random } from "../../tensor/random.js";
import { findFocus } from "./focus.js";
import { Head } from "./head.js";
import { startingWeights } from "./train.js";

const random = new Random("chunks");
const noise = () => new Float32Array(64).map(() => random.normal());
const signal = noise();
const examples = Array.from({ length: 100 }, (_, row) => {
  const chunks = Array.from({ length: 40 }, noise);
  if (row % 2) chunks[33] = chunks[33].map((value, at) => value / 2 + signal[at]);
  return { chunks: 40, vectors: () => joinRows(chunks), numbers: [random.normal()], target: row % 2 };
});
const head = new Head({ width: 64, numbers: 1, dividesByChunks: false });
const search = (rows) => findFocus(rows, startingWeights(head, rows), { seed: 0 });

test("one telling chunk among forty unlike ones is found, and draws the attention", async () => {
  const { focus, isClear } = await search(examples);
  expect([isClear, cosine(focus, signal) > 0.8]).toEqual([true, true]);
  head.weights = { ...startingWeights(head, examples), focus };
  expect((await head.read([examples[1]]))[0].attention[33]).toBeGreaterThan(0.9);
});

test("nothing stands out when the targets are shuffled", async () => {
  const targets = random.shuffled(examples.map(({ target }) => target));
  expect((await search(examples.map((example, row) => ({ ...example, target: targets[row] })))).isClear).toBe(false);
});
