import type { Inputs } from "../../tensor/inputs.js";
import { pick, reshape } from "../../tensor/ops.js";
import { product, widthOf } from "../../tensor/shapes.js";
import type { Dim, Selection, Size, Tensor } from "../../tensor/tensor.js";

/** Added to an attention score, it leaves that key out. It is finite so that a row of padding gives no NaN. */
export const EXCLUDED = -1e30;

/** Rows gathered into groups of equal length that attend together, with each head apart. */
export class Groups<Batch> {
  /** `[groups, 1, 1, length]`: excludes the padding. */
  readonly bias: Tensor;
  private readonly apart: Selection;
  private readonly together: Selection;

  /** `members` lists each group's rows, with -1 for padding. A row is in at most `repeats` groups. */
  constructor(
    inputs: Inputs<Batch>,
    private readonly rows: Dim,
    private readonly heads: number,
    [groups, length]: [Size, Dim],
    members: (batch: Batch) => Int32Array,
    repeats = 1,
  ) {
    const headRows = (batch: Batch): Int32Array => {
      const listed = members(batch);
      const size = listed.length / inputs.measure(groups, batch);
      const spread = new Int32Array(listed.length * heads);
      listed.forEach((row, slot) => {
        const first = (slot - (slot % size)) * heads + (slot % size);
        for (let head = 0; head < heads; head++) spread[first + head * size] = row < 0 ? -1 : row * heads + head;
      });
      return spread;
    };
    const slots = [groups, heads, length];
    this.apart = inputs.selection(slots, product([rows, heads]), headRows, repeats);
    this.together = reversed(this.apart);
    this.bias = inputs.floats([groups, 1, 1, length], (batch) =>
      Float32Array.from(members(batch), (row) => (row < 0 ? EXCLUDED : 0)),
    );
  }

  /** `[rows, heads × size]` to `[groups, heads, length, size]`. */
  split(x: Tensor): Tensor {
    return pick(reshape(x, [product([this.rows, this.heads]), widthOf(x) / this.heads]), this.apart);
  }

  /** The way back, where each row is in one group. */
  merge(x: Tensor): Tensor {
    const flat = reshape(x, [product(x.shape.slice(0, -1)), widthOf(x)]);
    return reshape(pick(flat, this.together), [this.rows, this.heads * widthOf(x)]);
  }
}

function reversed({ rows, inverse }: Selection): Selection {
  return { rows: inverse, inverse: reshape(rows, [product(rows.shape), 1]) };
}
