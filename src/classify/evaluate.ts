import { classScores } from "../learn/metrics.js";
import { mean } from "../learn/vectors.js";
import { ModelError } from "../models/errors.js";
import type { Classifier } from "./classifier.js";
import { checkExamples, type Example } from "./examples.js";
import { labelFinder } from "./labels.js";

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
}

const known = (share: number): number | null => (Number.isNaN(share) ? null : share);

export async function evaluateClassifier(classifier: Classifier, examples: readonly Example[]): Promise<Evaluation> {
  const { labels, engine } = classifier;
  checkExamples(examples);
  const placeOf = labelFinder(labels);
  const stranger = examples.find(({ label }) => placeOf(label) < 0);
  if (stranger) {
    const remedy = `its labels are ${labels.join(", ")}; correct or remove that row`;
    throw new ModelError("input", `${engine.model.name} has no label ${JSON.stringify(stranger.label)}: ${remedy}`);
  }
  if (examples.length === 0) throw new ModelError("input", "there are no rows to evaluate on; give some");
  const predictions = await classifier.predict(examples.map(({ text }) => text));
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
  return {
    rows: pairs.length,
    accuracy: mean(pairs.map(({ truth, given }) => Number(truth === given))),
    macroF1: mean(scores.flatMap(({ f1 }) => f1 ?? [])),
    labels: scores,
  };
}
