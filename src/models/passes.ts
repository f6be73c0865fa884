import type { Sequence } from "./tokenizer/types.js";

/** Side by side, a pass is at most this many times its budget. */
const MOST_PADDED = 3;

export const tokensOf = ({ ids }: Sequence): number => ids.length;

/**
 * Shares items out among passes of at most `budget` tokens, or of one item. Like lengths go together, because
 * attention is computed as if all of a pass were as long as its longest.
 */
export function inPasses<Item extends Sequence>(items: readonly Item[], budget: number): Item[][] {
  const passes: Item[][] = [];
  let [pass, tokens]: [Item[], number] = [[], 0];
  for (const item of items.toSorted((a, b) => tokensOf(a) - tokensOf(b))) {
    const length = tokensOf(item);
    if (pass.length === 0 || tokens + length > budget || (pass.length + 1) * length > MOST_PADDED * budget) {
      [pass, tokens] = [[], 0];
      passes.push(pass);
    }
    pass.push(item);
    tokens += length;
  }
  return passes;
}

/** A matrix's rows, as views. */
export function rowsOf(matrix: Float32Array, count: number): Float32Array[] {
  const width = matrix.length / count;
  return Array.from({ length: count }, (_, row) => matrix.subarray(row * width, (row + 1) * width));
}

export function joinRows(rows: readonly (Float32Array | Int32Array)[]): Float32Array {
  const matrix = new Float32Array(rows.reduce((sum, row) => sum + row.length, 0));
  rows.reduce((offset, row) => {
    matrix.set(row, offset);
    return offset + row.length;
  }, 0);
  return matrix;
}
