import { expect, test } from "vitest";
import { difference, parity, Reference, wholeGradient } from "../../../test/support/parity.js";
import { compileGradients, GradientSums } from "../../tensor/gradient-sums.js";
import { add, concat, multiply, sumAll, tanh } from "../../tensor/ops.js";
import { constant } from "../../tensor/tensor.js";
import { Scope } from "../layers/scope.js";
import { loadModel } from "../model.js";
import { Weights } from "../weights.js";
import { biGru, biLstm } from "./recurrent.js";

const referenceOf = (name) => new Reference(`test/fixtures/references/${name}.safetensors`);

test.each(["bert", "roberta", "bart", "longformer", "nystromformer", "layoutlmv3"])(
  "%s gives the hidden states, logits, masked logits and gradients of transformers",
  async (name) => {
    const differences = await parity(await loadModel(`test/fixtures/models/${name}`), referenceOf(name));
    expect(Object.keys(differences).length).toBeGreaterThan(40);
    expect(Object.entries(differences).filter(([, size]) => !(size < 1e-4))).toEqual([]);
  },
);

test.each([
  ["lstm", biLstm],
  ["gru", biGru],
])("a bidirectional %s gives PyTorch's outputs and gradients on sequences of unequal length", async (name, layer) => {
  const reference = referenceOf(name);
  const weights = new Weights(name, reference.tensors);
  const scope = new Scope(weights, { trains: () => true });
  const lengths = reference.floats("lengths");
  const present = constant(
    new Float32Array(18).map((_, at) => Number(Math.floor(at / 3) < lengths[at % 3])),
    [6, 3, 1],
  );
  const { forward, backward } = layer(scope, scope.weight("x", [6, 3, 5]), present, 4);
  const outputs = multiply(concat([forward.outputs, backward.outputs], -1), present);
  const final = concat([forward.final, backward.final], -1);
  const output = add(sumAll(tanh(outputs)), sumAll(multiply(final, final)));

  const parameters = [...weights.held.values()];
  const gradients = new GradientSums();
  const program = await compileGradients({ output, parameters, read: [outputs, final] });
  const results = await program.run(null, 0, gradients);
  expect(difference(results[0], reference.floats("outputs"))).toBeLessThan(1e-5);
  expect(difference(results[1], reference.floats("final"))).toBeLessThan(1e-5);
  expect(parameters).toHaveLength(9);
  for (const parameter of parameters) {
    const expected = reference.floats(`gradient.${parameter.name}`);
    expect(difference(wholeGradient(gradients, parameter), expected), parameter.name).toBeLessThan(1e-5);
  }
});
