import { expect, test } from "vitest";
import {
  createEmbedder,
  createSentiment,
  createZeroShot,
  itemProse,
  readDocument,
  readItems,
  selectItems,
} from "../src/index.js";
import { cosine } from "../src/learn/vectors.js";

// These download two small models, so they run only in CI.

test.runIf(process.env.CI)("MiniLM's default vectors are in int8, and close to those in fp32", async () => {
  const document = await readDocument("examples/quillmere/2025-10-k.htm");
  const texts = [itemProse(document, selectItems(readItems(document).items, "1A")[0])];
  const model = "sentence-transformers/all-MiniLM-L6-v2";
  const [usual, exact] = [await createEmbedder({ model }), await createEmbedder({ model, precision: "fp32" })];
  expect([usual.engine.precision, usual.pooling, usual.engine.model.trainedUntil]).toEqual([
    "int8",
    "mean",
    "2021-08-31",
  ]);
  const [[{ chunks }], [expected]] = [await usual.embed(texts), await exact.embed(texts)];
  expect(chunks.length).toBeGreaterThan(1);
  expect(Math.min(...chunks.map(({ vector }, at) => cosine(vector, expected.chunks[at].vector)))).toBeGreaterThan(0.99);
});

test.runIf(process.env.CI)(
  "the default NLI model tells good news from bad and from neither, and finds a topic",
  async () => {
    const texts = [
      "Operating profit rose by 40% to a record.",
      "The annual meeting is on 3 May.",
      "Sales fell sharply, and the loss widened.",
    ];
    const [good, neither, bad] = (await (await createSentiment()).score(texts)).map(({ score }) => score);
    expect([good > 0.2, Math.abs(neither) < 0.1, bad < -0.2]).toEqual([true, true, true]);
    const [{ energy }] = await (await createZeroShot({ labels: ["energy", "finance"] })).label([
      "We drill for oil and gas.",
    ]);
    expect(energy).toBeGreaterThan(0.8);
  },
);
