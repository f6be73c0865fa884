import { expect, test } from "vitest";
import { difference, Reference } from "../../test/support/parity.js";
import { AdamW, scheduledRate } from "./adamw.js";
import { compileGradients, GradientSums } from "./gradient-sums.js";
import { Inputs } from "./inputs.js";
import { crossEntropy } from "./losses.js";
import { linear, lookup } from "./ops.js";
import { parameter } from "./parameter.js";
import { Random } from "./random.js";

test.each([1, 2, 4])("12 steps, each accumulated over %i passes, end where PyTorch's AdamW does", async (passes) => {
  const reference = new Reference("test/fixtures/references/adamw.safetensors");
  const parameters = ["table", "weight", "bias"].map((name) =>
    parameter(name, reference.tensors.get(name).shape, reference.floats(name)),
  );
  const [table, weight, bias] = parameters.map(({ tensor }) => tensor);
  const [rows, classes] = [reference.floats("rows"), reference.floats("classes")];
  const inputs = new Inputs<number[]>();
  const ids = inputs.indices([inputs.size("rows", ({ length }) => length)], (places) =>
    Int32Array.from(places, (at) => rows[at]),
  );
  const output = crossEntropy(linear(lookup(table, ids), weight, bias), inputs, (places) =>
    places.map((at) => ({ label: classes[at], weight: 1 / 4 })),
  );
  const program = await compileGradients({ output, parameters, read: [] });
  const optimiser = new AdamW(parameters);
  for (let step = 0; step < 12; step++) {
    const sums = new GradientSums();
    for (let pass = 0; pass < passes; pass++) {
      await program.run(
        [0, 1, 2, 3].filter((at) => at % passes === pass).map((at) => 4 * step + at),
        0,
        sums,
      );
    }
    await optimiser.update(sums, {
      step: step + 1,
      learningRate: scheduledRate(0.1, step, 12, 3),
      weightDecay: 0.2,
      clip: 1,
    });
  }
  for (const { name, data } of parameters)
    expect(difference(data, reference.floats(`trained.${name}`)), name).toBeLessThan(1e-5);
});

test("several threads give exactly what one does", async () => {
  const random = new Random(1);
  const start = new Float32Array(2_000_000).map(() => random.uniform() - 0.5);
  async function trained(threads) {
    const parameters = ["a", "b", "c", "d"].map((name) => parameter(name, [1000, 2000], start.slice()));
    const optimiser = new AdamW(parameters, threads);
    for (const step of [1, 2]) {
      const sums = new GradientSums();
      for (const one of parameters) sums.addDense(one, one.data.toReversed());
      await optimiser.update(sums, { step, learningRate: 0.01, weightDecay: 0.1, clip: 1 });
    }
    await optimiser.release();
    return parameters.map(({ data }) => data);
  }
  const [[expected], several] = [await trained(1), await trained(3)];
  expect(difference(expected, start)).toBeGreaterThan(0.005);
  expect(several.map((data) => difference(data, expected))).toEqual([0, 0, 0, 0]);
});
