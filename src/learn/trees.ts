import type { Random } from "../tensor/random.js";
import { type Example, type Features, sigmoid } from "./logistic.js";

/** An oblivious tree, as in CatBoost: all nodes at one depth ask the same question, so the answers number the leaf. */
export interface Tree {
  /** For each depth, a position in `TreeModel.features`, and the value that it must exceed. */
  asks: number[];
  thresholds: number[];
  leaves: number[];
}

/** Gradient-boosted trees, whose leaves add up to log-odds. */
export interface TreeModel {
  features: string[];
  trees: Tree[];
}

export interface TreeOptions {
  trees: number;
  depth: number;
  learningRate: number;
  /** On the squares of the leaves. */
  penalty: number;
  /** The share of the features that each question is chosen from. */
  featureShare: number;
  random: Random;
  keep?: (feature: string) => boolean;
}

/** One feature, in the examples where it is not zero. A bin is how many of `cuts` a value exceeds. */
interface Column {
  cuts: number[];
  rows: Int32Array;
  bins: Uint8Array;
  binOfZero: number;
}

/** The loss's first and second derivatives, in pairs. */
type Slopes = Float64Array;

const MOST_CUTS = 15;
const rounded = (value: number): number => Number(value.toFixed(4));
const at = (values: ArrayLike<number>, index: number): number => values[index] as number;

/** Gives the log-odds of some features, which may be collected into a row in parts. */
export class TreeReader {
  private readonly positions: Map<string, number>;

  constructor(private readonly model: TreeModel) {
    this.positions = new Map(model.features.map((name, position) => [name, position]));
  }

  collect(features: Features, row: Float32Array = new Float32Array(this.positions.size)): Float32Array {
    for (const [name, value] of features) {
      const position = this.positions.get(name);
      if (position !== undefined) row[position] = value;
    }
    return row;
  }

  logOdds(row: Float32Array): number {
    let sum = 0;
    for (const { asks, thresholds, leaves } of this.model.trees) {
      let leaf = 0;
      for (let depth = 0; depth < asks.length; depth++)
        leaf = 2 * leaf + Number(at(row, at(asks, depth)) > at(thresholds, depth));
      sum += at(leaves, leaf);
    }
    return sum;
  }
}

/** Cuts lie halfway between quantiles, so that rounding never decides a side. */
function columnOf(rows: readonly number[], values: readonly number[]): Column {
  const sorted = Float32Array.from(values).sort();
  const quantiles = Array.from({ length: MOST_CUTS }, (_, step) =>
    at(sorted, Math.round((step * (sorted.length - 1)) / (MOST_CUTS - 1))),
  );
  const levels = [...new Set([0, ...quantiles].map(rounded))].sort((a, b) => a - b);
  const cuts = levels.slice(1).map((level, index) => Number(((level + at(levels, index)) / 2).toFixed(5)));
  const binOf = (value: number): number => cuts.findLastIndex((cut) => value > cut) + 1;
  return { cuts, rows: Int32Array.from(rows), bins: Uint8Array.from(values, binOf), binOfZero: binOf(0) };
}

function columnsOf(examples: readonly Example[], keep: (feature: string) => boolean): Map<string, Column> {
  const seen = new Map<string, { rows: number[]; values: number[] } | null>();
  examples.forEach(({ features }, row) => {
    for (const [name, value] of features) {
      if (!seen.has(name)) seen.set(name, keep(name) ? { rows: [], values: [] } : null);
      const column = seen.get(name);
      column?.rows.push(row);
      column?.values.push(value);
    }
  });
  return new Map(Array.from(seen).flatMap(([name, own]) => (own ? [[name, columnOf(own.rows, own.values)]] : [])));
}

function addPair(sums: Slopes, to: number, slopes: Slopes, from: number, sign = 1): void {
  sums[2 * to] = at(sums, 2 * to) + sign * at(slopes, 2 * from);
  sums[2 * to + 1] = at(sums, 2 * to + 1) + sign * at(slopes, 2 * from + 1);
}

function sumByLeaf(slopes: Slopes, leafOf: Uint8Array, leaves: number): Slopes {
  const sums = new Float64Array(2 * leaves);
  for (let row = 0; row < leafOf.length; row++) addPair(sums, at(leafOf, row), slopes, row);
  return sums;
}

