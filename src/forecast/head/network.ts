import { biLstm } from "../../models/architectures/recurrent.js";
import { EXCLUDED } from "../../models/layers/groups.js";
import type { Scope } from "../../models/layers/scope.js";
import type { Inputs } from "../../tensor/inputs.js";
import { add, concat, multiply, relu, reshape, softmax, subtract, sum, sumAll, transpose } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Encoded } from "../corpus/encoded.js";

// Xia et al., "FETILDA" (2022), §3.3 and §3.4, as the authors' code has it. The output is linear, since a target may be negative.

export interface HeadShape {
  /** Of a chunk's vector. */
  width: number;
  /** The previous value, and any further columns. */
  numbers: number;
  /** Whether the pooled vector is divided by the number of chunks, as the paper's is. */
  dividesByChunks: boolean;
}

export interface HeadInput extends Encoded {
  numbers: readonly number[];
  /** For training. */
  target?: number;
}

export interface Network {
  /** `[chunks, texts, width]`, as given. */
  vectors: Tensor;
  /** `[texts, chunks]` */
  attention: Tensor;
  /** `[texts, FEATURES]` */
  features: Tensor;
  /** `[texts, 1]` */
  output: Tensor;
  /** The mean squared error. */
  loss: Tensor;
}

export const FEATURES = 600;
const DROPOUT = 0.1;
const LEAK = 0.01;

const leakyRelu = (x: Tensor): Tensor => add(multiply(relu(x), 1 - LEAK), multiply(x, LEAK));
/** A text with no chunks has one of padding, which pools to zero. */
export const longestOf = (batch: readonly Encoded[]): number => Math.max(1, ...batch.map(({ chunks }) => chunks));

/** `fixed` is not trained. It standardises a chunk's vector, and its `focus`, if not zero, favours chunks like it. */
export function attentionHead(
  scope: Scope,
  inputs: Inputs<readonly HeadInput[]>,
  { width, numbers, dividesByChunks }: HeadShape,
  fixed: Record<"centre" | "factor" | "focus", Tensor>,
): Network {
  const [steps, texts] = [inputs.size("steps", longestOf), inputs.size("texts", ({ length }) => length)];
  const perText = (
    size: number,
    of: (text: HeadInput, batch: readonly HeadInput[]) => number | readonly number[],
  ): Tensor => inputs.floats([texts, size], (batch) => Float32Array.from(batch.flatMap((text) => of(text, batch))));
  const vectors = inputs.floats([steps, texts, width], (batch) => {
    const padded = new Float32Array(longestOf(batch) * batch.length * width);
    for (const [column, text] of batch.entries()) {
      const rows = text.vectors();
      for (let step = 0; step < text.chunks; step++)
        padded.set(rows.subarray(step * width, (step + 1) * width), (step * batch.length + column) * width);
    }
    return padded;
  });
  const present = inputs.floats([steps, texts, 1], (batch) =>
    new Float32Array(longestOf(batch) * batch.length).map((_, at) =>
      Number(Math.floor(at / batch.length) < (batch[at % batch.length] as HeadInput).chunks),
    ),
  );

  const chunks = multiply(multiply(subtract(vectors, fixed.centre), fixed.factor), present);
  const { forward, backward } = biLstm(scope.at("lstm"), chunks, present, width);
  const query = add(forward.final, backward.final); // [texts, width]
  const scores = sum(add(multiply(add(forward.outputs, backward.outputs), query), multiply(chunks, fixed.focus)), -1); // [steps, texts, 1]
  const attention = softmax(transpose(reshape(add(scores, multiply(subtract(1, present), EXCLUDED)), [steps, texts])));
  const pooled = reshape(sum(multiply(chunks, reshape(transpose(attention), present.shape)), 0), [texts, width]);
  const document = dividesByChunks
    ? multiply(
        pooled,
        perText(1, ({ chunks }) => 1 / Math.max(chunks, 1)),
      )
    : pooled;

  const features = scope.dropout("features", leakyRelu(scope.linear("hidden", document, FEATURES)), DROPOUT);
  const output = scope.linear("output", concat([perText(numbers, (text) => text.numbers), features], 1), 1);
  const error = subtract(
    output,
    perText(1, ({ target = 0 }) => target),
  );
  const loss = sumAll(
    multiply(
      multiply(error, error),
      perText(1, (_, { length }) => 1 / length),
    ),
  );
  return { vectors, attention, features, output, loss };
}
