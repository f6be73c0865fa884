import { ranksOf } from "./statistics.js";
import { mean } from "./vectors.js";

export interface Judgement {
  truth: boolean;
  predicted: boolean;
}

export interface ClassScores {
  precision: number;
  recall: number;
  f1: number;
}

/** For the positive class. A share of nothing is NaN. */
export function classScores(judgements: readonly Judgement[]): ClassScores {
  const right = judgements.filter(({ truth, predicted }) => truth && predicted).length;
  const claimed = judgements.filter(({ predicted }) => predicted).length;
  const real = judgements.filter(({ truth }) => truth).length;
  return { precision: right / claimed, recall: right / real, f1: (2 * right) / (claimed + real) };
}

/** The highest threshold that at least a share `recall` of the positives' scores reach. */
export function thresholdForRecall(positiveScores: readonly number[], recall: number): number {
  const descending = positiveScores.toSorted((a, b) => b - a);
  return descending[Math.ceil(descending.length * recall) - 1] ?? Number.NEGATIVE_INFINITY;
}

/** AUROC: the chance that a positive scores above a negative, with ties counted as half. */
export function areaUnderCurve(scores: readonly number[], truths: readonly boolean[]): number {
  const ranks = ranksOf(scores).filter((_, index) => truths[index]);
  return (mean(ranks) - (ranks.length + 1) / 2) / (scores.length - ranks.length);
}

export function meanSquaredError(predictions: readonly number[], truths: readonly number[]): number {
  return mean(predictions.map((prediction, row) => (prediction - (truths[row] as number)) ** 2));
}
