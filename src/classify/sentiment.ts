import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { chosenModel } from "../models/options.js";
import { loadClassifier } from "./classifier.js";
import { labelFinder } from "./labels.js";
import type { ClassifyOptions } from "./logits.js";
import { createZeroShot, DEFAULT_NLI_MODEL, entailmentOf, type Labeller } from "./zero-shot.js";

export interface Sentiment {
  /** P(positive) − P(negative). */
  score: number;
  probabilities: Record<string, number>;
}

export interface SentimentReader {
  engine: Engine;
  score(texts: readonly string[]): Promise<Sentiment[]>;
  release(): Promise<void>;
}

const TONES = ["positive", "neutral", "negative"];
/** Chosen on the validation sentences of the Financial PhraseBank. */
const TEMPLATE = "This example is {}.";

async function ownLabels(model: Model, options: ClassifyOptions): Promise<Labeller> {
  const { engine, predict, release } = await loadClassifier(model, options);
  return { engine, label: async (texts) => (await predict(texts)).map(({ probabilities }) => probabilities), release };
}

/** The model is a classifier with the labels positive and negative, such as FinBERT, or an NLI model. */
export async function createSentiment(options: ClassifyOptions = {}): Promise<SentimentReader> {
  const model = await chosenModel(options, DEFAULT_NLI_MODEL);
  const isNli = entailmentOf(model) >= 0;
  const labels = isNli ? TONES : model.labels;
  const [positive, negative] = ["positive", "negative"].map((tone) => labels[labelFinder(labels)(tone)]);
  if (!positive || !negative) {
    const found = labels.length > 0 ? `the labels ${labels.join(", ")}` : "no labels";
    const remedy = "choose a model with the labels positive and negative, or an NLI model";
    throw new ModelError("unsupported", `${model.provenance.name} has ${found}; ${remedy}`);
  }
  const { engine, label, release } = await (isNli
    ? createZeroShot({ ...options, model, labels, template: TEMPLATE })
    : ownLabels(model, options));
  const sentimentOf = (probabilities: Record<string, number>): Sentiment => ({
    score: (probabilities[positive] as number) - (probabilities[negative] as number),
    probabilities,
  });
  return { engine, score: async (texts) => (await label(texts)).map(sentimentOf), release };
}
