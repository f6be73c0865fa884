import { biGru } from "../../models/architectures/recurrent.js";
import { Layout } from "../../models/layers/layout.js";
import type { Scope } from "../../models/layers/scope.js";
import { joinRows } from "../../models/passes.js";
import type { Inputs } from "../../tensor/inputs.js";
import { add, concat, divide, max, multiply, reshape, sigmoid, subtract, sum, transpose } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";
import { batchNorm } from "./batch-norm.js";

// SPot's header classifier, at the sizes of its Table 3.

export const EMBEDDING_WIDTH = 300;
export const EMBEDDINGS = "embeddings";
export const NORM = "norm";
const UNITS = 50;
const DROPOUT = 0.2;

/** One header's tokens. */
export interface Tokens {
  ids: Int32Array;
  /** `[tokens, width]`, from an encoder. They stand in for the embedding table. */
  vectors?: Float32Array;
}

export interface Sizes {
  /** The rows of the embedding table. Null where the tokens come with their vectors. */
  words: number | null;
  width: number;
}

export interface Network {
  /** `[headers, 2]`: not a segment, and a segment. */
  logits: Tensor;
  /** The batch normalisation's. */
  statistics: Tensor[];
}

const swish = (x: Tensor): Tensor => multiply(x, sigmoid(x));

export function spotNetwork<Item extends Tokens>(
  scope: Scope,
  inputs: Inputs<readonly Item[]>,
  { words, width }: Sizes,
  isTraining: boolean,
): Network {
  const layout = new Layout(inputs, 1, ({ ids }) => ids.length);
  const ids = layout.perRow((item, position) => item.ids[position] as number);
  // [tokens, width]
  const embedded =
    words === null
      ? inputs.floats([layout.rows, width], (batch) => joinRows(batch.map(({ vectors }) => vectors as Float32Array)))
      : scope.embedding(EMBEDDINGS, ids, words, width);

  const stepsFirst = (x: Tensor): Tensor => transpose(x, [1, 0, 2]);
  const present = stepsFirst(layout.perSlot(() => 1));
  const x = stepsFirst(layout.sideBySide(scope.dropout("input", embedded, DROPOUT)));
  const { forward, backward } = biGru(scope.at("gru"), x, present, UNITS);
  // [steps, headers, 2 × units]
  const states = concat([forward.outputs, backward.outputs], -1);

  const average = divide(sum(multiply(states, present), 0), sum(present, 0));
  // A state is within ±1, so padding that is lowered by 2 is never the largest.
  const largest = max(add(states, multiply(subtract(present, 1), 2)), 0);
  const pooled = reshape(concat([average, largest], -1), [layout.sequences, 4 * UNITS]);

  const { output, statistics } = batchNorm(scope.at(NORM), pooled, isTraining);
  // The paper does not give the dense layer's width.
  const hidden = swish(scope.linear("dense", scope.dropout("pooled", output, DROPOUT), UNITS));
  return { logits: scope.linear("output", hidden, 2), statistics };
}
