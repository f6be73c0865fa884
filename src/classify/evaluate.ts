import { type Bin, calibrationError, reliability } from "../learn/calibration.js";
import { classScores } from "../learn/metrics.js";
import { mean } from "../learn/vectors.js";
import { ModelError } from "../models/errors.js";
import type { Classifier } from "./classifier.js";
import type { Example } from "./inputs/sample.js";
import { checkExamples } from "./inputs/splits.js";
import { labelFinder } from "./labels.js";
import { type Separation, separationOf } from "./novelty/separation.js";
import type { Prediction } from "./prediction.js";

export interface LabelScores {
  label: string;
  rows: number;
  /** Null where it would be a share of nothing. */
  precision: number | null;
  recall: number | null;
  f1: number | null;
  /** How many of its rows got each label, in the order of `labels`. */
  predicted: number[];
}

export interface Evaluation {
  rows: number;
  accuracy: number;
  macroF1: number;
  labels: LabelScores[];
  /** The mean gap between confidence and accuracy, over the bins of `reliability`. */
  calibrationError: number;
  reliability: Bin[];
  /** The share of the rows that were called unfamiliar. */
  flagged: number;
  /** Of the unseen rows, which are counted in nothing else. Null if there are none. */
  unseen: (Separation & { rows: number; flagged: number }) | null;
}

const known = (share: number): number | null => (Number.isNaN(share) ? null : share);

const flaggedOf = (predictions: Prediction[]): number => mean(predictions.map(({ unfamiliar }) => Number(unfamiliar)));
const noveltiesOf = (predictions: Prediction[]): number[] => predictions.map(({ novelty }) => novelty);

function unseenScores(familiar: Prediction[], unseen: Prediction[]): Evaluation["unseen"] {
  if (unseen.length === 0) return null;
  const separation = separationOf({ familiar: noveltiesOf(familiar), unfamiliar: noveltiesOf(unseen) });
  return { rows: unseen.length, flagged: flaggedOf(unseen), ...separation };
}

export async function evaluateClassifier(classifier: Classifier, all: readonly Example[]): Promise<Evaluation> {
  const { labels, engine } = classifier;
  checkExamples(all);
  const examples = all.filter(({ split }) => split !== "unseen");
  const placeOf = labelFinder(labels);
  const stranger = examples.find(({ label }) => placeOf(label) < 0);
  if (stranger) {
    const remedy = `its labels are ${labels.join(", ")}; correct that row, or give it the split unseen`;
    throw new ModelError("input", `${engine.model.name} has no label ${JSON.stringify(stranger.label)}: ${remedy}`);
  }
  if (examples.length === 0) throw new ModelError("input", "there are no rows to evaluate on; give some");
  const predictions = await classifier.predict(examples);
  const pairs = examples.map(({ label }, row) => ({
    truth: placeOf(label),
    given: placeOf(predictions[row]?.label ?? ""),
  }));
  const scores = labels.map((label, place): LabelScores => {
    const own = pairs.filter(({ truth }) => truth === place);
    const { precision, recall, f1 } = classScores(
      pairs.map(({ truth, given }) => ({ truth: truth === place, predicted: given === place })),
    );
    const predicted = labels.map((_, other) => own.filter(({ given }) => given === other).length);
    return { label, rows: own.length, precision: known(precision), recall: known(recall), f1: known(f1), predicted };
  });
  const bins = reliability(
    predictions.map(({ confidence }, row) => ({ confidence, isRight: pairs[row]?.truth === pairs[row]?.given })),
  );
  return {
    rows: pairs.length,
    accuracy: mean(pairs.map(({ truth, given }) => Number(truth === given))),
    macroF1: mean(scores.flatMap(({ f1 }) => f1 ?? [])),
    labels: scores,
    calibrationError: calibrationError(bins),
    reliability: bins,
    flagged: flaggedOf(predictions),
    unseen: unseenScores(predictions, await classifier.predict(all.filter(({ split }) => split === "unseen"))),
  };
}
