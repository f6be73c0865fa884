export type Vector = readonly number[] | Float32Array | Float64Array;

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] as number) * (b[index] as number);
  return total;
}

export const cosine = (a: Vector, b: Vector): number => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;

export const norm = (vector: Vector): number => Math.sqrt(dot(vector, vector));

/** `target += factor * addend`. */
export function addScaled<Target extends Float32Array | Float64Array>(
  target: Target,
  factor: number,
  addend: Vector,
): Target {
  for (let index = 0; index < target.length; index++) {
    target[index] = (target[index] as number) + factor * (addend[index] as number);
  }
  return target;
}

export const minus = (a: Vector, b: Vector): Float64Array => addScaled(new Float64Array(a), -1, b);

/** Of length 1, unless it is all zeros. */
export const unit = (vector: Vector): Float64Array =>
  addScaled(new Float64Array(vector.length), 1 / (norm(vector) || 1), vector);

/** The mean of one or more vectors. */
export function centroid(vectors: readonly Vector[]): Float64Array {
  const total = new Float64Array((vectors[0] as Vector).length);
  for (const vector of vectors) addScaled(total, 1 / vectors.length, vector);
  return total;
}

export function logSumExp(logits: readonly number[]): number {
  const largest = Math.max(...logits);
  return largest + Math.log(sum(logits.map((logit) => Math.exp(logit - largest))));
}

export function probabilitiesOf(logits: readonly number[]): number[] {
  const total = logSumExp(logits);
  return logits.map((logit) => Math.exp(logit - total));
}

export const indexOfLargest = (values: readonly number[]): number => values.indexOf(Math.max(...values));
