import { expect, test } from "vitest";
import { differentiate } from "../../tensor/backward.js";
import { Inputs } from "../../tensor/inputs.js";
import { sumAll, tanh } from "../../tensor/ops.js";
import { compile } from "../../tensor/program.js";
import { lengthOf, product } from "../../tensor/shapes.js";
import { operationsBehind, scalar } from "../../tensor/tensor.js";
import { Scope } from "../layers/scope.js";
import { Weights } from "../weights.js";
import { architectureOf } from "./choose.js";

const SMALL = { vocab_size: 50, hidden_size: 16, num_hidden_layers: 2, num_attention_heads: 2, intermediate_size: 16 };
const sequence = (length) => [{ ids: new Int32Array(length).map((_, at) => at % 50), types: new Int32Array(length) }];

/** The first layer's gradient, and by how much the graph's tensors grow when the sequence doubles. */
function trainingGraph(config, tokens) {
  const weights = new Weights("small");
  const architecture = architectureOf("small", { ...SMALL, ...config });
  const { summary } = architecture.encode(
    new Scope(weights, { trains: () => true, initialises: () => 0, deviation: 0.2 }),
    new Inputs(),
  );
  const key = [...weights.held.values()].find(({ name }) => name.endsWith("0.attention.self.key.weight"));
  const gradients = differentiate(sumAll(tanh(summary)), scalar(1), [key.tensor]);
  const largest = (length) =>
    Math.max(
      ...operationsBehind(gradients).map(({ outputs }) =>
        lengthOf(product(outputs[0].shape), { batch: sequence(length) }),
      ),
    );
  return { architecture, gradients, growth: largest(tokens) / largest(tokens / 2) };
}

test.each([
  [4096, { model_type: "longformer", max_position_embeddings: 4098, attention_window: 512 }],
  [8192, { model_type: "nystromformer", max_position_embeddings: 8192, segment_means_seq_len: 8192 }],
])("%i tokens train in memory that is linear in their number", async (tokens, config) => {
  const { architecture, gradients, growth } = trainingGraph(config, tokens);
  expect(architecture.maxTokens).toBe(tokens);
  expect(growth).toBeCloseTo(2, 1);
  const [gradient] = await (await compile(gradients)).run(sequence(tokens));
  expect(gradient.every((value) => Number.isFinite(value) && value !== 0)).toBe(true);
});

test("by the same measure, full attention is quadratic", () => {
  expect(trainingGraph({ max_position_embeddings: 4096 }, 4096).growth).toBe(4);
});
