import { expect, test } from "vitest";
import { PIPELINES, tiny } from "../../test/support/models.js";
import { loadClassifier } from "./classifier.js";
import { evaluateClassifier } from "./evaluate.js";
import { createSentiment } from "./sentiment.js";
import { createZeroShot } from "./zero-shot.js";

const { texts, classified, zeroShot } = PIPELINES;
const near = (rows) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).map(([label, value]) => [label, expect.closeTo(value, 5)])));

test.each(zeroShot)("zero-shot with $kind and $labels equals transformers' pipeline", async (job) => {
  const options = { labels: job.labels, template: job.hypothesis_template, multiLabel: job.multi_label };
  expect(await (await createZeroShot({ model: tiny(job.kind), ...options })).label(texts)).toEqual(near(job.expected));
});

test("sentiment is P(positive) − P(negative), with the labels of id2label", async () => {
  const readings = await (await createSentiment({ model: tiny("bert") })).score(texts);
  expect(readings.map(({ probabilities }) => probabilities)).toEqual(near(classified));
  expect(readings.map(({ score }) => score)).toEqual(
    classified.map(({ positive, negative }) => expect.closeTo(positive - negative, 5)),
  );
});

test("a long text is read to its end, each chunk counting by its length", async () => {
  const classifier = await loadClassifier(tiny("bert"), { chunkTokens: 5 });
  const logOdds = (await classifier.predict(["net sales rose", "loss", "net sales rose loss"])).map(
    ({ probabilities }) => Math.log(probabilities.positive / probabilities.negative),
  );
  expect(Math.abs(logOdds[0] - logOdds[1])).toBeGreaterThan(1e-3);
  expect(logOdds[2]).toBeCloseTo(0.75 * logOdds[0] + 0.25 * logOdds[1], 5);
});

test("an evaluation counts each label's rows, whatever their case", async () => {
  const classifier = await loadClassifier(tiny("bert"));
  const [{ label, unfamiliar }] = await classifier.predict(["net"]);
  const other = classifier.labels.find((name) => name !== label);
  const rows = [label, label.toUpperCase(), label, other].map((name) => ({ text: "net", label: name }));
  const { accuracy, macroF1, labels } = await evaluateClassifier(classifier, rows);
  expect({ accuracy, macroF1, unfamiliar }).toEqual({ accuracy: 0.75, macroF1: 3 / 7, unfamiliar: null });
  expect(labels.find((scores) => scores.label === other)).toMatchObject({ rows: 1, precision: null, recall: 0 });
  await expect(evaluateClassifier(classifier, [{ text: "net", label: "mixed" }])).rejects.toThrow(
    /has no label "mixed"/,
  );
});

test.each([
  [{ labels: ["a", "A"] }, /empty or repeated/],
  [{ labels: ["a"], template: "No place." }, /template has no \{\}/],
  [{ labels: ["a"], model: tiny("bert") }, /bert has no label for entailment/],
])("zero-shot refuses %o", async (options, message) => {
  await expect(createZeroShot({ model: tiny("bart"), ...options })).rejects.toThrow(message);
});
