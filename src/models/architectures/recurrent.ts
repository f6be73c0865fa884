import {
  add,
  concat,
  linear,
  multiply,
  reshape,
  sigmoid,
  slice,
  split,
  subtract,
  tanh,
  zeros,
} from "../../tensor/ops.js";
import { recur } from "../../tensor/scan.js";
import { dimOf, product, total, widthOf } from "../../tensor/shapes.js";
import type { Dim, Tensor } from "../../tensor/tensor.js";
import type { Scope } from "../layers/scope.js";
import type { Initialiser } from "../weights.js";

// One bidirectional layer, with the equations, gate order and weight names of PyTorch's LSTM and GRU.

interface Cell {
  gates: number;
  /** How many vectors the state holds. The output is the first. */
  stateParts: number;
  /** Both projections are `[batch, gates × width]`. */
  step(fromInput: Tensor, fromOutput: Tensor, state: Tensor): Tensor;
}

type Three = [Tensor, Tensor, Tensor];

const LSTM: Cell = {
  gates: 4,
  stateParts: 2,
  step(fromInput, fromOutput, state) {
    const [input, forget, candidate, output] = split(add(fromInput, fromOutput), 4) as [...Three, Tensor];
    const memory = add(
      multiply(sigmoid(forget), split(state, 2)[1] as Tensor),
      multiply(sigmoid(input), tanh(candidate)),
    );
    return concat([multiply(sigmoid(output), tanh(memory)), memory], -1);
  },
};

const GRU: Cell = {
  gates: 3,
  stateParts: 1,
  step(fromInput, fromOutput, state) {
    const [inputReset, inputUpdate, inputCandidate] = split(fromInput, 3) as Three;
    const [stateReset, stateUpdate, stateCandidate] = split(fromOutput, 3) as Three;
    const candidate = tanh(add(inputCandidate, multiply(sigmoid(add(inputReset, stateReset)), stateCandidate)));
    return add(candidate, multiply(sigmoid(add(inputUpdate, stateUpdate)), subtract(state, candidate)));
  },
};

export interface Direction {
  /** `[steps, batch, width]`. Over padding, the state stands still. */
  outputs: Tensor;
  /** `[batch, width]`: after the whole sequence. */
  final: Tensor;
}

/** `x` is `[steps, batch, features]`. `present` is `[steps, batch, 1]`: 1 within a sequence and 0 past its end. */
export type Recurrent = (
  scope: Scope,
  x: Tensor,
  present: Tensor,
  width: number,
) => Record<"forward" | "backward", Direction>;

function bidirectional(cell: Cell): Recurrent {
  return (scope, x, present, width) => {
    const [steps, batch] = x.shape as [Dim, Dim];
    const gateWidth = cell.gates * width;
    const uniform: Initialiser = (random) => (2 * random.uniform() - 1) / Math.sqrt(width);
    const rows = reshape(x, [product([steps, batch]), dimOf(x, 2)]);

    function direction(suffix: string, reverse: boolean): Direction {
      const weights = (kind: string, features: number): [Tensor, Tensor] => [
        scope.weight(`weight_${kind}_l0${suffix}`, [gateWidth, features], uniform),
        scope.weight(`bias_${kind}_l0${suffix}`, [gateWidth], uniform),
      ];
      const projected = reshape(linear(rows, ...weights("ih", widthOf(x))), [steps, batch, gateWidth]);
      const shared = weights("hh", width);
      const project = (state: Tensor): Tensor => linear(slice(state, -1, 0, width), ...shared);
      const step = (state: Tensor, fromOutput: Tensor, [fromInput, isPresent]: Tensor[]): Tensor => {
        const next = cell.step(fromInput as Tensor, fromOutput, state);
        return add(state, multiply(isPresent as Tensor, subtract(next, state)));
      };
      const states = recur(zeros([batch, cell.stateParts * width]), [projected, present], {
        project,
        step,
        shared,
        reverse,
      });
      const outputs = slice(states, -1, 0, width);
      return { outputs, final: reshape(slice(outputs, 0, reverse ? 0 : total([steps, -1]), 1), [batch, width]) };
    }

    return { forward: direction("", false), backward: direction("_reverse", true) };
  };
}

export const biLstm: Recurrent = bidirectional(LSTM);
export const biGru: Recurrent = bidirectional(GRU);
