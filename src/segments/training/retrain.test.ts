import { expect, test } from "vitest";
import { page, table } from "../../../test/support/html.js";
import { parseDocument } from "../../document/read.js";
import { parseModel, serialiseModel, shippedModel } from "../classifier/model.js";
import { readSegments } from "../read.js";
import { retrain } from "./retrain.js";

const list = (title, total, names, amount) =>
  `<p><b>${title}</b></p>${table(
    ["(in millions)", "Three Months Ended June 30, 2024"],
    ...names.map((name, index) => [name, `$${amount + 7 * index}`]),
    [total, `$${names.reduce((sum, _, index) => sum + amount + 7 * index, 0)}`],
  )}`;
const filing = (segments, amount = 210) =>
  parseDocument(
    page(
      list("Net sales by segment", "Total net sales", segments, amount),
      list("Long-term debt", "Total debt", ["Kelvar notes", "Term loan"], amount + 300),
    ),
  );
const found = (document, model, known = []) =>
  Object.fromEntries(
    readSegments(document, { model, known })
      .figures.filter(({ kind }) => kind !== "total")
      .map(({ segment, confidence }) => [segment, confidence]),
  );

const NAMES = ["Zorvex", "Quillon", "Marine Pumps", "Tax"];
const document = filing(NAMES);
const taught = (segments, notSegments, model = shippedModel()) => retrain(model, [{ document, segments, notSegments }]);

test("names come out as the user says, also once stored and in the next filing", () => {
  expect(Object.keys(found(document))).toEqual(["Zorvex", "Quillon", "Marine Pumps"]);
  const model = parseModel(serialiseModel(taught(["TAX segment", "Kelvar Notes"], ["Quillon"])));
  for (const read of [document, filing(NAMES, 260)])
    expect(Object.keys(found(read, model, ["Quillon"]))).toEqual(["Zorvex", "Marine Pumps", "Tax", "Kelvar notes"]);
});

test("other names barely move, though masking gives them the same words", () => {
  const other = filing(["Vantrix", "Europe", "Software"]);
  const model = taught([], ["Quillon"]);
  const [before, after] = [found(other), found(other, model)];
  expect(Object.keys(after)).toEqual(["Vantrix", "Europe", "Software"]);
  for (const name of Object.keys(before)) expect(Math.abs(after[name] - before[name])).toBeLessThan(0.05);
  expect(model.secondPass.weights).not.toEqual(shippedModel().secondPass.weights);
});

test("a later lesson undoes an earlier one", () => {
  const rejected = taught(["Tax"], ["Quillon"]);
  expect(Object.keys(found(document, taught(["Quillon"], ["Tax"], rejected)))).toEqual(NAMES.slice(0, 3));
});

test("it is deterministic, leaves the given model alone, and learns nothing from a name that is not printed", () => {
  const stored = serialiseModel(shippedModel());
  expect(serialiseModel(taught(["Tax"], ["Zorvex"]))).toBe(serialiseModel(taught(["Tax"], ["Zorvex"])));
  expect(serialiseModel(shippedModel())).toBe(stored);
  const unmoved = taught(["Nowhere"], ["Nothing"]);
  expect([unmoved.taught.size, found(document, unmoved)]).toEqual([0, found(document)]);
});
