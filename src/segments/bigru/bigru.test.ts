import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { emptyFolder } from "../../../test/support/folders.js";
import { Scope } from "../../models/layers/scope.js";
import { Weights } from "../../models/weights.js";
import { differentiate } from "../../tensor/backward.js";
import { multiply, sumAll } from "../../tensor/ops.js";
import { parameter } from "../../tensor/parameter.js";
import { compile } from "../../tensor/program.js";
import { constant, scalar } from "../../tensor/tensor.js";
import { batchNorm } from "./batch-norm.js";
import { judgePaths, loadBiGru, saveBiGru } from "./model.js";
import { trainBiGru } from "./train.js";
import { buildVocabulary, masker } from "./vocabulary.js";
import { readWordVectors } from "./word-vectors.js";

// Each company has a product and a lender of its own, so only a rare word's place tells the classes apart.
const EXAMPLES = [..."abcdefgh"].flatMap((company) =>
  [
    [["Net sales", `Zor${company}`], true],
    [[`Zor${company}`, "Operating income"], true],
    [["Net sales"], false],
    [["Operating income"], false],
    [["Debt", `Kel${company} notes`], false],
  ].map(([path, isSegment]) => ({ company, path, isSegment })),
);
const QUICK = { batchSize: 8, threads: 1 };
const UNSEEN = [["Net sales", "Quillon"], ["Quillon", "Operating income"], ["Debt", "Vantrix notes"], ["Net sales"]];

function written(text) {
  const path = join(emptyFolder(), "vectors.txt");
  writeFileSync(path, text);
  return path;
}

test("words are masked unless enough companies use them outside segments, and a long path keeps its end", () => {
  const masked = (least, ...path) => {
    const vocabulary = buildVocabulary(EXAMPLES, least);
    return Array.from(masker(vocabulary)(path), (id) => vocabulary[id]).join(" ");
  };
  expect(masked(1, "Zora", "Kela notes")).toBe("<UNK> > kela notes");
  expect(masked(2, "Zora", "Kela notes")).toBe("<UNK> > <UNK> notes");
  expect(masked(2, "Debt ".repeat(40), "Notes")).toBe(`${"debt ".repeat(23)}> notes`);
  expect(masked(2, "2024")).toBe("<UNK>");
});

test("batch normalisation standardises each column, and its gradient agrees with finite differences", async () => {
  const x = parameter("x", [3, 2], Float32Array.of(1, 10, 2, 10, 6, 13));
  const { output } = batchNorm(new Scope(new Weights("test"), { initialises: () => 0 }), x.tensor, true);
  const loss = sumAll(multiply(output, constant(Float32Array.of(1, -2, 0.5, 3, -1, 1), [3, 2])));
  const program = await compile([output, loss, ...differentiate(loss, scalar(1), [x.tensor])]);
  const [normal, , gradient] = await program.run(null);
  expect([normal[0], normal[5]]).toEqual([expect.closeTo(-2 / Math.sqrt(14 / 3), 4), expect.closeTo(Math.SQRT2, 4)]);
  const start = x.data;
  for (const [at, slope] of gradient.entries()) {
    const lossAt = async (step) => {
      x.data = start.with(at, start[at] + step);
      return (await program.run(null))[1][0];
    };
    expect(slope).toBeCloseTo(((await lossAt(0.01)) - (await lossAt(-0.01))) / 0.02, 2);
  }
});

describe("training", () => {
  test.each([
    ["its own embeddings", {}],
    ["an encoder's vectors", { encoder: "test/fixtures/models/bert", learningRate: 0.01 }],
  ])("with %s, it finds a new company's segments, alone or in a batch, and once saved", async (_, options) => {
    const { model } = await trainBiGru(EXAMPLES, { ...QUICK, ...options, patience: 30 });
    const together = await judgePaths(model, UNSEEN);
    expect(together.map(Math.round)).toEqual([1, 1, 0, 0]);
    expect((await judgePaths(model, UNSEEN.slice(3)))[0]).toBeCloseTo(together[3], 5);
    const path = join(emptyFolder(), "bigru.safetensors");
    await saveBiGru(path, model);
    expect(await judgePaths(await loadBiGru(path), UNSEEN)).toEqual(together.map((share) => expect.closeTo(share, 5)));
    expect(statSync(path).size).toBeLessThan(1e6);
  });

  test("the embeddings start from a file's vectors, and take its width", async () => {
    const vectors = written("the 9 9 9\nsales 0.5 -2 3e-1\n");
    const { model } = await trainBiGru(EXAMPLES, { ...QUICK, vectors, maxSteps: 1 });
    const row = 3 * model.vocabulary.indexOf("sales");
    expect([...model.weights.floats("embeddings.weight").subarray(row, row + 3)]).toEqual(
      [0.5, -2, 0.3].map((value) => expect.closeTo(value, 2)),
    );
  });

  test("it refuses one company alone, and two sources of vectors", async () => {
    await expect(trainBiGru(EXAMPLES.slice(0, 5))).rejects.toThrow("fewer than two companies");
    await expect(trainBiGru(EXAMPLES, { vectors: "a", encoder: "b" })).rejects.toThrow("give one of them");
  });
});

describe("a file of word vectors", () => {
  const read = (text) => readWordVectors(written(text), new Set(["at", "sales"]));

  test("may have a line of counts, Windows line ends and entries with spaces", async () => {
    const { width, vectors } = await read("3 2\r\nthe 0 0\r\nat name@example.com 7 7\r\nat 1 -2 \r\n");
    expect([width, [...vectors]]).toEqual([2, [["at", Float32Array.of(1, -2)]]]);
  });

  test.each([
    ["the 1 2\nsales 1\n", "line 2 is not a word and 2 numbers"],
    ["sales one two\n", "line 1"],
    ["the 1 2\n", "none of the headers' words"],
  ])("%j is refused", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
