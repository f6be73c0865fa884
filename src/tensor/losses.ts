import type { Inputs } from "./inputs.js";
import { logSoftmax, multiply, sumAll } from "./ops.js";
import { widthOf } from "./shapes.js";
import type { Tensor } from "./tensor.js";

export interface Target {
  label: number;
  /** Its share of the loss. Shares that sum to 1 over a step give the mean, however the step is split into passes. */
  weight: number;
}

/** The weighted sum over the rows of `logits`, `[rows, classes]`. */
export function crossEntropy<Batch>(
  logits: Tensor,
  inputs: Inputs<Batch>,
  targetsOf: (batch: Batch) => readonly Target[],
): Tensor {
  const classes = widthOf(logits);
  const minusRight = inputs.floats(logits.shape, (batch) => {
    const targets = targetsOf(batch);
    const cells = new Float32Array(targets.length * classes);
    for (const [row, { label, weight }] of targets.entries()) cells[row * classes + label] = -weight;
    return cells;
  });
  return sumAll(multiply(logSoftmax(logits), minusRight));
}
