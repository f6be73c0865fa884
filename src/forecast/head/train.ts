import { meanSquaredError } from "../../learn/metrics.js";
import { fitLinear } from "../../learn/regression/linear.js";
import { mean } from "../../learn/vectors.js";
import { type LoopOptions, type Outcome, type Task, train } from "../../models/training/loop.js";
import { type Recipe, recipeOf } from "../../models/training/settings.js";
import { numbersRows } from "../methods/views.js";
import { type Head, type HeadWeights, inBatches } from "./head.js";
import { FEATURES, type HeadInput } from "./network.js";

export type HeadRecipe = Pick<Recipe, "epochs" | "batchSize" | "learningRate" | "patience" | "seed">;
export type Example = Required<HeadInput>;

/** Of a standardised vector. With much longer ones, all the attention falls on one chunk from the first steps. */
export const CHUNK_LENGTH = 4;

/** The centre and the inverse spread of each element of the chunks' vectors. */
function scalingOf(examples: readonly Example[], width: number): HeadWeights {
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  let count = 0;
  for (const { chunks, vectors } of examples) {
    count += chunks;
    const values = vectors();
    for (let at = 0; at < values.length; at++) {
      sums[at % width] = (sums[at % width] as number) + (values[at] as number);
      squares[at % width] = (squares[at % width] as number) + (values[at] as number) ** 2;
    }
  }
  const variances = Array.from(squares, (square, at) =>
    Math.max(0, square / count - ((sums[at] as number) / count) ** 2),
  );
  // An element that hardly varies holds only rounding, which must not be magnified.
  const floor = 0.01 * mean(variances) + 1e-12;
  return {
    centre: Float32Array.from(sums, (total) => total / count),
    factor: Float32Array.from(variances, (variance) => CHUNK_LENGTH / Math.sqrt(width * (variance + floor))),
  };
}

/** With these, a head begins as the linear regression on the numbers, and the text has only to improve on that. */
export function startingWeights({ shape }: Head, examples: readonly Example[]): HeadWeights {
  const rows = numbersRows(examples.map(({ numbers }) => numbers));
  const { weights, bias } = fitLinear(
    rows,
    examples.map(({ target }) => target),
    0,
  );
  return {
    ...scalingOf(examples, shape.width),
    "output.weight": Float32Array.of(...weights, ...new Float32Array(FEATURES)),
    "output.bias": Float32Array.of(bias),
  };
}

export async function lossOf(head: Head, examples: readonly Example[]): Promise<number> {
  const outputs = (await head.read(examples)).map(({ output }) => output);
  return meanSquaredError(
    outputs,
    examples.map(({ target }) => target),
  );
}

/** Trains the head from its present weights. It keeps the best epoch on `validation` or, with none, the last. */
export function trainHead(
  head: Head,
  { training, validation }: { training: readonly Example[]; validation?: readonly Example[] },
  recipe: HeadRecipe,
  { signal, threads }: LoopOptions,
): Promise<Outcome> {
  const task: Task<Example[]> = {
    parameters: head.parameters,
    // The loop shuffles these batches, and takes one in each step.
    examples: inBatches(training, recipe.batchSize),
    learn: async ([batch = []], seed, sums) => (await head.learn(batch, seed, sums)).loss,
    validate: async () => ({ loss: validation ? await lossOf(head, validation) : 0 }),
    ...(!validation && { compare: (a, b) => b.step - a.step }),
  };
  return train(task, recipeOf({ ...recipe, batchSize: 1, warmup: 0 }), null, { signal, threads });
}
