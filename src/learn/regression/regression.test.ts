import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { difference } from "../../../test/support/parity.js";
import { KernelFitter, kernelPredictor } from "./kernel.js";
import { fitLinear, predictLinear } from "./linear.js";

const { x, y, predictions } = JSON.parse(readFileSync("test/fixtures/references/regressors.json", "utf8"));
const sparse = (row) => ({
  indexes: Int32Array.from(row.flatMap((value, column) => (value ? column : []))),
  values: Float32Array.from(row.filter(Boolean)),
});
const rowsOf = (matrix) => ({ count: matrix.length, width: matrix[0].length, at: (row) => sparse(matrix[row]) });
const [seen, fresh] = [x.slice(0, 60), x.slice(60).map(sparse)];
const linear = (penalty) => (row) => predictLinear(fitLinear(rowsOf(seen), y, penalty), row);
const kernels = new KernelFitter(seen.map(sparse), 6, y);

test.each([
  ["linear", linear(0), 1e-5],
  ["ridge", linear(3), 1e-5],
  ["kernel ridge", kernelPredictor(kernels.ridge(0.1, 0.1), 6), 1e-5],
  ["support vectors", kernelPredictor(kernels.supportVectors(0.1, 1e-4, 0.2), 6), 2e-3],
  ["wide support vectors", kernelPredictor(kernels.supportVectors(10, 0.2, 0.2), 6), 2e-3],
])("%s predicts as scikit-learn does", (name, predict, tolerance) => {
  expect(
    difference(
      fresh.map((row) => predict(row)),
      predictions[name],
    ),
  ).toBeLessThan(tolerance);
});

test("a column that is free of the penalty is fitted exactly, even beside its twin", () => {
  fc.assert(
    fc.property(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 }), (slope, level) => {
      const model = fitLinear(
        rowsOf(seen.map((row) => [row[0], ...row])),
        seen.map(([first]) => slope * first + level),
        100,
        2,
      );
      expect(predictLinear(model, sparse([1, 1, 5, 0, 0, 0, 0]))).toBeCloseTo(slope + level, 3);
    }),
  );
});
