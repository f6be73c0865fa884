import { lengthOf } from "./shapes.js";
import { type Dim, feed, type Run, type Selection, type Shape, type Size, type Tensor } from "./tensor.js";

/** Declares what a graph takes, as functions of the batch. Index arithmetic is done here, in TypeScript. */
export class Inputs<Batch> {
  size(name: string, of: (batch: Batch) => number): Size {
    return { name, of: (run) => of(run.batch as Batch) };
  }

  measure(dim: Dim, batch: Batch): number {
    return lengthOf(dim, { batch, seed: 0 });
  }

  floats(shape: Shape, of: (batch: Batch) => Float32Array): Tensor {
    return feed(shape, "float32", (run) => of(run.batch as Batch));
  }

  indices(shape: Shape, of: (batch: Batch) => Int32Array): Tensor {
    return feed(shape, "int32", (run) => of(run.batch as Batch));
  }

  /** Rows of a tensor of `source` rows, arranged in `shape`. No row is taken more than `repeats` times. */
  selection(shape: Shape, source: Dim, of: (batch: Batch) => Int32Array, repeats: Dim = 1): Selection {
    const invert = (run: Run): Int32Array => {
      const most = lengthOf(repeats, run);
      const taken = new Int32Array(lengthOf(source, run));
      const places = new Int32Array(taken.length * most).fill(-1);
      of(run.batch as Batch).forEach((row, place) => {
        if (row >= 0) places[row * most + (taken[row] as number)++] = place;
      });
      return places;
    };
    return { rows: this.indices(shape, of), inverse: feed([source, repeats], "int32", invert) };
  }
}