/** For each cut, how far a Newton step in every half leaf would lower the loss (Chen and Guestrin, 2016, eq. 7). */
function gainsOf(column: Column, slopes: Slopes, leafOf: Uint8Array, totals: Slopes, penalty: number): number[] {
  const { cuts, rows, bins, binOfZero } = column;
  const width = cuts.length + 1;
  const histogram = new Float64Array(totals.length * width);
  for (let index = 0; index < rows.length; index++)
    addPair(histogram, at(leafOf, at(rows, index)) * width + at(bins, index), slopes, at(rows, index));
  const gains = cuts.map(() => 0);
  for (let leaf = 0; leaf < totals.length / 2; leaf++) {
    const [first, second] = [at(totals, 2 * leaf), at(totals, 2 * leaf + 1)];
    // What the column does not list is zero.
    const zeros = totals.slice(2 * leaf, 2 * leaf + 2);
    for (let bin = 0; bin < width; bin++) addPair(zeros, 0, histogram, leaf * width + bin, -1);
    addPair(histogram, leaf * width + binOfZero, zeros, 0);
    for (let cut = 0, below = 0, belowSecond = 0; cut < cuts.length; cut++) {
      below += at(histogram, 2 * (leaf * width + cut));
      belowSecond += at(histogram, 2 * (leaf * width + cut) + 1);
      gains[cut] =
        at(gains, cut) + below ** 2 / (belowSecond + penalty) + (first - below) ** 2 / (second - belowSecond + penalty);
    }
  }
  return gains;
}

function descend({ rows, bins, binOfZero }: Column, cut: number, leafOf: Uint8Array): void {
  const ofZero = Number(binOfZero > cut);
  for (let row = 0; row < leafOf.length; row++) leafOf[row] = 2 * at(leafOf, row) + ofZero;
  for (let index = 0; index < rows.length; index++)
    leafOf[at(rows, index)] = at(leafOf, at(rows, index)) - ofZero + Number(at(bins, index) > cut);
}

/** Leaves each example's leaf in `leafOf`. */
function growTree(columns: readonly Column[], slopes: Slopes, leafOf: Uint8Array, options: TreeOptions): Tree {
  const { depth, penalty, learningRate, featureShare, random } = options;
  const [asks, thresholds]: [number[], number[]] = [[], []];
  leafOf.fill(0);
  for (let level = 0; level < depth; level++) {
    const totals = sumByLeaf(slopes, leafOf, 2 ** asks.length);
    let best = { gain: 0, position: -1, cut: 0 };
    columns.forEach((column, position) => {
      if (random.uniform() >= featureShare) return;
      for (const [cut, gain] of gainsOf(column, slopes, leafOf, totals, penalty).entries())
        if (gain > best.gain) best = { gain, position, cut };
    });
    const column = columns[best.position];
    if (!column) continue;
    asks.push(best.position);
    thresholds.push(at(column.cuts, best.cut));
    descend(column, best.cut, leafOf);
  }
  const totals = sumByLeaf(slopes, leafOf, 2 ** asks.length);
  const leaves = Array.from({ length: 2 ** asks.length }, (_, leaf) =>
    rounded((-learningRate * at(totals, 2 * leaf)) / (at(totals, 2 * leaf + 1) + penalty)),
  );
  return { asks, thresholds, leaves };
}

/** Newton boosting of the log loss. `depth` is at most 8. */
export function fitTrees(examples: readonly Example[], options: TreeOptions): TreeModel {
  const columns = columnsOf(examples, options.keep ?? (() => true));
  const logOdds = Float64Array.from(examples, ({ offset = 0 }) => offset);
  const slopes = new Float64Array(2 * examples.length);
  const leafOf = new Uint8Array(examples.length);
  const trees = Array.from({ length: options.trees }, () => {
    examples.forEach(({ label, weight }, row) => {
      const chance = sigmoid(at(logOdds, row));
      slopes[2 * row] = weight * (chance - Number(label));
      slopes[2 * row + 1] = weight * chance * (1 - chance);
    });
    const tree = growTree([...columns.values()], slopes, leafOf, options);
    for (let row = 0; row < leafOf.length; row++) logOdds[row] = at(logOdds, row) + at(tree.leaves, at(leafOf, row));
    return tree;
  });
  return { features: [...columns.keys()], trees };
}
