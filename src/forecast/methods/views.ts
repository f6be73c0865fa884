import { addInto, type Rows, type Sparse } from "../../learn/regression/sparse.js";
import { inverseFrequency, tfIdf } from "../../learn/tf-idf.js";
import { dot } from "../../learn/vectors.js";
import type { Case } from "./cases.js";

/** How a text's words become features. */
export interface WordView {
  /** `tf-idf` has unit length. `log1p` is Tsai and Wang's (2017) log(1 + count). */
  weighting: "tf-idf" | "log1p";
  /** For each word of the vocabulary. 0 leaves it out. */
  weights: Float32Array;
}

/** Rarer words are mostly the names of one company. Small sets need a lower bar. */
const LEAST_TEXTS = 5;
const LEAST_SHARE = 0.05;
/** Rows that are kept once made. The others are made again from the disk. */
export const ROWS_IN_MEMORY = 3000;

/** `listed` is the ids of the only words to use. */
export function fitWordView(
  weighting: WordView["weighting"],
  cases: readonly Case[],
  size: number,
  listed?: ReadonlySet<number>,
): WordView {
  const texts = new Float32Array(size);
  for (const { terms } of cases) for (const id of terms().indexes) texts[id] = (texts[id] as number) + 1;
  const least = Math.max(2, Math.min(LEAST_TEXTS, LEAST_SHARE * cases.length));
  const weightOf = (count: number): number => (weighting === "tf-idf" ? 1 + inverseFrequency(cases.length, count) : 1);
  return {
    weighting,
    weights: texts.map((count, id) => (count >= least && listed?.has(id) !== false ? weightOf(count) : 0)),
  };
}

export function wordFeatures({ weighting, weights }: WordView, { indexes, values }: Sparse): Sparse {
  const kept = { indexes: new Int32Array(indexes.length), values: new Float32Array(indexes.length) };
  let count = 0;
  for (let at = 0; at < indexes.length; at++) {
    const [id, times] = [indexes[at] as number, values[at] as number];
    if (!weights[id]) continue;
    kept.indexes[count] = id;
    kept.values[count++] = weighting === "tf-idf" ? tfIdf(times, weights[id]) : Math.log1p(times);
  }
  const features = kept.values.subarray(0, count);
  const length = weighting === "tf-idf" ? Math.sqrt(dot(features, features)) : 1;
  for (let at = 0; at < count; at++) features[at] = (features[at] as number) / length;
  return { indexes: kept.indexes.subarray(0, count), values: features };
}

export function denseRows(vectors: readonly Float32Array[]): Rows {
  const indexes = Int32Array.from(vectors[0]?.keys() ?? []);
  return {
    count: vectors.length,
    width: indexes.length,
    at: (row) => ({ indexes, values: vectors[row] as Float32Array }),
  };
}

export const numbersRows = (numbers: readonly (readonly number[])[]): Rows =>
  denseRows(numbers.map((row) => Float32Array.from(row)));

/** What gives rows a total variance of 1, so that one penalty and one kernel width suit any kind of text feature. */
export function unitFactor(rows: Rows): number {
  const centre = new Float64Array(rows.width);
  let squares = 0;
  for (let index = 0; index < rows.count; index++) {
    const row = rows.at(index);
    addInto(centre, row, 1 / rows.count);
    squares += dot(row.values, row.values) / rows.count;
  }
  const variance = squares - dot(centre, centre);
  return variance > 1e-9 * squares ? variance ** -0.5 : 0;
}

/** Each row's numbers, then its text's features times `factor`. */
export function joinColumns(numbers: Rows, text: Rows, factor: number): Rows {
  function make(row: number): Sparse {
    const [left, right] = [numbers.at(row), text.at(row)];
    const [start, size] = [left.indexes.length, left.indexes.length + right.indexes.length];
    const [indexes, values] = [new Int32Array(size), new Float32Array(size)];
    indexes.set(left.indexes);
    values.set(left.values);
    for (let at = start; at < size; at++) {
      indexes[at] = numbers.width + (right.indexes[at - start] as number);
      values[at] = factor * (right.values[at - start] as number);
    }
    return { indexes, values };
  }
  const kept = new Map<number, Sparse>();
  function at(row: number): Sparse {
    const made = kept.get(row) ?? make(row);
    if (row >= numbers.count - ROWS_IN_MEMORY) kept.set(row, made);
    return made;
  }
  return { count: numbers.count, width: numbers.width + text.width, at };
}
