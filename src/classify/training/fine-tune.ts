import type { Precision } from "../../models/engine.js";
import { ModelError } from "../../models/errors.js";
import type { Model } from "../../models/model.js";
import { chosenModel } from "../../models/options.js";
import { FineTuning, hashOf, type Trained } from "../../models/training/fine-tuning.js";
import { recipeOf } from "../../models/training/settings.js";
import { chunkSamples, type Reading, senseFor } from "../inputs/chunks.js";
import type { Example } from "../inputs/sample.js";
import { arePages, learnable, splitForTraining, type TrainingSplits } from "../inputs/splits.js";
import { labelFinder, labelKey } from "../labels.js";
import type { Passage } from "../novelty/reference.js";
import { readSaved } from "../saved.js";
import { smallLayoutModel } from "./from-scratch.js";
import { headFor, labelsToLearn } from "./head.js";
import { type ClassifierTraining, OwnSettings } from "./options.js";
import { classificationTask } from "./task.js";

export interface Prepared {
  model: Model;
  dataHash: string;
  labels: string[];
  reading: Reading & { precision: Precision };
  passages: TrainingSplits<Passage>;
  /** `addFiles` writes what is kept beside the weights. */
  fineTune(addFiles?: (folder: string) => Promise<void>): Promise<Trained>;
}

function* contentsOf(passages: TrainingSplits<Passage>, labels: string[]): Generator<string | Int32Array | Uint8Array> {
  for (const [split, members] of Object.entries(passages)) {
    for (const { label, chunks } of members) {
      yield `${split} ${labelKey(labels[label] as string)}`;
      for (const { ids, boxes = "", image = "" } of chunks) yield* [ids, boxes, image as Uint8Array | string];
    }
  }
}

/** Splits and tokenizes the examples for a run. `options` must have their defaults. */
export async function prepare(examples: readonly Example[], options: ClassifierTraining): Promise<Prepared> {
  const recipe = recipeOf(options);
  const given = await chosenModel(options, "");
  const model = options.fromScratch ? await smallLayoutModel(given, recipe.seed) : given;
  const reads = senseFor(model, learnable(examples));
  if (options.fromScratch && reads === "text")
    throw new ModelError(
      "input",
      "a LayoutLMv3 from scratch needs pages with boxes; give PDFs, scans or rows with them",
    );
  const splits = splitForTraining(examples, recipe.seed);
  const { labels, tensors } = headFor(model, labelsToLearn(splits));

  const {
    device = "cpu",
    maxChunks,
    minSilhouette,
    chunkTokens = readSaved(model.checkpoint.folder)?.chunkTokens,
  } = options;
  // The int8 copy is calibrated on text alone.
  const { precision = device === "cpu" && reads === "text" && arePages(examples) ? "int8" : "fp32" } = options;
  const reading = { reads, chunkTokens, maxChunks, precision };
  const placeOf = labelFinder(labels);
  const numbers = new Map(examples.map((example, index) => [example, String(index + 1)]));
  const passagesOf = async (rows: Example[]): Promise<Passage[]> =>
    (await chunkSamples(model, rows, reading)).map((chunks, index) => {
      const row = rows[index] as Example;
      return { id: row.id ?? (numbers.get(row) as string), label: placeOf(row.label), chunks };
    });
  const passages = { train: await passagesOf(splits.train), validation: await passagesOf(splits.validation) };

  const purpose = {
    task: "classify",
    recipe,
    dataHash: hashOf(contentsOf(passages, labels)),
    head: { kind: "ForSequenceClassification", labels } as const,
    settings: OwnSettings.parse(options),
    tensors,
  };
  const tuning = new FineTuning(model, purpose, { ...options, chunkTokens });
  const taskOptions = { images: reads === "image", minSilhouette };
  return {
    model,
    dataHash: purpose.dataHash,
    labels,
    reading,
    passages,
    fineTune: async (addFiles) =>
      tuning.run(await classificationTask(tuning, labels.length, passages, taskOptions), addFiles),
  };
}
