import { expect, test } from "vitest";
import { Random } from "../tensor/random.js";
import { sigmoid } from "./logistic.js";
import { fitTrees, TreeReader } from "./trees.js";

function fitted(examples, options) {
  const settings = { trees: 60, depth: 2, learningRate: 0.5, penalty: 1, featureShare: 1, random: new Random(0) };
  const reader = new TreeReader(fitTrees(examples, { ...settings, ...options }));
  return (features) => reader.logOdds(reader.collect(Object.entries(features)));
}

test("one stump takes the Newton step on each side, and an absent feature is zero", () => {
  const examples = [
    { features: [["a", -2]], label: true, weight: 6 },
    { features: [], label: false, weight: 3 },
    { features: [["a", 5]], label: false, weight: 1 },
  ];
  const logOdds = fitted(examples, { trees: 1, depth: 1, learningRate: 1 });
  // At even odds, each unit of weight has a slope of ±1/2 and a curvature of 1/4.
  expect([logOdds({ a: -2 }), logOdds({}), logOdds({ a: 5 })]).toEqual([3 / (1.5 + 1), -2 / (1 + 1), -1]);
});

test("trees learn what no linear model can, and only from the features that are kept", () => {
  const examples = Array.from({ length: 200 }, (_, n) => {
    const [a, b] = [n % 2, (n % 5) - 2];
    const label = (a === 1) !== b > 0;
    return { features: Object.entries({ a, b, leak: Number(label) }), label, weight: 1 };
  });
  const logOdds = fitted(examples, { keep: (name) => name !== "leak" });
  const corners = [{ b: -1 }, { b: 2 }, { a: 1 }, { a: 1, b: 1, leak: 1 }];
  expect(corners.map((corner) => sigmoid(logOdds(corner)))).toEqual([0, 1, 1, 0].map((p) => expect.closeTo(p, 1)));
});
