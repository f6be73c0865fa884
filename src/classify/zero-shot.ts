import { sigmoid } from "../learn/logistic.js";
import { probabilitiesOf } from "../learn/vectors.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { chosenModel } from "../models/options.js";
import { byLabel, distinctLabels } from "./labels.js";
import { type ClassifyOptions, readLogits } from "./logits.js";
import { DEFAULT_NLI_MODEL, type Verdicts, verdictReader } from "./nli.js";

// Yin et al., "Benchmarking Zero-shot Text Classification" (2019), as transformers' pipeline computes it.

export interface ZeroShotOptions extends ClassifyOptions {
  labels: readonly string[];
  /** The hypothesis, with `{}` for the label. Default: `This example is {}.` */
  template?: string;
  /** Scores each label by itself, so that the probabilities need not sum to 1. */
  multiLabel?: boolean;
}

export interface Labeller {
  engine: Engine;
  /** For each text, each label's probability. */
  label(texts: readonly string[]): Promise<Record<string, number>[]>;
  release(): Promise<void>;
}

export async function createZeroShot(options: ZeroShotOptions): Promise<Labeller> {
  const { labels, template = "This example is {}." } = options;
  if (!template.includes("{}")) throw new ModelError("input", "the template has no {}; put that where the label goes");
  if (labels.length === 0 || labels.some((label) => !label.trim()) || distinctLabels(labels).length < labels.length) {
    throw new ModelError("input", "a label is empty or repeated; give one or more different labels");
  }
  const model = await chosenModel(options, DEFAULT_NLI_MODEL);
  const verdictsOf = verdictReader(model);
  if (!verdictsOf) {
    const remedy = `choose an NLI model, such as ${DEFAULT_NLI_MODEL}`;
    throw new ModelError("unsupported", `${model.provenance.name} has no label for entailment; ${remedy}`);
  }
  const hypotheses = labels.map((label) => template.split("{}").join(label));
  const { engine, ofPairs, release } = await readLogits(model, options);

  const together = (verdicts: Verdicts[]): number[] => probabilitiesOf(verdicts.map(({ entailment }) => entailment));
  const apart = (verdicts: Verdicts[]): number[] =>
    verdicts.map(({ entailment, contradiction }) => sigmoid(entailment - contradiction));
  const score = options.multiLabel || labels.length === 1 ? apart : together;
  return {
    engine,
    label: async (texts) =>
      (await ofPairs(texts, hypotheses)).map((pairs) => byLabel(labels, score(pairs.map(verdictsOf)))),
    release,
  };
}
