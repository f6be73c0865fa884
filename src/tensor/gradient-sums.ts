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
  // Two sums, because each addition must wait for the one before.
  let [even, odd] = [0, 0];
  for (let index = 1; index < values.length; index += 2) {
    even += (values[index - 1] as number) * (values[index - 1] as number);
    odd += (values[index] as number) * (values[index] as number);
  }
  return even + odd + (values.length % 2 === 1 ? (values.at(-1) as number) ** 2 : 0);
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
  output: Tensor;
  /** The gradient of the output. Default: 1, for a loss. */
  upstream?: Tensor;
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
  { output, upstream = scalar(1), parameters, read }: Differentiation,
  options: CompileOptions = {},
): Promise<GradientProgram<Batch>> {
  const gradients = backward(
    output,
    upstream,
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
