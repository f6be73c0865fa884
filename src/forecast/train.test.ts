import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emptyFolder } from "../../test/support/folders.js";
import { asForecastRows, plantedRows } from "../../test/support/forecasts.js";
import { tiny } from "../../test/support/models.js";
import { difference } from "../../test/support/parity.js";
import { meanSquaredError } from "../learn/metrics.js";
import { sum } from "../learn/vectors.js";
import { readFloats } from "../models/checkpoint/floats.js";
import { loadModel } from "../models/model.js";
import { Random } from "../tensor/random.js";
import { loadForecaster } from "./forecaster.js";
import { trainForecaster } from "./train.js";

// A second thread would only spin on a model this small.
const QUICK = {
  model: tiny("bert"),
  pooling: "mean",
  precision: "fp32",
  chunkTokens: 32,
  rates: [0.01],
  epochs: 6,
  threads: 1,
};
const rows = asForecastRows(plantedRows(150));
const testFrom = rows[120].date;
const train = (given, options) => trainForecaster(given, { ...QUICK, out: emptyFolder(), ...options });
const errorsIn = ({ scores }) => Object.fromEntries(scores.map(({ method, mse }) => [method, mse]));
const first = (chunks, by) => chunks.toSorted((a, b) => by(b) - by(a))[0];

test("a signal in one chunk past token 20,000 is found, and that chunk ranks first", async () => {
  const [long, out] = [asForecastRows(plantedRows(60, 126 * 160, 126)), emptyFolder()];
  const options = {
    out,
    chunkTokens: 128,
    rates: [0.02],
    epochs: 20,
    patience: 20,
    batchSize: 8,
    cache: false,
    testFrom: long[50].date,
  };
  const [{ comparisons, verdict }] = (await train(long, options)).targets;
  const { linear, fetilda } = errorsIn(comparisons[1]);
  expect(fetilda).toBeLessThan(linear / 10);
  expect(verdict).toMatch(/^The text helps/);
  const forecaster = await loadForecaster(out, { cache: false });
  for (const row of long.filter(({ text }) => text.includes("loss")).slice(-2)) {
    const { chunks } = await forecaster.predict(row, { method: "fetilda" });
    const planted = chunks.findIndex(({ opening }) => opening.includes("loss"));
    expect(planted).toBeGreaterThanOrEqual(160);
    expect(first(chunks, ({ value }) => Math.abs(value))).toBe(chunks[planted]);
    expect(first(chunks, ({ weight }) => weight)).toBe(chunks[planted]);
  }
});

test.each([1, 2, 3])("with the targets shuffled (%i), it reports no gain", async (seed) => {
  const targets = new Random("shuffle", seed).shuffled(rows).map((row) => row.targets);
  const [{ verdict }] = (
    await train(
      rows.map((row, index) => ({ ...row, targets: targets[index] })),
      { testFrom },
    )
  ).targets;
  expect(verdict).toMatch(/^The text does not help/);
});

test("a saved forecaster stands alone, and forecasts the test rows as its training did", async () => {
  const [model, out, moved] = [emptyFolder(), emptyFolder(), emptyFolder()];
  cpSync(tiny("bert"), model, { recursive: true });
  const [trained] = (await train(rows, { model, out, testFrom, words: ["loss"], rates: [0.003, 0.01] })).targets;
  expect(readdirSync(out)).toEqual(["encoder", "forecaster.json", "forecaster.safetensors", "report.html"]);
  cpSync(out, moved, { recursive: true });
  for (const folder of [model, out])
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });

  const [validation, tested] = trained.comparisons.map(errorsIn);
  expect(validation[trained.method]).toBe(Math.min(...Object.values(validation)));
  expect(trained.leftOut).toEqual({ "target not yet known at the test": 2 });
  const [later, forecaster] = [rows.slice(120), await loadForecaster(moved)];
  const [{ comparisons }] = (await forecaster.evaluate([...later, ...later].reverse())).targets;
  expect(Object.keys(tested)).toHaveLength(9);
  expect(difference(Object.values(errorsIn(comparisons[0])), Object.values(tested))).toBeLessThan(1e-4);
  expect(tested.copy).toBeCloseTo(
    meanSquaredError(
      later.map((row) => row.previous.target),
      later.map((row) => row.targets.target),
    ),
    9,
  );
  expect(trained.coverage).toBeGreaterThan(0.7);

  const reading = await forecaster.read(later[0]);
  for (const method of ["blend", "log1p", "linear"]) {
    const { prediction, baseline, chunks } = await reading.predict({ method });
    expect(sum(chunks.map(({ value }) => value))).toBeCloseTo(prediction - baseline, 5);
    expect(sum(chunks.map(({ weight }) => weight))).toBeCloseTo(1, 5);
  }
  const [informed, blind] = [await forecaster.predict(later[0]), await forecaster.predict({ text: later[0].text })];
  expect(blind.interval[1] - blind.prediction).toBeGreaterThan(2 * (informed.interval[1] - informed.prediction));
  expect((await forecaster.evaluate(rows.slice(100, 110))).warnings[0]).toMatch(/^10 rows are from before/);
});

