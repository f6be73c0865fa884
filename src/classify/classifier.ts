import { indexOfLargest, probabilitiesOf } from "../learn/vectors.js";
import type { Engine } from "../models/engine.js";
import type { Model } from "../models/model.js";
import { chosenModel } from "../models/options.js";
import { byLabel } from "./labels.js";
import { type ClassifyOptions, readLogits } from "./logits.js";
import { noveltyOf } from "./novelty.js";
import { readSaved } from "./saved.js";

export interface Prediction {
  label: string;
  /** The label's probability. */
  confidence: number;
  probabilities: Record<string, number>;
  /** Higher is stranger. */
  novelty: number;
  /** Whether it is stranger than 95% of the validation texts. Null for a classifier that Tenkay did not train. */
  unfamiliar: boolean | null;
}

export interface Classifier {
  engine: Engine;
  labels: string[];
  predict(texts: readonly string[]): Promise<Prediction[]>;
  release(): Promise<void>;
}

/** Opens a folder that `trainClassifier` wrote, or any checkpoint with a head for sequence classification. */
export async function loadClassifier(
  source: string | Model,
  options: Omit<ClassifyOptions, "model"> = {},
): Promise<Classifier> {
  const model = await chosenModel({ ...options, model: source }, "");
  const { labels } = model;
  const saved = readSaved(model.checkpoint.folder);
  const { engine, ofTexts, release } = await readLogits(model, options);

  function predictionOf(logits: number[]): Prediction {
    const probabilities = probabilitiesOf(logits);
    const best = indexOfLargest(logits);
    const novelty = noveltyOf(logits);
    return {
      label: labels[best] as string,
      confidence: probabilities[best] as number,
      probabilities: byLabel(labels, probabilities),
      novelty,
      unfamiliar: saved && novelty > saved.noveltyThreshold,
    };
  }

  return { engine, labels, predict: async (texts) => (await ofTexts(texts)).map(predictionOf), release };
}
