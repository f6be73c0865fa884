import { feed, type Tensor } from "./tensor.js";

/** A weight held in memory. Programs read `data` in place on each run, so they see every update. */
export interface Parameter {
  name: string;
  shape: readonly number[];
  /** An update may replace the array. */
  data: Float32Array;
  tensor: Tensor;
}

export function parameter(name: string, shape: readonly number[], data: Float32Array): Parameter {
  const held: Parameter = { name, shape, data, tensor: feed(shape, "float32", () => held.data) };
  return held;
}
