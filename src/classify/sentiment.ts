import { probabilitiesOf } from "../learn/vectors.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { chosenModel } from "../models/options.js";
import { byLabel, labelFinder } from "./labels.js";
import { type ClassifyOptions, readLogits } from "./logits.js";
import { DEFAULT_NLI_MODEL, type Verdicts, verdictReader } from "./nli.js";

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
const HYPOTHESES = ["The company's results improved.", "The company's results got worse."];

/** Hardly any text entails "this is neutral", so neutral is not a hypothesis: it is leaving the other two open. */
function toneLogits(better: Verdicts, worse: Verdicts): number[] {
  const sums = [
    better.entailment + worse.contradiction,
    better.neutral + worse.neutral,
    better.contradiction + worse.entailment,
  ];
  return sums.map((sum) => sum / 2);
}

/** The model is a classifier with the labels positive and negative, such as FinBERT, or an NLI model. */
export async function createSentiment(options: ClassifyOptions = {}): Promise<SentimentReader> {
  const model = await chosenModel(options, DEFAULT_NLI_MODEL);
  const verdictsOf = verdictReader(model);
  const labels = verdictsOf ? TONES : model.labels;
  const [positive = -1, negative = -1] = ["positive", "negative"].map(labelFinder(labels));
  if (positive < 0 || negative < 0) {
    const found = labels.length > 0 ? `the labels ${labels.join(", ")}` : "no labels";
    const remedy = "choose a model with the labels positive and negative, or an NLI model";
    throw new ModelError("unsupported", `${model.provenance.name} has ${found}; ${remedy}`);
  }
  const { engine, ofTexts, ofPairs, release } = await readLogits(model, options);

  async function logitsOf(texts: readonly string[]): Promise<number[][]> {
    if (!verdictsOf) return ofTexts(texts);
    return (await ofPairs(texts, HYPOTHESES)).map(([better = [], worse = []]) =>
      toneLogits(verdictsOf(better), verdictsOf(worse)),
    );
  }

  function sentimentOf(logits: number[]): Sentiment {
    const probabilities = probabilitiesOf(logits);
    const score = (probabilities[positive] as number) - (probabilities[negative] as number);
    return { score, probabilities: byLabel(labels, probabilities) };
  }

  return { engine, score: async (texts) => (await logitsOf(texts)).map(sentimentOf), release };
}
