import { marginOf, ranksOf } from "../learn/statistics.js";
import { mean, sum } from "../learn/vectors.js";
import type { Attribution } from "./types.js";

/** `[run][draw][unit]` */
export type Draws = number[][][];

const column = (rows: readonly number[][], unit: number): number[] => rows.map((row) => row[unit] as number);
export const meanRow = (rows: readonly number[][]): number[] =>
  (rows[0] ?? []).map((_, unit) => mean(column(rows, unit)));

/** Sizes that differ only by rounding are equal. */
const sizeRanks = (values: readonly number[]): number[] =>
  ranksOf(values.map((value) => Number(Math.abs(value).toFixed(12))));

/** Runs are sampled apart, so their spread holds the noise of sampling too. */
export function summarise(draws: Draws): Attribution[] {
  const runs = draws.map(meanRow);
  const independent = runs.length > 1 ? runs : (draws[0] as number[][]);
  const values = meanRow(runs);
  const [usualRanks, runRanks] = [sizeRanks(values), runs.map(sizeRanks)];
  return values.map((value, unit) => {
    const margin = independent.length > 1 ? marginOf(column(independent, unit)) : 0;
    const strays = column(runRanks, unit).map((rank) => Math.abs(rank - (usualRanks[unit] as number)));
    return { value, interval: [value - margin, value + margin], consistency: mean(strays) };
  });
}

/**
 * Moves a draw's values so that each group's sum to its total, which is known better. Each takes a share of the gap
 * in proportion to its size, so a player that never matters stays at zero.
 */
export function fitToTotals(values: readonly number[], sizes: readonly number[], totals: readonly number[]): number[] {
  let end = 0;
  return sizes.flatMap((size, group) => {
    end += size;
    const members = values.slice(end - size, end);
    const [gap, mass] = [(totals[group] as number) - sum(members), sum(members.map(Math.abs))];
    return members.map((value) => value + gap * (mass > 0 ? Math.abs(value) / mass : 1 / size));
  });
}
