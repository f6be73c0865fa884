import { add, addAll, concat, matmul, max, multiply, reshape, transpose } from "../tensor/ops.js";
import { widthOf } from "../tensor/shapes.js";
import type { Tensor } from "../tensor/tensor.js";
import type { Architecture, Encoding } from "./architectures/types.js";
import type { Scope } from "./layers/scope.js";

/** Reads one vector for each sequence, `[sequences, width]`, from its encoding. */
export type Readout = (encoding: Encoding, scope: Scope, architecture: Architecture) => Tensor;

export function meanOver({ layout }: Encoding, states: Tensor[]): Tensor {
  const shares = layout.perSlot((input) => 1 / layout.lengthOf(input));
  const mean = matmul(transpose(shares), layout.sideBySide(addAll(states)));
  return multiply(reshape(mean, [layout.sequences, widthOf(mean)]), 1 / states.length);
}

function maxOver({ layout }: Encoding, states: Tensor[]): Tensor {
  const padding = reshape(layout.groups.bias, [layout.sequences, layout.longest, 1]);
  const largest = max(
    concat(
      states.map((state) => max(add(layout.sideBySide(state), padding), 1)),
      1,
    ),
    1,
  );
  return reshape(largest, [layout.sequences, widthOf(largest)]);
}

const secondLast = ({ states }: Encoding): Tensor[] => states.slice(-2, -1);
const lastFour = ({ states }: Encoding): Tensor[] => states.slice(1).slice(-4);

/** FETILDA's five (Xia et al., 2022, §3.2), and the two that sentence-transformers use. */
export const POOLINGS = {
  pooler: ({ summary }, scope, architecture) => architecture.pool(scope, summary),
  "mean-second-last": (encoding) => meanOver(encoding, secondLast(encoding)),
  "max-second-last": (encoding) => maxOver(encoding, secondLast(encoding)),
  "mean-last-four": (encoding) => meanOver(encoding, lastFour(encoding)),
  "max-last-four": (encoding) => maxOver(encoding, lastFour(encoding)),
  mean: (encoding) => meanOver(encoding, encoding.states.slice(-1)),
  first: ({ summary }) => summary,
} satisfies Record<string, Readout>;

export type Pooling = keyof typeof POOLINGS;
