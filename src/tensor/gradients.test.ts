import fc from "fast-check";
import { expect, test } from "vitest";
import { differentiate } from "./backward.js";
import * as ops from "./ops.js";
import { parameter } from "./parameter.js";
import { compile } from "./program.js";
import { dropoutMask, Random } from "./random.js";
import { scalar } from "./tensor.js";

// Each takes and gives a [rows, columns] tensor, and may use a second of that shape and a [columns] one.
const STEPS = {
  add: (x, _, row) => ops.add(x, row),
  subtract: (x, y) => ops.subtract(y, x),
  multiply: (x, y) => ops.multiply(x, y),
  divide: (x, y) => ops.divide(y, ops.add(ops.multiply(x, x), 1)),
  exp: (x) => ops.exp(ops.tanh(x)),
  sigmoid: ops.sigmoid,
  gelu: ops.gelu,
  geluTanh: ops.geluTanh,
  softmax: ops.softmax,
  logSoftmax: ops.logSoftmax,
  layerNorm: (x, _, row) => ops.layerNorm(x, row, row, 0.5),
  matmul: (x, y) => ops.matmul(ops.tanh(ops.matmul(x, ops.transpose(y))), y),
  linear: (x, y, row) => ops.linear(ops.tanh(ops.linear(x, y)), ops.transpose(y), row),
  sum: (x, y) => ops.multiply(ops.expand(ops.sum(x, 0), x.shape), y),
  slice: (x, y) => ops.slice(ops.concat([y, x], 1), 1, 1, x.shape[1]),
  reshape: (x) => ops.reshape(ops.transpose(x), x.shape),
  dropout: (x) => ops.dropout(x, 0.25, "site"),
};

test("the gradients of any chain of operations agree with finite differences", async () => {
  const size = fc.integer({ min: 1, max: 4 });
  const chains = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(chains, size, size, fc.nat(), async (chain, rows, columns, seed) => {
    const random = new Random(seed);
    const drawn = (...shape) =>
      parameter(
        "",
        shape,
        new Float32Array(shape.reduce((a, b) => a * b)).map(() => 2 * random.uniform() - 1),
      );
    const parameters = [drawn(rows, columns), drawn(rows, columns), drawn(columns)];
    const [x, y, row] = parameters.map(({ tensor }) => tensor);
    const result = chain.reduce((soFar, name) => STEPS[name](soFar, y, row), x);
    const loss = ops.sumAll(ops.multiply(result, drawn(rows, columns).tensor));
    const program = await compile([loss, ...differentiate(loss, scalar(1), [x, y, row])]);
    const [, ...gradients] = await program.run(null);
    for (const [index, { data }] of parameters.entries()) {
      const at = random.below(data.length);
      const [value, losses] = [data[at], []];
      for (const shift of [0.005, -0.005, 0]) {
        data[at] = value + shift;
        losses.push((await program.run(null))[0][0]);
      }
      const expected = (losses[0] - losses[1]) / 0.01;
      expect(Math.abs(gradients[index][at] - expected)).toBeLessThan(3e-3 * Math.max(1, Math.abs(expected)));
    }
    await program.release();
  });
  await fc.assert(property, { numRuns: 200 });
});

test("dropout keeps the mean, and repeats only for the same seed and site", () => {
  const mask = (seed, site) => Array.from(dropoutMask(seed, site, 0.1, 20_000));
  expect(mask(1, "a").filter((kept) => kept === 0).length / 20_000).toBeCloseTo(0.1, 2);
  expect(mask(1, "a").reduce((sum, kept) => sum + kept) / 20_000).toBeCloseTo(1, 1);
  expect(mask(1, "a")).toEqual(mask(1, "a"));
  expect(mask(2, "a")).not.toEqual(mask(1, "a"));
  expect(mask(1, "b")).not.toEqual(mask(1, "a"));
});
