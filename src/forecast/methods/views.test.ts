import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { difference } from "../../../test/support/parity.js";
import { addInto, dotDense } from "../../learn/regression/sparse.js";
import { Vocabulary } from "../corpus/vocabulary.js";
import { fitWordView, wordFeatures } from "./views.js";

const { texts, cosines } = JSON.parse(readFileSync("test/fixtures/references/regressors.json", "utf8"));
const vocabulary = new Vocabulary();
const counts = texts.map((text) => vocabulary.count(text.toUpperCase(), true));
const cases = counts.map((terms) => ({ terms: () => terms }));

test("TF-IDF is scikit-learn's", () => {
  const rows = counts.map((terms) => wordFeatures(fitWordView("tf-idf", cases, 5), terms));
  const first = new Float64Array(5);
  addInto(first, rows[0], 1);
  expect(
    difference(
      rows.map((row) => dotDense(row, first)),
      cosines,
    ),
  ).toBeLessThan(1e-6);
});

test("LOG1P counts only the listed words", () => {
  const view = fitWordView("log1p", cases, 5, new Set(vocabulary.count("loss unheard").indexes));
  expect([...wordFeatures(view, vocabulary.count("Loss, net loss 12")).values]).toEqual([
    expect.closeTo(Math.log(3), 6),
  ]);
});
