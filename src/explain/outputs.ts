import { loadClassifier } from "../classify/classifier.js";
import { labelFinder } from "../classify/labels.js";
import { DEFAULT_NLI_MODEL, verdictReader } from "../classify/nli.js";
import { createSentiment } from "../classify/sentiment.js";
import { createZeroShot, type ZeroShotOptions } from "../classify/zero-shot.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { chosenModel } from "../models/options.js";

/** Any model of text whose outputs have names. */
export interface TextModel {
  engine: Engine;
  outputsOf(texts: readonly string[]): Promise<[label: string, value: number][][]>;
  release(): Promise<void>;
}

/** With labels it is zero-shot. Without, it gives sentiment if the model can, and otherwise the model's own labels. */
export async function textModelFor({ labels, ...options }: Partial<ZeroShotOptions>): Promise<TextModel> {
  if (labels) {
    const { label, ...labeller } = await createZeroShot({ ...options, labels });
    return { ...labeller, outputsOf: async (texts) => (await label(texts)).map(Object.entries) };
  }
  if (options.template !== undefined || options.multiLabel)
    throw new ModelError("input", "a template and multi-label scoring are for zero-shot labels; give the labels");
  const model = await chosenModel(options, DEFAULT_NLI_MODEL);
  if (verdictReader(model) || !["positive", "negative"].map(labelFinder(model.labels)).includes(-1)) {
    const { score, ...reader } = await createSentiment({ ...options, model });
    return {
      ...reader,
      outputsOf: async (texts) =>
        (await score(texts)).map(({ score, probabilities }) => [
          ["sentiment", score],
          ...Object.entries(probabilities),
        ]),
    };
  }
  // Novelty is not explained, so the cheapest detector will do.
  const { engine, predict, release } = await loadClassifier(model, { ...options, detector: "energy" });
  return {
    engine,
    release,
    outputsOf: async (texts) => (await predict(texts)).map(({ probabilities }) => Object.entries(probabilities)),
  };
}
