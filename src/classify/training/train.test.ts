import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { emptyFolder } from "../../../test/support/folders.js";
import { risesAndFalls, tiny } from "../../../test/support/models.js";
import { difference, wholeGradient } from "../../../test/support/parity.js";
import { createEmbedder } from "../../embed/embedder.js";
import { logSumExp, mean } from "../../learn/vectors.js";
import { readFloats } from "../../models/checkpoint/floats.js";
import { chunksOf } from "../../models/chunks.js";
import { loadModel } from "../../models/model.js";
import { FineTuning } from "../../models/training/fine-tuning.js";
import { recipeOf } from "../../models/training/settings.js";
import { GradientSums } from "../../tensor/gradient-sums.js";
import { loadClassifier } from "../classifier.js";
import { evaluateClassifier } from "../evaluate.js";
import { splitForTraining } from "../inputs/splits.js";
import { readSaved } from "../saved.js";
import { classificationTask } from "./task.js";
import { trainClassifier } from "./train.js";

const ROWS = risesAndFalls(200);
const train = (options = {}, rows = ROWS) =>
  trainClassifier(rows, {
    model: tiny("bert"),
    out: emptyFolder(),
    learningRate: 0.01,
    epochs: 2,
    threads: 1,
    ...options,
  });
/** With the calibration undone. */
async function lossOf(folder, rows) {
  const { temperature } = readSaved(folder);
  const losses = (await (await loadClassifier(folder)).predict(rows)).map(({ probabilities }, row) => {
    const scaled = (probability) => temperature * Math.log(probability);
    return logSumExp(Object.values(probabilities).map(scaled)) - scaled(probabilities[rows[row].label]);
  });
  return mean(losses);
}
const stopAt = (step) => {
  const controller = new AbortController();
  return {
    signal: controller.signal,
    onProgress: ({ done }) => done === step && controller.abort(new Error("stopped")),
  };
};

test("it learns, keeps its best weights, and records where they came from", async () => {
  const { model, best, history } = await train({ epochs: 12, patience: 12, seed: 7, dataEnd: "2020-01-31" });
  expect(best.accuracy).toBe(Math.max(...history.map(({ accuracy }) => accuracy)));
  const classifier = await loadClassifier(model.name);
  expect((await evaluateClassifier(classifier, risesAndFalls(101))).accuracy).toBeGreaterThan(0.95);

  const { validation } = splitForTraining(ROWS, 7);
  const predictions = await classifier.predict(validation);
  expect(await lossOf(model.name, validation)).toBeCloseTo(best.loss, 4);
  expect(predictions.filter(({ unfamiliar }) => unfamiliar).length).toBeLessThanOrEqual(2);

  expect(classifier.engine.model).toMatchObject({
    seed: 7,
    dataHash: expect.stringMatching(/^[0-9a-f]{64}$/),
    trainedUntil: null,
  });
  const [record] = JSON.parse(readFileSync(join(model.name, "tenkay.json"), "utf8")).training;
  expect(record).toMatchObject({
    task: "classify",
    dataEnd: "2020-01-31",
    device: "cpu",
    base: { name: resolve(tiny("bert")) },
  });
  expect(existsSync(join(model.name, ".training"))).toBe(false);
});

test.each(["roberta", "bart", "longformer", "nystromformer", "layoutlmv3"])(
  "%s trains with frozen layers, and loads again",
  async (kind) => {
    const { model, best } = await train({ model: tiny(kind), freeze: [0, 1], maxSteps: 3 });
    const { validation } = splitForTraining(ROWS, 0);
    expect(await lossOf(model.name, validation)).toBeCloseTo(best.loss, 4);
  },
);

test.each([[[0, 1, 2]], [[1, 3]], [[0, 1, 2, 3, 4]]])(
  "freezing %j changes every other layer and no more",
  async (freeze) => {
    const [before, after] = [
      await loadModel(tiny("bert")),
      await loadModel((await train({ freeze, maxSteps: 3 })).model.name),
    ];
    const changed = [...after.tensors]
      .filter(([name]) => /embeddings|layer/.test(name))
      .filter(([name, tensor]) => difference(readFloats(tensor), readFloats(before.tensors.get(name))) > 0)
      .map(([name]) => Number(/layer\.(\d)/.exec(name)?.[1] ?? -1) + 1);
    expect([...new Set(changed)].sort()).toEqual([0, 1, 2, 3, 4].filter((stage) => !freeze.includes(stage)));
  },
);

test.each([[[]], [[0, 1]]])(
  "with %j frozen, a long text's gradient, recomputed by chunk under dropout, is its loss's slope",
  async (freeze) => {
    const model = await loadModel(tiny("bert"));
    const options = { out: emptyFolder(), chunkTokens: 8, passTokens: 16, freeze };
    const tuning = new FineTuning(model, { task: "test", recipe: recipeOf({}), dataHash: "", head: {} }, options);
    await tuning.output.claim();
    const tokenized = await model.tokenizer.tokenize([risesAndFalls(1, 32)[0].text, "net loss"]);
    const passages = tokenized.map((tokens, label) => ({ chunks: chunksOf(model, tokens, options), label }));
    expect(passages.map(({ chunks }) => chunks.length)).toEqual([6, 1]);
    const task = await classificationTask(tuning, 3, { train: passages, validation: [] });
    const sums = new GradientSums();
    const loss = await task.learn(passages, 5, sums);
    expect(await task.learn(passages, 6, new GradientSums())).not.toBeCloseTo(loss, 3);

    const parameter = tuning.weights.held.get("bert.encoder.layer.2.output.dense.weight");
    const [start, gradient] = [parameter.data, wholeGradient(sums, parameter)];
    const norm = Math.hypot(...gradient);
    const lossAt = (distance) => {
      parameter.data = start.map((weight, at) => weight + (distance * gradient[at]) / norm);
      return task.learn(passages, 5, new GradientSums());
    };
    expect(((await lossAt(0.01)) - (await lossAt(-0.01))) / 0.02 / norm).toBeCloseTo(1, 2);
  },
);

