import { expect, test } from "vitest";
import { page, table } from "../../test/support/html.js";
import { context, fact, xbrlHeader } from "../../test/support/xbrl.js";
import { parseDocument } from "../document/read.js";
import { logit } from "../learn/logistic.js";
import { KNOWN_THRESHOLD, SEGMENT_THRESHOLD } from "./classifier/classify.js";
import { shippedModel } from "./classifier/model.js";
import { readSegments } from "./read.js";

const CHANCES = { zorvex: 0.99, quillon: (KNOWN_THRESHOLD + SEGMENT_THRESHOLD) / 2, kelvar: KNOWN_THRESHOLD / 2 };
// A model that judges by the name alone.
const model = {
  ...shippedModel(),
  secondPass: { bias: 0, weights: new Map() },
  trees: { features: [], trees: [] },
  taught: new Map(Object.entries(CHANCES).map(([key, chance]) => [key, logit(chance)])),
};
const sales = (quillon) =>
  table(
    ["Net sales (in millions)", "Year Ended December 31, 2024"],
    ["Zorvex", "$410"],
    ["Quillon", quillon],
    ["Kelvar", "$90"],
  );
const names = ({ figures }) => figures.map(({ segment }) => segment);

test("a known name is a segment only if it is doubtful, and being known does not change what is", () => {
  const document = parseDocument(page(sales("$275")));
  const alone = readSegments(document, { model });
  const withKnown = readSegments(document, { model, known: ["QUILLON segment", "Kelvar"] });
  expect([names(alone), alone.doubtful]).toEqual([["Zorvex"], ["quillon"]]);
  expect([names(withKnown), withKnown.doubtful]).toEqual([["Zorvex", "Quillon"], ["quillon"]]);
  expect(readSegments(document, { model, known: ["Zorvex", "Kelvar"] })).toEqual(alone);
});

test("a name whose numbers are all tagged is not doubtful", () => {
  const document = parseDocument(page(xbrlHeader(context("all")), sales(fact("all", "275"))));
  const alone = readSegments(document, { model });
  expect([names(alone), alone.doubtful]).toEqual([["Zorvex"], []]);
  expect(readSegments(document, { model, known: ["Quillon"] })).toEqual(alone);
});
