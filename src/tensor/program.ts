import type { Tensor as RuntimeTensor } from "onnxruntime-common";
import { toOnnx } from "./onnx.js";
import { type RuntimeOptions, startSession } from "./runtime.js";
import { lengthOf } from "./shapes.js";
import type { Run, Tensor } from "./tensor.js";

export interface Program<Batch> {
  /** The outputs' elements, row by row. It blocks the thread while it computes. */
  run(batch: Batch, seed?: number): Promise<Float32Array[]>;
  release(): Promise<void>;
}

export interface CompileOptions extends RuntimeOptions {
  /** Tensors to read in place of others. What only the replaced ones needed is not computed. */
  substitutes?: ReadonlyMap<Tensor, Tensor>;
}

/** `Batch` is the type of the `Inputs` from which the outputs were built. */
export async function compile<Batch>(
  outputs: readonly Tensor[],
  options: CompileOptions = {},
): Promise<Program<Batch>> {
  const model = toOnnx(outputs, options.substitutes);
  const { feeds, outputNames } = model;
  const { session, runtime } = await startSession(model, options);

  function runtimeTensor({ shape, type, source }: Tensor, run: Run): RuntimeTensor {
    if (source.kind !== "feed") throw new TypeError("only a feed has a value in a run");
    const dims = shape.map((dim) => lengthOf(dim, run));
    return new runtime.Tensor(type as RuntimeTensor.Type, source.data(run), dims);
  }

  return {
    async run(batch, seed = 0) {
      const run = { batch, seed };
      const results = await session.run(
        Object.fromEntries([...feeds].map(([name, feed]) => [name, runtimeTensor(feed, run)])),
      );
      return outputNames.map((name) => results[name]?.data as Float32Array);
    },
    release: () => session.release(),
  };
}
