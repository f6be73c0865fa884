import { dropoutMask } from "./random.js";
import { broadcast, describe, dimOf, lengthOf, product, sameDim, shapeTensor, total, widthOf } from "./shapes.js";
import {
  type Attributes,
  apply,
  type Dim,
  type ElementType,
  feed,
  integers,
  operate,
  type Selection,
  type Shape,
  scalar,
  type Tensor,
} from "./tensor.js";

/** The operators that training can pass through. `gradients.ts` must have a rule for each. */
export type Differentiable =
  | "Add"
  | "Sub"
  | "Mul"
  | "Div"
  | "Exp"
  | "Tanh"
  | "Sigmoid"
  | "Relu"
  | "Gelu"
  | "MatMul"
  | "Gemm"
  | "Conv"
  | "Softmax"
  | "LogSoftmax"
  | "LayerNormalization"
  | "ReduceSum"
  | "ReduceMax"
  | "Reshape"
  | "Expand"
  | "Transpose"
  | "Concat"
  | "Slice"
  | "Gather"
  | "Scan";

type Operand = Tensor | number;

const op: (...args: [Differentiable, (Tensor | null)[], Shape, Attributes?, ElementType?]) => Tensor = apply;
const lift = (x: Operand): Tensor => (typeof x === "number" ? scalar(x) : x);
const fromStart = (x: Tensor, axis: number): number => (axis < 0 ? axis + x.shape.length : axis);

function elementwise(operator: Differentiable, left: Operand, right: Operand): Tensor {
  const [a, b] = [lift(left), lift(right)];
  return op(operator, [a, b], broadcast(a.shape, b.shape));
}

export const add = (a: Operand, b: Operand): Tensor => elementwise("Add", a, b);
export const subtract = (a: Operand, b: Operand): Tensor => elementwise("Sub", a, b);
export const multiply = (a: Operand, b: Operand): Tensor => elementwise("Mul", a, b);
export const divide = (a: Operand, b: Operand): Tensor => elementwise("Div", a, b);
export const addAll = (terms: readonly Tensor[]): Tensor => terms.reduce((sum, term) => add(sum, term));

export const exp = (x: Tensor): Tensor => op("Exp", [x], x.shape);
export const tanh = (x: Tensor): Tensor => op("Tanh", [x], x.shape);
export const sigmoid = (x: Tensor): Tensor => op("Sigmoid", [x], x.shape);
export const relu = (x: Tensor): Tensor => op("Relu", [x], x.shape);
export const gelu = (x: Tensor): Tensor => op("Gelu", [x], x.shape);
/** GELU's tanh approximation, which transformers calls `gelu_new`. */
export const geluTanh = (x: Tensor): Tensor =>
  multiply(
    x,
    sigmoid(multiply(x, add(multiply(multiply(x, x), 0.044715 * Math.sqrt(8 / Math.PI)), Math.sqrt(8 / Math.PI)))),
  );

/** Over the last axis. */
export const softmax = (x: Tensor): Tensor => op("Softmax", [x], x.shape, { axis: -1 });
export const logSoftmax = (x: Tensor): Tensor => op("LogSoftmax", [x], x.shape, { axis: -1 });

export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number): Tensor {
  const perRow = { shape: x.shape.with(-1, 1), type: x.type };
  const attributes = { axis: -1, epsilon: { float: epsilon } };
  return operate({ operator: "LayerNormalization", inputs: [x, gain, bias], attributes }, [
    x,
    perRow,
    perRow,
  ])[0] as Tensor;
}

function checkInner(a: Tensor, left: Dim, b: Tensor, right: Dim): void {
  if (!sameDim(left, right)) throw new RangeError(`cannot multiply ${describe(a.shape)} by ${describe(b.shape)}`);
}

/** Over the last two axes. The others broadcast. */
export function matmul(a: Tensor, b: Tensor): Tensor {
  checkInner(a, dimOf(a, -1), b, dimOf(b, -2));
  return op("MatMul", [a, b], [...broadcast(a.shape.slice(0, -2), b.shape.slice(0, -2)), dimOf(a, -2), dimOf(b, -1)]);
}

/** `x` is `[rows, in]` and `weight` is `[out, in]`, as PyTorch stores it. */
export function linear(x: Tensor, weight: Tensor, bias: Tensor | null = null): Tensor {
  checkInner(x, dimOf(x, 1), weight, dimOf(weight, 1));
  return op("Gemm", [x, weight, bias], [dimOf(x, 0), dimOf(weight, 0)], { transB: 1 });
}

