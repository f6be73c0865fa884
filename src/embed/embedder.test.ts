import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyFolder } from "../../test/support/folders.js";
import { PIPELINES, tiny } from "../../test/support/models.js";
import { difference } from "../../test/support/parity.js";
import { readDocument } from "../document/read.js";
import { cosine, mean } from "../learn/vectors.js";
import { POOLINGS } from "../models/pooling.js";
import { documentProse } from "../prose/prose.js";
import { createEmbedder } from "./embedder.js";

const embed = async (texts, options = {}) =>
  (await createEmbedder({ model: tiny("bert"), precision: "fp32", ...options })).embed(texts);
const vectorsOf = (embeddings) => embeddings.flatMap(({ chunks }) => chunks.map(({ vector }) => vector));
const cachedFiles = () =>
  readdirSync(process.env.TENKAY_CACHE, { recursive: true })
    .map((name) => join(process.env.TENKAY_CACHE, name))
    .filter((path) => path.includes("vectors") && statSync(path).isFile());

test.each(Object.keys(POOLINGS))("the pooling %s is as worked out from transformers' states", async (pooling) => {
  const vectors = vectorsOf(await embed(PIPELINES.texts, { pooling }));
  expect(vectors).toHaveLength(3);
  for (const [row, vector] of vectors.entries())
    expect(difference(vector, PIPELINES.pooled[row][pooling])).toBeLessThan(1e-4);
});

test.each(["bert", "roberta"])(
  "with %s, chunks hold every word once, and a span's text gives its vector",
  async (kind) => {
    const embedder = await createEmbedder({ model: tiny(kind), precision: "fp32", chunkTokens: 82, cache: false });
    const texts = fc.array(fc.constantFrom("the", "net", "sales", "a1", "é", "of"), { maxLength: 300, size: "max" });
    await fc.assert(
      fc.asyncProperty(texts, async (words) => {
        const text = words.join(" ");
        const [{ chunks }] = await embedder.embed([text]);
        const pieces = chunks.map(({ span }) => text.slice(...span));
        expect(pieces.join(" ")).toBe(text);
        const [alone] = vectorsOf(await embedder.embed(pieces.slice(0, 1)));
        expect(difference(alone ?? [], chunks[0]?.vector ?? [])).toBeLessThan(1e-5);
      }),
      { numRuns: 30 },
    );
  },
);

test.each(["bert", "roberta", "bart", "longformer", "nystromformer", "layoutlmv3"])(
  "in int8, %s stays close to fp32 and does not depend on its batch",
  async (kind) => {
    const options = { model: tiny(kind), pooling: "mean", cache: false };
    const [exact, together] = [
      await embed(PIPELINES.texts, options),
      await embed(PIPELINES.texts, { ...options, precision: "int8" }),
    ];
    const closeness = mean(vectorsOf(exact).map((vector, row) => cosine(vector, vectorsOf(together)[row])));
    expect(closeness).toBeGreaterThan(0.99);
    expect(closeness).toBeLessThan(1 - 1e-7);
    const alone = await embed(PIPELINES.texts.slice(1, 2), { ...options, precision: "int8" });
    expect(difference(alone[0].chunks[0].vector, together[1].chunks[0].vector)).toBeLessThan(1e-5);
  },
);

test("int8 is the default only for a model that it leaves faithful", async () => {
  expect((await createEmbedder({ model: tiny("bert") })).engine.precision).toBe("int8");
  // Weights this large make every layer magnify the rounding of the one before.
  const model = emptyFolder();
  cpSync(tiny("bert"), model, { recursive: true });
  const bytes = new Uint8Array(readFileSync(join(model, "model.safetensors")));
  const weights = new Float32Array(bytes.buffer, 8 + new DataView(bytes.buffer).getUint32(0, true));
  weights.set(weights.map((weight) => weight * 8));
  writeFileSync(join(model, "model.safetensors"), bytes);
  expect((await createEmbedder({ model })).engine.precision).toBe("fp32");
});

test("weights at odd offsets of their file give the same vectors", async () => {
  const model = emptyFolder();
  cpSync(tiny("bert"), model, { recursive: true });
  const bytes = readFileSync(join(model, "model.safetensors"));
  const shifted = Buffer.concat([bytes.subarray(0, 9), Buffer.from(" "), bytes.subarray(9)]);
  shifted.writeUInt32LE(bytes.readUInt32LE() + 1);
  writeFileSync(join(model, "model.safetensors"), shifted);
  expect(await embed(PIPELINES.texts, { model })).toEqual(await embed(PIPELINES.texts));
});

test("the cache spares a second reading, tells settings apart, and outlives damage", async () => {
  const texts = [documentProse(await readDocument("examples/quillmere/2025-q2-release.txt"))];
  const uncached = await embed(texts, { cache: false });
  expect(cachedFiles()).toEqual([]);
  await embed(texts);
  const [first] = cachedFiles();

  const reads = [];
  expect(await embed(texts, { onProgress: (progress) => reads.push(progress) })).toEqual(uncached);
  expect(reads).toEqual([]);
  for (const other of [{ pooling: "mean" }, { precision: "int8" }, { model: tiny("nystromformer") }]) {
    expect(await embed(texts, other)).toEqual(await embed(texts, { ...other, cache: false }));
  }

  truncateSync(first, 8);
  const again = vectorsOf(await embed(texts));
  expect(Math.max(...vectorsOf(uncached).map((vector, row) => difference(again[row], vector)))).toBeLessThan(1e-5);
});

test.each([
  [{ pooling: "median" }, /no pooling median; choose from pooler, /],
  [{ chunkTokens: 129 }, /cannot read chunks of 129 tokens; give a whole number up to 128/],
  [{ chunkTokens: 2 }, /no room for the text/],
  [{ precision: "int8", device: "webgpu" }, /webgpu does not compute in int8/],
])("%o is refused", async (options, message) => {
  await expect(embed(["net"], options)).rejects.toThrow(message);
});
