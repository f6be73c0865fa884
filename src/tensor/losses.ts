import type { Inputs } from "./inputs.js";
import { logSoftmax, multiply, sumAll } from "./ops.js";
import { widthOf } from "./shapes.js";
import type { Tensor } from "./tensor.js";

/** Summed over the rows of `logits`, `[rows, classes]`. `classesOf` gives each row's right class. */
export function crossEntropy<Batch>(
  logits: Tensor,
  inputs: Inputs<Batch>,
  classesOf: (batch: Batch) => readonly number[],
): Tensor {
  const classes = widthOf(logits);
  const minusRight = inputs.floats(logits.shape, (batch) => {
    const labels = classesOf(batch);
    const cells = new Float32Array(labels.length * classes);
    for (const [row, label] of labels.entries()) cells[row * classes + label] = -1;
    return cells;
  });
  return sumAll(multiply(logSoftmax(logits), minusRight));
}