/** Slides each channel's own odd-sized kernel, `[channels, 1, size, 1]`, down `[batch, channels, length, width]`. */
export function convolve(x: Tensor, kernel: Tensor): Tensor {
  const half = widthOf(kernel, 2) >> 1;
  return op("Conv", [x, kernel], x.shape, { group: widthOf(x, 1), pads: [half, 0, half, 0] });
}

function reduce(operator: Differentiable, x: Tensor, axes: readonly number[]): Tensor {
  const reduced = axes.map((axis) => fromStart(x, axis));
  const shape = x.shape.map((dim, axis) => (reduced.includes(axis) ? 1 : dim));
  return op(operator, [x, integers(reduced)], shape, { keepdims: 1 });
}

/** The axes stay, with length 1. */
export const sum = (x: Tensor, ...axes: number[]): Tensor => reduce("ReduceSum", x, axes);
export const max = (x: Tensor, ...axes: number[]): Tensor => reduce("ReduceMax", x, axes);
export const sumAll = (x: Tensor): Tensor => reshape(sum(x, ...x.shape.keys()), []);

export function reshape(x: Tensor, shape: Shape): Tensor {
  if (describe(shape) === describe(x.shape)) return x;
  // With one open size the runtime can work it out, and needs no input for it.
  const isInferable = shape.filter((dim) => typeof dim !== "number").length === 1;
  const target = isInferable ? shape.map((dim) => (typeof dim === "number" ? dim : -1)) : shape;
  return op("Reshape", [x, shapeTensor(target)], shape, {}, x.type);
}

/** The same values, through which no gradient passes. */
export const detach = (x: Tensor): Tensor => apply("Identity", [x], x.shape);

export const expand = (x: Tensor, shape: Shape): Tensor => op("Expand", [x, shapeTensor(shape)], shape);
export const zeros = (shape: Shape): Tensor => expand(scalar(0), shape);

/** Without an order, it swaps the last two axes. */
export function transpose(x: Tensor, order?: readonly number[]): Tensor {
  const rank = x.shape.length;
  const perm = order ?? [...x.shape.slice(0, -2).keys(), rank - 1, rank - 2];
  const shape = perm.map((axis) => dimOf(x, axis));
  return op("Transpose", [x], shape, { perm });
}

export function concat(parts: readonly Tensor[], axis: number): Tensor {
  const first = parts[0] as Tensor;
  if (parts.length === 1) return first;
  const shape = first.shape.with(axis, total(parts.map((part) => dimOf(part, axis))));
  return op("Concat", [...parts], shape, { axis: fromStart(first, axis) });
}

export function slice(x: Tensor, axis: number, start: Dim, length: Dim): Tensor {
  const inputs = [x, shapeTensor([start]), shapeTensor([total([start, length])]), integers([fromStart(x, axis)])];
  const window = { axis, start, length };
  const signature = { shape: x.shape.with(axis, length), type: x.type };
  return operate({ operator: "Slice", inputs, window }, [signature])[0] as Tensor;
}

/** Equal parts of the last axis. */
export function split(x: Tensor, count: number): Tensor[] {
  const width = widthOf(x) / count;
  return Array.from({ length: count }, (_, part) => slice(x, -1, part * width, width));
}

/** Rows of a parameter. Its gradient is sparse: only the rows that were read. */
export function lookup(table: Tensor, rows: Tensor): Tensor {
  return op("Gather", [table, rows], [...rows.shape, ...table.shape.slice(1)]);
}

/** Rows of a matrix, rearranged. */
export function pick(x: Tensor, selection: Selection): Tensor {
  const signature = { shape: [...selection.rows.shape, dimOf(x, 1)], type: x.type };
  return operate({ operator: "Gather", inputs: [x, selection.rows], selection }, [signature])[0] as Tensor;
}

/** The mask depends only on the run's seed and the `site`, so that another graph can repeat the pass exactly. */
export function dropout(x: Tensor, rate: number, site: string): Tensor {
  if (rate === 0) return x;
  const count = product(x.shape);
  const mask = feed(x.shape, "float32", (run) => dropoutMask(run.seed, site, rate, lengthOf(count, run)));
  return multiply(x, mask);
}
