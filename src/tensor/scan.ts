import { dimOf } from "./shapes.js";
import { operate, type Recurrence, type Shape, type Tensor } from "./tensor.js";

export interface Loop {
  /** Carried from step to step. */
  initial: readonly Tensor[];
  /** Each `[steps, …]`. A step gets one item of each. */
  sequences: readonly Tensor[];
  reverse: boolean;
  body(states: Tensor[], items: Tensor[]): { states: Tensor[]; emitted: Tensor[] };
  recurrence?: Recurrence;
}

const argument = (shape: Shape): Tensor => ({ shape, type: "float32", source: { kind: "argument" } });

/** The final states, and what the steps emitted, stacked in the sequences' order. */
export function loop({ initial, sequences, reverse, body, recurrence }: Loop): { states: Tensor[]; emitted: Tensor[] } {
  const before = initial.map(({ shape }) => argument(shape));
  const items = sequences.map(({ shape }) => argument(shape.slice(1)));
  const { states, emitted } = body(before, items);
  const steps = dimOf(sequences[0] as Tensor, 0);
  const outputs = operate(
    {
      operator: "Scan",
      inputs: [...initial, ...sequences],
      attributes: {
        num_scan_inputs: sequences.length,
        scan_input_directions: sequences.map(() => Number(reverse)),
        scan_output_directions: emitted.map(() => Number(reverse)),
      },
      body: { arguments: [...before, ...items], results: [...states, ...emitted] },
      recurrence,
    },
    [...initial, ...emitted.map(({ shape, type }) => ({ shape: [steps, ...shape], type }))],
  );
  return { states: outputs.slice(0, initial.length), emitted: outputs.slice(initial.length) };
}

/** The state after each step, `[steps, …]`. */
export function recur(initial: Tensor, sequences: readonly Tensor[], recurrence: Recurrence): Tensor {
  const body: Loop["body"] = ([state], items) => {
    const projected = recurrence.project(state as Tensor);
    const next = recurrence.step(state as Tensor, projected, items);
    // The gradient runs each step again from these.
    return { states: [next], emitted: [next, state as Tensor, projected] };
  };
  return loop({ initial: [initial], sequences, reverse: recurrence.reverse, body, recurrence }).emitted[0] as Tensor;
}
