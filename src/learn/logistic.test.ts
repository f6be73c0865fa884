import { expect, test } from "vitest";
import { fitLogistic, probability } from "./logistic.js";

const examples = Array.from({ length: 60 }, (_, n) => ({
  features: Object.entries({ a: n % 2, b: (n % 5) / 2, c: ((n * 7) % 11) - 5 }),
  label: (n % 2) + (n % 5) + ((n * 3) % 7) > 5,
  weight: 1 + (n % 3),
}));

test("the fit agrees with scikit-learn's to 1e-5 (bench/reference/logistic.py)", () => {
  const { bias, weights } = fitLogistic(examples, { penalty: 2, tolerance: 1e-14 });
  expect([bias, ...weights.values()]).toEqual(
    [-1.547424, 0.510692, 1.281736, -0.1562398].map((value) => expect.closeTo(value, 5)),
  );
});

test("with every feature refused, the probability is the weighted share of positives", () => {
  const model = fitLogistic(examples, { penalty: 2, keep: () => false, tolerance: 1e-14 });
  const positives = examples.reduce((sum, { label, weight }) => sum + (label ? weight : 0), 0);
  expect(probability(model, [["a", 9]])).toBeCloseTo(positives / 120, 6);
});
