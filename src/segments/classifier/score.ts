import { probability, weigh } from "../../learn/logistic.js";
import { TreeReader } from "../../learn/trees.js";
import type { Header } from "../layout/headers.js";
import { SEGMENT_KINDS } from "../types.js";
import type { Described } from "./describe.js";
import type { SegmentModel } from "./model.js";
import { neighbourFeatures } from "./neighbours.js";

export interface Score {
  /** That the header names a segment. */
  logOdds: number;
  /** The probability of each of `SEGMENT_KINDS`, if it does. */
  kinds: number[];
}

/** The second pass is the mean of two models' log-odds. This is the regression's share, and the trees have the rest. */
export const LINEAR_SHARE = 0.5;

/** Runs the two passes. */
export function scoreHeaders({ tables, features }: Described, model: SegmentModel): Map<Header, Score> {
  // A header's features are weighed at once, and only those that the trees ask about are kept.
  const trees = new TreeReader(model.trees);
  const firstPass = new Map<Header, number>();
  const weighed = new Map<Header, { linear: number; row: Float32Array; kinds: number[] }>();
  for (const [header, own] of features) {
    firstPass.set(header, probability(model.firstPass, own));
    weighed.set(header, {
      linear: model.secondPass.bias + weigh(model.secondPass, own),
      row: trees.collect(own),
      kinds: SEGMENT_KINDS.map((kind) => probability(model.kinds[kind], own)),
    });
  }
  const neighbours = new Map(neighbourFeatures(tables, firstPass));
  return new Map(
    Array.from(weighed, ([header, { linear, row, kinds }]) => {
      const around = neighbours.get(header) ?? [];
      const logOdds =
        LINEAR_SHARE * (linear + weigh(model.secondPass, around)) +
        (1 - LINEAR_SHARE) * trees.logOdds(trees.collect(around, row));
      return [header, { logOdds: logOdds + (model.taught?.get(header.key) ?? 0), kinds }];
    }),
  );
}
