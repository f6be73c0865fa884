import type { StoredTensor } from "./stored.js";

export type ElementType = "float32" | "float16" | "bfloat16" | "int8" | "uint8" | "int32" | "int64" | "bool";
export type Elements = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;

/** One evaluation of a graph. `Inputs` gives the batch its type. */
export interface Run {
  batch: unknown;
  /** For dropout. */
  seed: number;
}

/** A length that differs from run to run. Sizes of one name are equal. */
export interface Size {
  name: string;
  of(run: Run): number;
}

export type Dim = number | Size;
export type Shape = readonly Dim[];

/** An immutable expression. Nothing is computed until a program is compiled from it, and then only what is read. */
export interface Tensor {
  shape: Shape;
  type: ElementType;
  source: Source;
}

export type Source =
  | { kind: "constant"; data: Elements }
  | { kind: "stored"; stored: StoredTensor }
  | { kind: "feed"; data(run: Run): Elements }
  | { kind: "argument" }
  | Operation;

export type Attributes = Record<string, number | { float: number } | readonly number[]>;

/** An ONNX operator, applied. */
export interface Operation {
  kind: "operation";
  /** One of the runtime's own operators is written `com.microsoft.Name`. */
  operator: string;
  inputs: readonly (Tensor | null)[];
  outputs: readonly Tensor[];
  attributes: Attributes;
  /** For `Scan`: what one step takes and gives. */
  body?: { arguments: readonly Tensor[]; results: readonly Tensor[] };
  /** What a gradient needs to know beyond the operator's inputs. */
  recurrence?: Recurrence;
  selection?: Selection;
  window?: { axis: number; start: Dim; length: Dim };
}

export interface Recurrence {
  /** The part of a step that has weights. It treats each row of a `[batch, width]` state alone. */
  project(state: Tensor): Tensor;
  step(state: Tensor, projected: Tensor, items: Tensor[]): Tensor;
  /** The trainable tensors that `project` closes over. */
  shared: readonly Tensor[];
  reverse: boolean;
}

/** Which rows to take, and the way back. -1 stands for padding, whose value must not matter. */
export interface Selection {
  rows: Tensor;
  /** `[source rows, most repeats]`: where each source row went. */
  inverse: Tensor;
}

export type Signature = Pick<Tensor, "shape" | "type">;

export function operate(
  operation: Omit<Operation, "kind" | "outputs" | "attributes"> & { attributes?: Attributes },
  signatures: readonly Signature[],
): Tensor[] {
  const outputs: Tensor[] = [];
  const source: Operation = { kind: "operation", attributes: {}, ...operation, outputs };
  outputs.push(...signatures.map(({ shape, type }) => ({ shape, type, source })));
  return outputs;
}

/** An operator with one output. */
export function apply(
  operator: string,
  inputs: readonly (Tensor | null)[],
  shape: Shape,
  attributes: Attributes = {},
  type: ElementType = "float32",
): Tensor {
  return operate({ operator, inputs, attributes }, [{ shape, type }])[0] as Tensor;
}

export function typeOf(data: Elements): ElementType {
  if (data instanceof Float32Array) return "float32";
  if (data instanceof Int32Array) return "int32";
  if (data instanceof Int8Array) return "int8";
  return data instanceof Uint8Array ? "uint8" : "int64";
}

export function constant(data: Elements, shape: readonly number[] = [data.length]): Tensor {
  return { shape, type: typeOf(data), source: { kind: "constant", data } };
}

export const scalar = (value: number): Tensor => constant(Float32Array.of(value), []);
export const integers = (values: readonly number[]): Tensor => constant(BigInt64Array.from(values, BigInt));

export function feed(shape: Shape, type: ElementType, data: (run: Run) => Elements): Tensor {
  return { shape, type, source: { kind: "feed", data } };
}

/** A tensor that the runtime maps from its file. Half precision is widened once, when the program loads. */
export function stored(tensor: StoredTensor): Tensor {
  const mapped: Tensor = { shape: tensor.shape, type: tensor.type, source: { kind: "stored", stored: tensor } };
  return tensor.type === "float16" || tensor.type === "bfloat16" ? toFloat(mapped) : mapped;
}

const ONNX_FLOAT = 1;
export const toFloat = (x: Tensor): Tensor => apply("Cast", [x], x.shape, { to: ONNX_FLOAT });

/** The operations that `outputs` depend on, each after those that it reads. The walk ends at `boundary`. */
export function operationsBehind(outputs: readonly Tensor[], boundary: ReadonlySet<Tensor> = new Set()): Operation[] {
  const ordered = new Set<Operation>();
  const visit = (tensor: Tensor | null): void => {
    if (tensor?.source.kind !== "operation" || boundary.has(tensor) || ordered.has(tensor.source)) return;
    for (const input of [...tensor.source.inputs, ...(tensor.source.recurrence?.shared ?? [])]) visit(input);
    ordered.add(tensor.source);
  };
  outputs.forEach(visit);
  return [...ordered];
}
