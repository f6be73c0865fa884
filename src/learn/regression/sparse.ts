import { dot } from "../vectors.js";

/** A vector's entries that are not zero. */
export interface Sparse {
  indexes: Int32Array;
  values: Float32Array;
}

/** A matrix whose rows may be made on demand, so that it need not fit in memory. */
export interface Rows {
  count: number;
  width: number;
  at(row: number): Sparse;
}

export function dotDense({ indexes, values }: Sparse, dense: Float32Array | Float64Array): number {
  let total = 0;
  for (let at = 0; at < indexes.length; at++)
    total += (values[at] as number) * (dense[indexes[at] as number] as number);
  return total;
}

export function addInto(dense: Float64Array, { indexes, values }: Sparse, factor: number): void {
  for (let at = 0; at < indexes.length; at++) {
    const index = indexes[at] as number;
    dense[index] = (dense[index] as number) + factor * (values[at] as number);
  }
}

/** The squared distances from a row to the first `count` of some others. */
export function distancesTo(others: readonly Sparse[], width: number): (row: Sparse, count?: number) => Float32Array {
  const squared = ({ values }: Sparse): number => dot(values, values);
  const lengths = others.map(squared);
  const dense = new Float64Array(width);
  return (row, count = others.length) => {
    const own = squared(row);
    addInto(dense, row, 1);
    const distances = new Float32Array(count).map((_, other) =>
      Math.max(0, own + (lengths[other] as number) - 2 * dotDense(others[other] as Sparse, dense)),
    );
    for (const index of row.indexes) dense[index] = 0;
    return distances;
  };
}
