import type { Scope } from "../../models/layers/scope.js";
import { add, detach, divide, expand, multiply, subtract, sum } from "../../tensor/ops.js";
import { dimOf, widthOf } from "../../tensor/shapes.js";
import { apply, scalar, type Tensor } from "../../tensor/tensor.js";

/** What inference normalises by, under PyTorch's names. They follow the batches, and get no gradient. */
export const STATISTICS = ["running_mean", "running_var"] as const;
const EPSILON = 1e-5;

export interface Normalised {
  output: Tensor;
  /** The mean and the variance that were used, in the order of `STATISTICS`. */
  statistics: [Tensor, Tensor];
}

/** The engine has no gradient for a root. One Newton step from the exact answer has its value and its derivative. */
function inverseRoot(x: Tensor): Tensor {
  const exact = divide(1, apply("Sqrt", [detach(x)], x.shape));
  return multiply(exact, subtract(1.5, multiply(x, multiply(0.5, multiply(exact, exact)))));
}

function statisticsOf(x: Tensor): [Tensor, Tensor] {
  const count = sum(expand(scalar(1), [dimOf(x, 0), 1]), 0);
  const mean = divide(sum(x, 0), count);
  const centred = subtract(x, mean);
  return [mean, divide(sum(multiply(centred, centred), 0), count)];
}

/** Ioffe and Szegedy's batch normalisation of `[batch, width]`. */
export function batchNorm(scope: Scope, x: Tensor, isTraining: boolean): Normalised {
  const filled = (name: string, value: number): Tensor => scope.weight(name, [widthOf(x)], () => value);
  const running: [Tensor, Tensor] = [filled(STATISTICS[0], 0), filled(STATISTICS[1], 1)];
  const statistics = isTraining ? statisticsOf(x) : running;
  const normal = multiply(subtract(x, statistics[0]), inverseRoot(add(statistics[1], EPSILON)));
  return { output: add(multiply(normal, filled("weight", 1)), filled("bias", 0)), statistics };
}
