import { feed, type Tensor } from "./tensor.js";

/** A weight held in memory. Programs read `data` in place on each run, so they see every update. */
export interface Parameter {
  name: string;
  shape: readonly number[];
  data: Float32Array;
  tensor: Tensor;
}

export function parameter(name: string, shape: readonly number[], data: Float32Array): Parameter {
  return { name, shape, data, tensor: feed(shape, "float32", () => data) };
}
