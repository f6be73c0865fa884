import { areaUnderCurve, thresholdForRecall } from "../../learn/metrics.js";
import { mean } from "../../learn/vectors.js";

export const USUAL_ACCEPTED = 0.95;

/** The novelty of each input of two sets. */
export type Scores = Record<"familiar" | "unfamiliar", number[]>;

export interface Separation {
  /** The chance that an unfamiliar input is stranger than a familiar one. */
  auroc: number;
  /** The share of unfamiliar inputs that are accepted when 95% of the familiar ones are. */
  fpr: number;
}

/** The lowest novelty at which at least `share` of these scores are accepted. */
const acceptingAt = (scores: readonly number[], share: number): number =>
  -thresholdForRecall(
    scores.map((score) => -score),
    share,
  );

/** A new familiar input is one more draw beside these scores, so it is counted among them. */
export const thresholdAccepting = (validation: readonly number[], share: number): number =>
  acceptingAt(validation, Math.min(share * (1 + 1 / validation.length), 1));

/** Whether there are enough validation scores for a threshold that accepts so large a share. */
export const canAccept = (share: number, scores: number): boolean => share * (scores + 1) <= scores;

export function separationOf({ familiar, unfamiliar }: Scores): Separation {
  const threshold = acceptingAt(familiar, USUAL_ACCEPTED);
  return {
    auroc: areaUnderCurve([...familiar, ...unfamiliar], [...familiar.map(() => false), ...unfamiliar.map(() => true)]),
    fpr: mean(unfamiliar.map((score) => Number(score <= threshold))),
  };
}
