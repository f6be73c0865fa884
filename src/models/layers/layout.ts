import { sum } from "../../learn/vectors.js";
import type { Inputs } from "../../tensor/inputs.js";
import { concat, pick } from "../../tensor/ops.js";
import { total } from "../../tensor/shapes.js";
import type { Selection, Size, Tensor } from "../../tensor/tensor.js";
import { Groups } from "./groups.js";

export interface Extent {
  start: number;
  length: number;
}

/** One value for each row of each item, laid end to end. */
export function endToEnd<Item>(
  items: readonly Item[],
  lengthOf: (item: Item) => number,
  valueAt: (item: Item, position: number) => number,
): Int32Array {
  const values = new Int32Array(sum(items.map(lengthOf)));
  let row = 0;
  for (const item of items) {
    for (let position = 0, length = lengthOf(item); position < length; position++)
      values[row++] = valueAt(item, position);
  }
  return values;
}

/**
 * A batch's sequences lie end to end as the rows of one matrix, so no layer computes padding. Only attention and
 * pooling see them side by side.
 */
export class Layout<Item> {
  readonly rows: Size;
  readonly sequences: Size;
  readonly longest: Size;
  /** Each sequence as one group. */
  readonly groups: Groups<readonly Item[]>;
  private readonly slots: Selection;
  private readonly firsts: Selection;
  private readonly lasts: Selection;

  constructor(
    readonly inputs: Inputs<readonly Item[]>,
    heads: number,
    readonly lengthOf: (item: Item) => number,
  ) {
    this.rows = inputs.size("rows", (batch) => sum(batch.map(lengthOf)));
    this.sequences = inputs.size("sequences", (batch) => batch.length);
    this.longest = inputs.size("longest", (batch) => Math.max(...batch.map(lengthOf)));
    const members = (batch: readonly Item[]): Int32Array => {
      const longest = inputs.measure(this.longest, batch);
      const rows = new Int32Array(batch.length * longest).fill(-1);
      this.extents(batch).forEach(({ start, length }, sequence) => {
        for (let position = 0; position < length; position++) rows[sequence * longest + position] = start + position;
      });
      return rows;
    };
    this.groups = new Groups(inputs, this.rows, heads, [this.sequences, this.longest], members);
    this.slots = inputs.selection([this.sequences, this.longest], this.rows, members);
    this.firsts = this.oneRowEach(({ start }) => start);
    this.lasts = this.oneRowEach(({ start, length }) => start + length - 1);
  }

  /** Where each sequence's rows are. */
  extents(batch: readonly Item[]): Extent[] {
    let end = 0;
    return batch.map((item) => {
      const length = this.lengthOf(item);
      end += length;
      return { start: end - length, length };
    });
  }

  /** `[rows]` */
  perRow(valueAt: (item: Item, position: number) => number): Tensor {
    return this.inputs.indices([this.rows], (batch) => endToEnd(batch, this.lengthOf, valueAt));
  }

  /** `[sequences, longest, inner]`, with zeros for padding. */
  perSlot(valueAt: (item: Item, position: number, inner: number) => number, inner = 1): Tensor {
    return this.inputs.floats([this.sequences, this.longest, inner], (batch) => {
      const longest = this.inputs.measure(this.longest, batch);
      return new Float32Array(batch.length * longest * inner).map((_, index) => {
        const slot = Math.floor(index / inner);
        const item = batch[Math.floor(slot / longest)] as Item;
        return slot % longest < this.lengthOf(item) ? valueAt(item, slot % longest, index % inner) : 0;
      });
    });
  }

  /** `[rows, width]` to `[sequences, longest, width]`. What the padding holds is arbitrary. */
  sideBySide(x: Tensor): Tensor {
    return pick(x, this.slots);
  }

  /** `[rows, width]` to `[sequences, width]`. */
  first(x: Tensor): Tensor {
    return pick(x, this.firsts);
  }

  last(x: Tensor): Tensor {
    return pick(x, this.lasts);
  }

  /** `x`, with each sequence's first row replaced. */
  withFirst(x: Tensor, firsts: Tensor): Tensor {
    const rows = this.inputs.selection([this.rows], total([this.rows, this.sequences]), (batch) => {
      const own = new Int32Array(this.inputs.measure(this.rows, batch)).map((_, row) => row);
      for (const [sequence, { start }] of this.extents(batch).entries()) own[start] = own.length + sequence;
      return own;
    });
    return pick(concat([x, firsts], 0), rows);
  }

  private oneRowEach(rowOf: (extent: Extent) => number): Selection {
    return this.inputs.selection([this.sequences], this.rows, (batch) => Int32Array.from(this.extents(batch), rowOf));
  }
}
