import { backward } from "./backward.js";
import type { Parameter } from "./parameter.js";
import { type CompileOptions, compile } from "./program.js";
import { scalar, type Tensor } from "./tensor.js";

/** One parameter's gradient. An embedding table's is usually a few rows. */
export interface GradientSum {
  dense: Float32Array | null;
  rows: Map<number, Float32Array>;
}

function addInto(total: Float32Array, part: Float32Array): Float32Array {
  for (let index = 0; index < part.length; index++) total[index] = (total[index] as number) + (part[index] as number);
  return total;
}

function sumOfSquares(values: Float32Array): number {
  // Four at a time, because each addition to the sum must wait for the one before.
  let [sum, at] = [0, 0];
  for (const last = values.length - 3; at < last; at += 4) {
    const a = values[at] as number;
    const b = values[at + 1] as number;
    const c = values[at + 2] as number;
    const d = values[at + 3] as number;
    sum += a * a + b * b + (c * c + d * d);
  }
  for (; at < values.length; at++) sum += (values[at] as number) ** 2;
  return sum;
}

/** The gradients of one step, accumulated over its passes. It keeps the arrays that it is given. */
export class GradientSums {
  readonly sums = new Map<Parameter, GradientSum>();

  addDense(parameter: Parameter, gradient: Float32Array): void {
    const sum = this.sumOf(parameter);
    sum.dense = sum.dense ? addInto(sum.dense, gradient) : gradient;
  }

  addRows(parameter: Parameter, rows: ArrayLike<number>, gradient: Float32Array): void {
    const sum = this.sumOf(parameter);
    const width = gradient.length / rows.length;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] as number;
      const part = gradient.subarray(index * width, (index + 1) * width);
      const total = sum.dense?.subarray(row * width, (row + 1) * width) ?? sum.rows.get(row);
      if (total) addInto(total, part);
      else sum.rows.set(row, part.slice());
    }
  }

  norm(): number {
    const parts = [...this.sums.values()].flatMap(({ dense, rows }) => (dense ? [dense] : [...rows.values()]));
    return Math.sqrt(parts.reduce((total, part) => total + sumOfSquares(part), 0));
  }

  private sumOf(parameter: Parameter): GradientSum {
    const sum = this.sums.get(parameter) ?? { dense: null, rows: new Map() };
    this.sums.set(parameter, sum);
    return sum;
  }
}

export interface Differentiation {
  /** A scalar. */
  output: Tensor;
  parameters: readonly Parameter[];
  /** Further tensors to give back. */
  read: readonly Tensor[];
}

export interface GradientProgram<Batch> {
  /** Adds the batch's gradients to `sums`, and gives the tensors to be read. */
  run(batch: Batch, seed: number, sums: GradientSums): Promise<Float32Array[]>;
  release(): Promise<void>;
}

export async function compileGradients<Batch>(
  { output, parameters, read }: Differentiation,
  options: CompileOptions = {},
): Promise<GradientProgram<Batch>> {
  const gradients = backward(
    output,
    scalar(1),
    parameters.map(({ tensor }) => tensor),
  );
  const terms = gradients.flatMap(({ dense, sparse }) => [
    ...(dense ? [dense] : []),
    ...sparse.flatMap(({ rows, values }) => [rows, values]),
  ]);
  const program = await compile<Batch>([...terms, ...read], options);
  return {
    async run(batch, seed, sums) {
      const results = await program.run(batch, seed);
      const next = (): Float32Array => results.shift() as Float32Array;
      gradients.forEach(({ dense, sparse }, index) => {
        const parameter = parameters[index] as Parameter;
        if (dense) sums.addDense(parameter, next());
        for (const _ of sparse) sums.addRows(parameter, next(), next());
      });
      return results;
    },
    release: program.release,
  };
}
