import { indexOfLargest, probabilitiesOf } from "../learn/vectors.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { chosenModel } from "../models/options.js";
import { checkTexts } from "../models/texts.js";
import { chunkSamples, type Reading } from "./inputs/chunks.js";
import type { Sample } from "./inputs/sample.js";
import { byLabel } from "./labels.js";
import { type ClassifyOptions, checkLabels } from "./logits.js";
import { extrasOf } from "./novelty/detectors.js";
import { type Judge, judgeFor, type NoveltyOptions } from "./novelty/judge.js";
import type { Views } from "./novelty/types.js";
import { Viewer } from "./novelty/viewer.js";
import type { Prediction } from "./prediction.js";
import { readSaved } from "./saved.js";

export type ClassifierOptions = Omit<ClassifyOptions, "model"> & NoveltyOptions;

export interface Classifier extends Pick<Judge, "detector" | "threshold">, Pick<Reading, "reads"> {
  engine: Engine;
  labels: string[];
  predict(inputs: readonly (string | Sample)[]): Promise<Prediction[]>;
  release(): Promise<void>;
}

/** Opens a folder that `trainClassifier` wrote, or any checkpoint with a head for sequence classification. */
export async function loadClassifier(source: string | Model, options: ClassifierOptions = {}): Promise<Classifier> {
  const model = await chosenModel({ ...options, model: source }, "");
  checkLabels(model);
  const { labels } = model;
  const saved = readSaved(model.checkpoint.folder);
  const { reads = "text", maxChunks, temperature = 1, masks = [] } = saved ?? {};
  if (saved && options.chunkTokens !== undefined && options.chunkTokens !== saved.chunkTokens)
    throw new ModelError(
      "input",
      `${model.checkpoint.name} is calibrated for the chunks that it was trained on; give no other length`,
    );
  const reading = { reads, maxChunks, chunkTokens: options.chunkTokens ?? saved?.chunkTokens };
  const { device = "cpu", precision = (device === "cpu" && saved?.precision) || "fp32" } = options;
  const { judge, ...novelty } = judgeFor(model, saved, options);
  const viewer = new Viewer(model, { ...reading, precision }, options);

  function predictionOf(views: Views): Prediction {
    const probabilities = probabilitiesOf(Array.from(views.logits, (logit) => logit / temperature));
    const best = indexOfLargest(probabilities);
    return {
      label: labels[best] as string,
      confidence: probabilities[best] as number,
      probabilities: byLabel(labels, probabilities),
      ...judge(views),
    };
  }

  async function predict(inputs: readonly (string | Sample)[]): Promise<Prediction[]> {
    checkTexts(Array.isArray(inputs) ? inputs.map((input) => input?.text ?? input) : (inputs as string[]));
    const samples = inputs.map((input) => (typeof input === "string" ? { text: input } : input));
    const views = await viewer.views(await chunkSamples(model, samples, reading), extrasOf([novelty.detector]), masks);
    return views.map(predictionOf);
  }

  return {
    engine: await viewer.engine(),
    labels,
    reads,
    ...novelty,
    predict,
    release: () => viewer.release(),
  };
}