test("neither the test rows' outcomes nor the order of the rows change what is learned", async () => {
  const changed = rows.map((row) => (row.date < testFrom ? row : { ...row, targets: { target: 1e6 } }));
  const [one, other] = [await train(rows, { testFrom }), await train([...changed, changed[0]].reverse(), { testFrom })];
  const forecasts = ({ targets: [{ points }] }) => points.map(([, forecast]) => forecast);
  expect(difference(forecasts(other), forecasts(one))).toBeLessThan(1e-4);
  expect(other.targets[0].leftOut.duplicate).toBe(1);
});

test("several targets and years share one encoding, and further columns are used", async () => {
  const random = new Random("size");
  const wider = rows.map((row, index) => {
    const size = random.normal();
    const targets = { a: row.targets.target, b: index % 10 === 0 ? null : 1000 * size };
    return { ...row, features: { size }, previous: { a: row.previous.target, b: 1 }, targets };
  });
  const totals = new Set();
  const onProgress = ({ activity, total }) => activity === "encoding" && totals.add(total);
  const { targets } = await train(wider, {
    targets: ["a", "b"],
    features: ["size"],
    walkForward: true,
    epochs: 2,
    onProgress,
  });
  expect([...totals]).toEqual([sum(rows.map(({ text }) => text.length))]);
  expect(targets[0].walkForward.map(({ period }) => period)).toEqual(["2016", "2017", "2018", "2019", "average"]);
  expect(errorsIn(targets[1].walkForward[1]).linear).toBeLessThan(1e-3);
  expect([targets[1].leftOut, targets[1].verdict]).toEqual([
    { "no target": 15 },
    expect.stringMatching(/^The text does not help/),
  ]);
});

test.each([
  ["all", [0, 1, 2, 3, 4, 5]],
  ["all-but-last", [0, 1, 2, 3]],
  ["top", [3, 4, 5]],
])("tuning %s changes those stages alone, and the loss falls", async (tune, stages) => {
  const out = emptyFolder();
  const options = {
    out,
    tune,
    pooling: "pooler",
    tuneRate: 0.0001,
    tuneEpochs: 4,
    epochs: 1,
    patience: 4,
    rates: [0.001],
  };
  const { tuning, engine } = await train(rows.slice(0, 60), options);
  expect(tuning.at(-1).trainingLoss).toBeLessThan(tuning[0].trainingLoss);
  const [before, after] = [await loadModel(tiny("bert")), await loadModel(join(out, "encoder"))];
  const names = [
    "embeddings.word_embeddings",
    ...[0, 1, 2, 3].map((layer) => `encoder.layer.${layer}.output.dense`),
    "pooler.dense",
  ];
  const weightsOf = (model, name) => readFloats(model.tensors.get(`bert.${name}.weight`));
  expect(
    names.flatMap((name, stage) => (difference(weightsOf(before, name), weightsOf(after, name)) > 0 ? stage : [])),
  ).toEqual(stages);
  expect((await loadForecaster(out)).engine).toEqual(engine);
});

test.each([
  [{ model: tiny("longformer"), chunkTokens: undefined, tune: "all" }, "longformer"],
  [{ nystromformer: true, chunkTokens: undefined }, "nystromformer"],
])("%o trains, and the loss falls", async (options, kind) => {
  const out = emptyFolder();
  const brief = asForecastRows(plantedRows(40, 4, 3));
  const { tuning } = await train(brief, {
    ...options,
    out,
    tuneRate: 0.001,
    tuneEpochs: 4,
    epochs: 1,
    patience: 4,
    rates: [0.001],
  });
  expect(tuning.at(-1).trainingLoss).toBeLessThan(tuning[0].trainingLoss);
  expect((await loadModel(join(out, "encoder"))).checkpoint.config.model_type).toBe(kind);
  expect((await (await loadForecaster(out)).predict(rows[0])).prediction).toBeLessThan(0);
});

test("a run that is stopped while it tunes goes on to the same result", async () => {
  const [options, out, controller] = [{ tune: "top", epochs: 1 }, emptyFolder(), new AbortController()];
  const onProgress = ({ activity, done }) => activity === "training" && done === 5 && controller.abort();
  await expect(train(rows.slice(0, 50), { ...options, out, onProgress, signal: controller.signal })).rejects.toThrow(
    /abort/,
  );
  const steps = [];
  const resumed = await train(rows.slice(0, 50), { ...options, out, onResume: (step) => steps.push(step) });
  expect([steps, resumed.targets]).toEqual([[5], (await train(rows.slice(0, 50), options)).targets]);
});

