import { probabilitiesOf } from "../learn/vectors.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { chosenModel } from "../models/options.js";
import { byLabel, distinctLabels, labelKey } from "./labels.js";
import { type ClassifyOptions, readLogits } from "./logits.js";

// Yin et al., "Benchmarking Zero-shot Text Classification" (2019), as transformers' pipeline computes it.

export const DEFAULT_NLI_MODEL = "cross-encoder/nli-MiniLM2-L6-H768";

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

export const entailmentOf = ({ labels }: Model): number =>
  labels.findIndex((label) => labelKey(label).startsWith("entail"));

export async function createZeroShot(options: ZeroShotOptions): Promise<Labeller> {
  const { labels, template = "This example is {}." } = options;
  if (!template.includes("{}")) throw new ModelError("input", "the template has no {}; put that where the label goes");
  if (labels.length === 0 || labels.some((label) => !label.trim()) || distinctLabels(labels).length < labels.length) {
    throw new ModelError("input", "a label is empty or repeated; give one or more different labels");
  }
  const model = await chosenModel(options, DEFAULT_NLI_MODEL);
  const entailment = entailmentOf(model);
  if (entailment < 0) {
    const remedy = `choose an NLI model, such as ${DEFAULT_NLI_MODEL}`;
    throw new ModelError("unsupported", `${model.provenance.name} has no label for entailment; ${remedy}`);
  }
  const named = model.labels.findIndex((label) => labelKey(label).startsWith("contradict"));
  const contradiction = named >= 0 ? named : entailment === 0 ? model.labels.length - 1 : 0;
  const hypotheses = labels.map((label) => template.split("{}").join(label));
  const { engine, ofPairs, release } = await readLogits(model, options);

  const together = (logits: number[][]): number[] => probabilitiesOf(logits.map((pair) => pair[entailment] as number));
  const apart = (logits: number[][]): number[] =>
    logits.map((pair) => probabilitiesOf([pair[entailment], pair[contradiction]] as number[])[0] as number);
  const score = options.multiLabel || labels.length === 1 ? apart : together;
  return {
    engine,
    label: async (texts) => (await ofPairs(texts, hypotheses)).map((logits) => byLabel(labels, score(logits))),
    release,
  };
}
