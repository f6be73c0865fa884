import { mean } from "../vectors.js";
import { solve } from "./solve.js";
import { addInto, dotDense, type Rows, type Sparse } from "./sparse.js";

export interface LinearModel {
  weights: Float32Array;
  bias: number;
}

/** Least squares plus `penalty` times the squared weights. The bias and the first `free` columns are not penalised. */
export function fitLinear(rows: Rows, targets: readonly number[], penalty: number, free = 0): LinearModel {
  const level = mean(targets);
  const [centre, wanted] = [new Float64Array(rows.width), new Float64Array(rows.width)];
  for (const [index, target] of targets.entries()) {
    const row = rows.at(index);
    addInto(centre, row, 1 / rows.count);
    addInto(wanted, row, target - level);
  }
  const centreRow: Sparse = { indexes: Int32Array.from(centre.keys()), values: Float32Array.from(centre) };
  const weights = solve((x) => {
    const product = x.map((value, column) => (column < free ? 0 : penalty * value));
    const shift = dotDense(centreRow, x);
    let total = 0;
    for (let index = 0; index < rows.count; index++) {
      const row = rows.at(index);
      const fitted = dotDense(row, x) - shift;
      addInto(product, row, fitted);
      total += fitted;
    }
    addInto(product, centreRow, -total);
    return product;
  }, wanted);
  return { weights: Float32Array.from(weights), bias: level - dotDense(centreRow, weights) };
}

export const predictLinear = ({ weights, bias }: LinearModel, row: Sparse): number => bias + dotDense(row, weights);