test("a saved forecaster is neither replaced unasked, nor used once changed or from a later version", async () => {
  const out = emptyFolder();
  await train(rows.slice(0, 30), { out, epochs: 1 });
  await expect(train(rows, { out })).rejects.toThrow(/already holds/);
  await expect(train(rows.slice(0, 5), { out, overwrite: true })).rejects.toThrow(/give more rows/);
  expect([(await loadForecaster(out)).knownUntil, existsSync(join(out, ".training"))]).toEqual([
    rows[29].targetEnd,
    false,
  ]);
  await train(rows.slice(0, 31), { out, epochs: 1, overwrite: true });
  const [path, json] = [join(out, "forecaster.json"), readFileSync(join(out, "forecaster.json"), "utf8")];
  writeFileSync(path, json.replace('"width":16', '"width":17'));
  await expect(loadForecaster(out)).rejects.toMatchObject({ code: "damaged" });
  writeFileSync(path, json.replace('"format":1', '"format":2'));
  await expect(loadForecaster(out)).rejects.toThrow(/later version/);
});

test.each([
  [rows.map((row) => ({ ...row, targetEnd: "2030-01-01" })), {}, /leave 0 to train on .*--keep-overlap/],
  [rows, { testFrom: "2030-01-01" }, /none of the 150 rows .* is left to test/],
  [rows.map((row) => ({ ...row, previous: {} })), {}, /no previous value: 150/],
  [[{ ...rows[0], date: "1/2/2020" }], {}, /r0 has the date 1\/2\/2020/],
  [[{ ...rows[0], targets: { target: Number.NaN } }], {}, /r0 has a target that is not a number/],
  [[{ ...rows[0], targetEnd: "2001-01-01" }], {}, /r0 has a target that ends on 2001-01-01, before/],
  [[{ ...rows[0], previous: { target: 1e45 } }], {}, /r0 has a previous target of 1e\+45/],
  [rows, { testFrom: "2018-01-01", validationFrom: "2018-06-01" }, /validation cannot begin on 2018-06-01/],
  [rows, { features: ["Target"] }, /none named twice/],
  [rows, { tune: "some" }, /tune cannot be some/],
])("bad rows or settings are refused (%#)", async (given, options, message) => {
  await expect(train(given, options)).rejects.toThrow(message);
});

test("one text for every row never helps, though a curve of the previous value does", async () => {
  const curved = rows.map((row) => ({
    ...row,
    text: "the net sales",
    targets: { target: Math.cos(2 * row.previous.target) },
  }));
  const [{ verdict, comparisons }] = (await train(curved, { testFrom })).targets;
  expect([verdict, comparisons[1].text.control.value]).toEqual([
    expect.stringMatching(/^The text does not help/),
    expect.closeTo(0, 8),
  ]);
});

test("a company's history is found under any spelling, and grows with the rows that are evaluated", async () => {
  const [held, unseen] = [emptyFolder(), emptyFolder()];
  const options = { testFrom: rows[60].date, epochs: 1 };
  const [{ comparisons }] = (await train(rows, { ...options, out: held })).targets;
  await train(rows.slice(0, 61), { ...options, out: unseen });
  const forecaster = await loadForecaster(unseen);
  const [evaluated] = (await forecaster.evaluate(rows.slice(60))).targets;
  expect(errorsIn(evaluated.comparisons[0])["company-mean"]).toBeCloseTo(errorsIn(comparisons[1])["company-mean"], 6);
  const of = (row) => forecaster.predict({ ...rows[70], ...row }, { method: "company-mean" });
  expect((await of({ company: " c.10" })).prediction).toBe((await of({})).prediction);
  expect((await of({ company: "Other" })).warnings[0]).toMatch(/no company of this name/);
  expect((await of({ previous: {} })).prediction).toBe((await of({ previous: {}, company: null })).prediction);
  await expect(forecaster.predict({ ...rows[70], previous: {} }, { method: "copy" })).rejects.toThrow(
    /no method copy for this input/,
  );
});

test("it replaces nothing that it did not write, remembers the rows' Item, and claims only the coverage that it has", async () => {
  const out = emptyFolder();
  writeFileSync(join(out, "config.json"), "mine");
  const some = rows.slice(0, 25).map((row) => ({ ...row, item: "1a" }));
  await train(some, { out, epochs: 1, overwrite: true });
  const forecaster = await loadForecaster(out);
  expect([readFileSync(join(out, "config.json"), "utf8"), forecaster.layout.item]).toEqual(["mine", "1A"]);
  expect((await forecaster.predict(rows[99])).coverage).toBe(5 / 6);
  const project = emptyFolder();
  mkdirSync(join(project, "encoder"));
  await expect(train(some, { out: project, overwrite: true })).rejects.toThrow(
    /a folder encoder that Tenkay did not write/,
  );
});
