import { groupBy } from "../collections.js";
import { dot, mean, probabilitiesOf, sum } from "./vectors.js";

const TEMPERATURES = { lowest: 0.01, highest: 100 };
const HALVINGS = 40;
const BINS = 10;

/**
 * What to divide logits by for the least cross-entropy (Guo et al., 2017). The labels are softened as Platt (1999)
 * does, so that a few rows that are all right do not make the classifier certain.
 */
export function fitTemperature(logits: readonly number[][], labels: readonly number[]): number {
  const doubt = 1 / (labels.length + 2);
  const wanted = logits.map((row, index) => {
    const right = row[labels[index] as number] as number;
    return (1 - doubt) * right + (doubt * (sum(row) - right)) / (row.length - 1);
  });
  // The loss is convex in 1 / temperature, and level where the expected logit is the wanted one.
  const isTooSure = (temperature: number): boolean =>
    mean(logits.map((row) => dot(row, probabilitiesOf(row.map((logit) => logit / temperature))))) > mean(wanted);
  let { lowest, highest } = TEMPERATURES;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = Math.sqrt(lowest * highest);
    if (isTooSure(middle)) lowest = middle;
    else highest = middle;
  }
  return lowest;
}

export interface Bin {
  rows: number;
  confidence: number;
  accuracy: number;
}

/** How often answers were right, in each tenth of the range of confidence that has any. */
export function reliability(answers: readonly { confidence: number; isRight: boolean }[]): Bin[] {
  return [...groupBy(answers, ({ confidence }) => Math.min(Math.floor(confidence * BINS), BINS - 1)).values()]
    .map((members) => ({
      rows: members.length,
      confidence: mean(members.map(({ confidence }) => confidence)),
      accuracy: mean(members.map(({ isRight }) => Number(isRight))),
    }))
    .sort((a, b) => a.confidence - b.confidence);
}

/** The expected calibration error. */
export const calibrationError = (bins: readonly Bin[]): number =>
  sum(bins.map(({ rows, confidence, accuracy }) => rows * Math.abs(confidence - accuracy))) /
  sum(bins.map(({ rows }) => rows));
