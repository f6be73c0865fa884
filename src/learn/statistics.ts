import { mean } from "./vectors.js";

export type Interval = [low: number, high: number];

/** Of a sample, so divided by one less than its size. */
export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1);
}

export const sampleDeviation = (values: readonly number[]): number => Math.sqrt(variance(values));

const T_FOR_FEW = [12.7062, 4.3027, 3.1824, 2.7764];

/** The 97.5th percentile of Student's t. Beyond the table, Abramowitz and Stegun's 26.7.5 is right to 0.001. */
export function studentT(degrees: number): number {
  const series = [1.959964, 2.372271, 2.822499, 2.55585, 1.589534];
  return T_FOR_FEW[degrees - 1] ?? series.reduce((sum, term, power) => sum + term / degrees ** power, 0);
}

/** Half the width of the 95% interval of the mean of two or more independent draws. */
export function marginOf(draws: readonly number[]): number {
  return studentT(draws.length - 1) * Math.sqrt(variance(draws) / draws.length);
}

/** From 1 for the smallest. Equal values share the mean of their ranks. */
export function ranksOf(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const last = new Map(sorted.map((value, place) => [value, place]));
  const first = new Map(sorted.map((value, place): [number, number] => [value, place]).reverse());
  return values.map((value) => 1 + ((first.get(value) as number) + (last.get(value) as number)) / 2);
}

export function correlation(a: readonly number[], b: readonly number[]): number {
  const [centreA, centreB] = [mean(a), mean(b)];
  const products = a.reduce((sum, value, index) => sum + (value - centreA) * ((b[index] as number) - centreB), 0);
  return products / (a.length - 1) / Math.sqrt(variance(a) * variance(b));
}

/** Spearman's. */
export const rankCorrelation = (a: readonly number[], b: readonly number[]): number =>
  correlation(ranksOf(a), ranksOf(b));

/** With linear interpolation, as NumPy's default. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)] as number, sorted[Math.ceil(place)] as number];
  return below + (above - below) * (place % 1);
}
