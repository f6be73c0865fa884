import { type Dim, feed, integers, type Run, type Shape, type Tensor } from "./tensor.js";

export const lengthOf = (dim: Dim, run: Run): number => (typeof dim === "number" ? dim : dim.of(run));
export const nameOf = (dim: Dim): string => (typeof dim === "number" ? String(dim) : dim.name);
export const describe = (shape: Shape): string => `[${shape.map(nameOf).join(", ")}]`;
export const sameDim = (a: Dim, b: Dim): boolean => nameOf(a) === nameOf(b);
export const elementCount = (shape: readonly number[]): number => shape.reduce((count, dim) => count * dim, 1);

export function dimOf({ shape }: Tensor, axis: number): Dim {
  const dim = shape.at(axis);
  if (dim === undefined) throw new RangeError(`${describe(shape)} has no axis ${axis}`);
  return dim;
}

/** The length of an axis that does not depend on the batch. */
export function widthOf(x: Tensor, axis = -1): number {
  const dim = dimOf(x, axis);
  if (typeof dim !== "number") throw new RangeError(`axis ${axis} of ${describe(x.shape)} is not fixed`);
  return dim;
}

function combine(dims: Shape, sign: string, join: (lengths: number[]) => number): Dim {
  if (dims.length === 1) return dims[0] as Dim;
  if (dims.every((dim) => typeof dim === "number")) return join([...dims]);
  return { name: `(${dims.map(nameOf).join(sign)})`, of: (run) => join(dims.map((dim) => lengthOf(dim, run))) };
}

export const product = (dims: Shape): Dim => combine(dims, "*", elementCount);
export const total = (dims: Shape): Dim => combine(dims, "+", (lengths) => lengths.reduce((a, b) => a + b, 0));

export function broadcast(a: Shape, b: Shape): Dim[] {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [left = 1, right = 1] = [a[axis - rank + a.length], b[axis - rank + b.length]];
    if (left === 1) return right;
    if (right === 1 || sameDim(left, right)) return left;
    throw new RangeError(`${describe(a)} and ${describe(b)} do not broadcast`);
  });
}

/** A shape as an operator's input. */
export function shapeTensor(shape: Shape): Tensor {
  if (shape.every((dim) => typeof dim === "number")) return integers(shape);
  return feed([shape.length], "int64", (run) => BigInt64Array.from(shape, (dim) => BigInt(lengthOf(dim, run))));
}
