import { dot, mean } from "../vectors.js";
import { solve } from "./solve.js";
import { distancesTo, type Sparse } from "./sparse.js";
import { type Dual, solveSupportVectors } from "./support-vectors.js";

/** A weighted sum of `exp(-gamma × squared distance)` from each of some rows. */
export interface KernelModel {
  support: Sparse[];
  coefficients: Float32Array;
  bias: number;
  gamma: number;
}

/** Fits models with the RBF kernel, which share the distances between the rows. */
export class KernelFitter {
  /** Each row's to those before it. */
  private readonly distances: Float32Array[];

  constructor(
    private readonly rows: readonly Sparse[],
    width: number,
    private readonly targets: readonly number[],
  ) {
    const measure = distancesTo(rows, width);
    this.distances = rows.map((row, index) => measure(row, index));
  }

  /** The targets are centred first, so that a row far from all others gets their mean. */
  ridge(alpha: number, gamma: number): KernelModel {
    const [kernel, bias] = [this.kernelFor(gamma), mean(this.targets)];
    const coefficients = solve(
      (x) => x.map((own, row) => alpha * own + dot(kernel[row] as Float32Array, x)),
      Float64Array.from(this.targets, (target) => target - bias),
    );
    return this.modelOf({ coefficients, bias }, gamma);
  }

  supportVectors(cost: number, epsilon: number, gamma: number): KernelModel {
    return this.modelOf(solveSupportVectors(this.kernelFor(gamma), this.targets, cost, epsilon), gamma);
  }

  private kernelFor(gamma: number): Float32Array[] {
    const distance = (a: number, b: number): number => this.distances[Math.max(a, b)]?.[Math.min(a, b)] ?? 0;
    return this.rows.map((_, a) => new Float32Array(this.rows.length).map((_, b) => Math.exp(-gamma * distance(a, b))));
  }

  private modelOf({ coefficients, bias }: Dual, gamma: number): KernelModel {
    return {
      support: this.rows.filter((_, row) => coefficients[row] !== 0),
      coefficients: Float32Array.from(coefficients.filter((coefficient) => coefficient !== 0)),
      bias,
      gamma,
    };
  }
}

export function kernelPredictor(
  { support, coefficients, bias, gamma }: KernelModel,
  width: number,
): (row: Sparse) => number {
  const measure = distancesTo(support, width);
  return (row) =>
    measure(row).reduce(
      (total, distance, at) => total + (coefficients[at] as number) * Math.exp(-gamma * distance),
      bias,
    );
}
