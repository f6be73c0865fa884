import { setTimeout } from "node:timers/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { emptyFolder } from "../../test/support/folders.js";
import { tiny } from "../../test/support/models.js";
import { pageRows } from "../../test/support/pages.js";
import { difference, Reference } from "../../test/support/parity.js";
import { centroid, dot } from "../learn/vectors.js";
import { loadModel } from "../models/model.js";
import { rowsOf } from "../models/passes.js";
import { Weights } from "../models/weights.js";
import { loadClassifier } from "./classifier.js";
import { evaluateClassifier } from "./evaluate.js";
import { splitForEvaluation } from "./inputs/splits.js";
import { Viewer } from "./novelty/viewer.js";
import { readSaved } from "./saved.js";
import { compareDetectors, overall } from "./study/study.js";
import { trialsOf } from "./study/trials.js";
import { trainClassifier } from "./training/train.js";

const ROWS = pageRows();
const QUICK = {
  model: tiny("bert"),
  learningRate: 0.003,
  batchSize: 8,
  epochs: 8,
  patience: 8,
  threads: 1,
  maskTrials: 4,
  masksKept: 2,
};
const train = (options = {}, rows = ROWS) => trainClassifier(rows, { ...QUICK, out: emptyFolder(), ...options });

test.each([undefined, 1])(
  "with maxChunks %s, the views are those of transformers' hidden states and masked logits",
  async (maxChunks) => {
    const [model, reference] = [
      await loadModel(tiny("bert")),
      new Reference("test/fixtures/references/bert.safetensors"),
    ];
    const { layers, heads, width } = model.architecture;
    const inputs = reference.batch().map((sequence) => [{ ...sequence, share: 1 }]);
    const keeps = rowsOf(reference.floats("mask"), layers);
    const mask = keeps.map((kept) => Array.from({ length: heads }, (_, head) => head).filter((head) => !kept[head]));
    const viewer = new Viewer(model, { reads: "text", precision: "fp32", maxChunks }, {});
    const [views] = await viewer.views(inputs, ["masked"], [mask, []]);
    const states = Array.from({ length: layers }, (_, layer) => reference.floats(`state.${layer + 1}`));
    const tokens = states.flatMap((state) => rowsOf(state, state.length / width).slice(0, inputs[0][0].ids.length));
    expect(difference(views.average, centroid(tokens))).toBeLessThan(1e-4);
    expect(difference(views.first, states.at(-1).subarray(0, width))).toBeLessThan(1e-4);
    expect(difference(views.logits, reference.floats("logits").subarray(0, 3))).toBeLessThan(1e-4);

    const [masked] = await viewer.under(mask, "first", inputs);
    expect(difference(views.maskedFirst, centroid([masked, views.first]))).toBeLessThan(1e-4);
    const weights = new Weights("", model.tensors);
    const dense = (name, x, rows) =>
      rowsOf(weights.floats(`${name}.weight`), rows).map((row, at) => dot(row, x) + weights.floats(`${name}.bias`)[at]);
    const logits = dense("classifier", dense("bert.pooler.dense", masked, width).map(Math.tanh), 3);
    expect(difference(logits, reference.floats("masked").subarray(0, 3))).toBeLessThan(1e-4);
  },
);

test.each(["avg-avg", "gnome", "avg-avg-ahm"])(
  "with %s, it flags unseen pages, and the share of validation pages asked for",
  async (detector) => {
    const { model } = await train({ detector });
    const classifier = await loadClassifier(model.name);
    expect(classifier).toMatchObject({ detector, engine: { precision: "int8" } });
    const { accuracy, unseen } = await evaluateClassifier(classifier, splitForEvaluation(ROWS));
    expect(accuracy).toBeGreaterThan(0.9);
    expect(unseen.auroc).toBeGreaterThan(0.9);
    const validation = ROWS.filter(({ split }) => split === "validation");
    const strict = await (await loadClassifier(model.name, { accept: 0.8 })).predict(validation);
    expect(strict.filter(({ unfamiliar }) => !unfamiliar)).toHaveLength(25);
    const alone = await classifier.predict(validation);
    const later = setTimeout(5).then(() => classifier.predict(validation));
    expect(await Promise.all([classifier.predict(validation), later])).toEqual([alone, alone]);
    const [{ nearest }] = await classifier.predict([ROWS[2]]);
    expect(nearest[0]).toEqual({ id: "results-2", label: "results", similarity: expect.closeTo(1, 5) });
  },
);