test.each([3, 11, 17])("stopped in step %i and resumed, it gives the very model of an unbroken run", async (step) => {
  const [whole, out] = [await train(), emptyFolder()];
  await expect(train({ out, ...stopAt(step) })).rejects.toThrow("stopped");
  await expect(train({ out, seed: 1 })).rejects.toThrow(/holds an unfinished run with other data or settings/);
  const resumedAt = [];
  const resumed = await train({ out, onResume: (at) => resumedAt.push(at) });
  expect(resumedAt).toEqual([step]);
  expect(resumed.history).toEqual(whole.history);
  expect(resumed.model.fingerprint).toBe(whole.model.fingerprint);
});

test("it stops early when validation stops gaining", async () => {
  const rows = [
    ...ROWS,
    ...ROWS.slice(0, 20).map(({ text, label }) => ({
      text,
      label: label === "up" ? "down" : "up",
      split: "validation",
    })),
  ];
  const { history, best } = await train({ epochs: 30, patience: 2 }, rows);
  expect(history.length).toBeLessThan(30);
  expect(history.at(-3)).toEqual(best);
});

test("labels in another case, and test rows, change nothing", async () => {
  const untidy = ROWS.map((row, index) => (index % 7 === 0 ? { ...row, label: row.label.toUpperCase() } : row));
  const other = await train({}, [...untidy, { text: "net", label: "flat", split: "test" }]);
  expect(other.model).toMatchObject({ ...(await train()).model, name: other.model.name });
});

test("a head with the same labels keeps its order", async () => {
  const first = await train({ maxSteps: 1 });
  const path = join(first.model.name, "config.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), id2label: { 0: "UP", 1: "DOWN" } }));
  expect((await loadModel((await train({ model: first.model.name, maxSteps: 1 })).model.name)).labels).toEqual([
    "up",
    "down",
  ]);
});

test("a model is replaced only when asked, and only by a finished one", async () => {
  const { model } = await train({ maxSteps: 1 });
  const out = model.name;
  writeFileSync(join(out, "notes.txt"), "mine");
  await expect(train({ out })).rejects.toThrow(
    /already holds config.json; choose another folder, or replace it with --overwrite/,
  );
  await expect(train({ out, overwrite: true, ...stopAt(2) })).rejects.toThrow("stopped");
  expect((await loadModel(out)).provenance).toEqual(model);
  expect((await train({ out, overwrite: true })).model.fingerprint).not.toBe(model.fingerprint);
  expect(readdirSync(out)).toContain("notes.txt");
});

test("a folder takes one run at a time", async () => {
  const out = emptyFolder();
  let second: Promise<unknown> | undefined;
  const onProgress = () => {
    second ??= train({ out, seed: 1, overwrite: true }).catch(({ message }) => message);
  };
  expect((await train({ out, onProgress, epochs: 10, patience: 10, checkpointSeconds: 0 })).model.seed).toBe(0);
  expect(await second).toMatch(/is being written by another run/);
});

test("an unfinished run is named as one, and its state can be replaced even if it is damaged", async () => {
  const out = emptyFolder();
  await expect(train({ out, ...stopAt(2) })).rejects.toThrow("stopped");
  await expect(loadClassifier(out)).rejects.toThrow(/holds an unfinished run; run its training command again/);
  writeFileSync(join(out, ".training/state.safetensors"), "cut");
  await expect(train({ out })).rejects.toThrow(/state.safetensors is damaged/);
  expect((await train({ out, overwrite: true, maxSteps: 1 })).best.step).toBe(1);
});

test("training further keeps the base's chunk length and pooling, and the tokenizer names its special tokens", async () => {
  const base = (await train({ chunkTokens: 16, maxSteps: 1 })).model.name;
  rmSync(join(base, "tenkay.json"));
  mkdirSync(join(base, "1_Pooling"));
  writeFileSync(join(base, "1_Pooling/config.json"), '{"pooling_mode_cls_token": true}');
  const out = (await train({ model: base, maxSteps: 1 })).model.name;
  const saved = (file) => JSON.parse(readFileSync(join(out, file), "utf8"));
  expect(saved("classifier.json").chunkTokens).toBe(16);
  expect(saved("tokenizer_config.json")).toMatchObject({
    mask_token: "[MASK]",
    pad_token: "[PAD]",
    model_max_length: 128,
  });
  expect((await createEmbedder({ model: out, precision: "fp32" })).pooling).toBe("first");
});

test.each([
  [{}, [...ROWS, { text: "net", label: "up", split: "Train" }], /example 201 is malformed/],
  [{ learningRate: 1e30 }, ROWS, /stopped being a number at step \d+; lower the learning rate/],
  [{ warmup: 10 }, ROWS, /warmup cannot be 10/],
  [{ freeze: [5] }, ROWS, /no layer 5 to freeze; choose from 0 \(the embeddings\) to 4/],
  [{ dataEnd: "2020-02-30" }, ROWS, /cannot end on 2020-02-30/],
  [{}, ROWS.filter(({ label }) => label === "up"), /every training row has the label "up"/],
  [{}, [...ROWS, { text: "net", label: "flat", split: "validation" }], /"flat" is on no training row/],
  [{ out: "package.json/model" }, ROWS, /package.json\/model cannot be written/],
])("%o is refused, with the cause", async (options, rows, message) => {
  await expect(train(options, rows)).rejects.toThrow(message);
});
