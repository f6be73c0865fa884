import { probability, weigh } from "../../learn/logistic.js";
import type { Header } from "../layout/headers.js";
import type { SegmentKind } from "../types.js";
import type { Described } from "./describe.js";
import type { SegmentModel } from "./model.js";
import { neighbourFeatures } from "./neighbours.js";

export const SEGMENT_KINDS: readonly SegmentKind[] = ["business", "product", "geography"];

export interface Score {
  /** That the header names a segment. */
  logOdds: number;
  /** The probability of each of `SEGMENT_KINDS`, if it does. */
  kinds: number[];
}

/** Runs the two passes. */
export function scoreHeaders({ tables, features }: Described, model: SegmentModel): Map<Header, Score> {
  // The models are linear, so each header's features can be weighed at once and need not be kept.
  const firstPass = new Map<Header, number>();
  const scores = new Map<Header, Score>();
  for (const [header, own] of features) {
    firstPass.set(header, probability(model.firstPass, own));
    scores.set(header, {
      logOdds: model.secondPass.bias + weigh(model.secondPass, own) + (model.taught?.get(header.key) ?? 0),
      kinds: SEGMENT_KINDS.map((kind) => probability(model.kinds[kind], own)),
    });
  }
  for (const [header, neighbours] of neighbourFeatures(tables, firstPass))
    (scores.get(header) as Score).logOdds += weigh(model.secondPass, neighbours);
  return scores;
}