test("test and unseen pages change neither the weights, the masks nor the threshold", async () => {
  const learned = ROWS.filter(({ split }) => split === "train" || split === "validation");
  const options = { detector: "knn-ahm", epochs: 1 };
  const [whole, part] = [(await train(options)).model, (await train(options, learned)).model];
  expect(part.fingerprint).toBe(whole.fingerprint);
  expect(readSaved(part.name)).toEqual(readSaved(whole.name));
  expect((await loadClassifier(part.name)).threshold).toBe((await loadClassifier(whole.name)).threshold);
  await expect(loadClassifier(part.name, { detector: "gnome" })).rejects.toThrow(/train it with --detector gnome/);
  await expect(loadClassifier(part.name, { chunkTokens: 16 })).rejects.toThrow(/calibrated for the chunks/);
  await expect(loadClassifier(part.name, { accept: 0.99 })).rejects.toThrow(
    /too few to accept 0.99; give at most 30\/31/,
  );
});

test("a checkpoint with a low silhouette is passed over, however accurate", async () => {
  const options = { validateEvery: 1, patience: 99, epochs: 3, precision: "fp32" };
  const { history, best } = await train({ ...options, minSilhouette: -1 });
  const tightest = Math.max(...history.map(({ silhouette }) => silhouette));
  expect(best.silhouette).toBeLessThan(tightest);
  expect((await train({ ...options, minSilhouette: tightest })).best.silhouette).toBe(tightest);
  expect((await train({ ...options, minSilhouette: 1 })).warnings).toEqual([
    expect.stringMatching(/no checkpoint reached/),
  ]);
});

test("a class that is held out is not learned from, and choosing on validation sees no test or unseen page", () => {
  const kinds = (examples) => [...new Set(examples.map(({ label, split }) => `${label} ${split}`))].sort();
  const sets = (on) =>
    trialsOf(ROWS, { holdOut: ["RISKS"], on }, 0).map(({ learned, familiar, unfamiliar }) =>
      [learned, familiar, unfamiliar].map(kinds),
    );
  const learned = ["figures train", "figures validation", "results train", "results validation"];
  expect(sets("validation")).toEqual([[learned, ["figures validation", "results validation"], ["risks validation"]]]);
  expect(sets("test")[0][2]).toEqual(["letters unseen"]);
  expect(sets("test")[1]).toEqual([learned, ["figures test", "results test"], ["risks test", "risks train"]]);
});

test("auto takes the detector that best finds a class left out", async () => {
  const options = { epochs: 2, precision: "fp32" };
  const { detector } = await train({ ...options, detector: "auto" });
  const means = overall(await compareDetectors(ROWS, { ...QUICK, ...options, holdOut: "each", on: "validation" }));
  const aurocs = means.map(({ auroc }) => auroc);
  expect(Math.max(...aurocs) - Math.min(...aurocs)).toBeGreaterThan(0.05);
  expect(means.find((one) => one.detector === detector).auroc).toBeGreaterThanOrEqual(Math.max(...aurocs) - 0.005);
});

test.each(["layout", "image"])("LayoutLMv3 tells pages with the same words apart by their %s", async (reads) => {
  const shade = (level) =>
    sharp({ create: { width: 8, height: 8, channels: 3, background: { r: level, g: level, b: level } } })
      .png()
      .toBuffer();
  const rows = await Promise.all(
    Array.from({ length: 80 }, async (_, row) => {
      const top = reads === "layout" && row % 2 ? 900 : 100;
      const image = reads === "image" ? await shade((row % 2) * 170 + row) : undefined;
      const boxes = [
        [10, top, 90, top + 9],
        [100, top, 190, top + 9],
      ];
      return {
        text: "net sales",
        words: ["net", "sales"],
        boxes,
        image,
        label: `kind ${row % 2}`,
        split: row < 60 ? "train" : "validation",
      };
    }),
  );
  const { model, best } = await train(
    {
      model: tiny("layoutlmv3"),
      learningRate: 0.01,
      batchSize: 16,
      epochs: 15,
      patience: 15,
      freeze: reads === "image" ? [0] : [],
    },
    rows,
  );
  const classifier = await loadClassifier(model.name);
  expect([classifier.reads, best.accuracy, (await evaluateClassifier(classifier, rows)).accuracy]).toEqual([
    reads,
    1,
    1,
  ]);
});
