import { ModelError } from "../../models/errors.js";
import type { Stage } from "../../models/layers/scope.js";
import { loadModel, type Model } from "../../models/model.js";
import { type LoopOptions, type Outcome, train } from "../../models/training/loop.js";
import { saveModel } from "../../models/training/save.js";
import { recipeOf } from "../../models/training/settings.js";
import type { Store } from "../../models/training/state.js";
import { type PassOptions, TrainableModel } from "../../models/training/trainable.js";
import type { Split } from "../clock.js";
import type { Entry } from "../corpus/corpus.js";
import type { Encodings } from "../corpus/encoded.js";
import { type FoldSettings, labelled, type Subject, splitFor } from "../fold.js";
import { Head } from "../head/head.js";
import { type Example, startingWeights, trainHead } from "../head/train.js";
import { scalingFor } from "../methods/cases.js";
import { examplesOf } from "../methods/fit.js";
import type { Settings } from "../settings.js";
import { type Guide, tuningTask } from "./tune.js";

export interface Adaptation {
  model: Model;
  subjects: readonly Subject[];
  split: Split<Entry>;
  /** By the encoder as it is. */
  encodings: Encodings;
  /** For the new encoder. */
  folder: string;
  /** Where to save the run's state, if it is to be resumed. */
  store: Store | null;
}

/** The stages that stay as they are. 0 is the embeddings, and `head` the pooler. */
function frozenStages({ architecture: { layers } }: Model, { tune, topLayers }: Settings): Stage[] {
  const stages = Array.from({ length: layers + 1 }, (_, stage) => stage);
  if (tune === "top") return stages.filter((stage) => stage <= layers - topLayers);
  return tune === "all-but-last" ? [layers, "head"] : [];
}

/** A head that has learned nothing would only disturb the encoder, so it is first trained alone (Kumar et al., 2022). */
async function guideFor(
  subject: Subject,
  index: number,
  { split, encodings }: Adaptation,
  settings: FoldSettings,
  options: PassOptions & LoopOptions,
): Promise<Guide> {
  const own = splitFor(subject, split);
  const [seen, held] = [labelled(subject, own.training, encodings), labelled(subject, own.validation, encodings)];
  const scaling = scalingFor(seen.cases, seen.targets);
  const head = new Head(settings, { ...options, seed: settings.seed, name: `head${index}`, passesBack: true });
  const [training, validation] = [examplesOf(scaling, seen), examplesOf(scaling, held)];
  head.weights = startingWeights(head, training);
  await trainHead(head, { training, validation }, { ...settings, learningRate: settings.rates[0] as number }, options);
  const examples = [...training, ...validation];
  return {
    head,
    examples: new Map([...own.training, ...own.validation].map((entry, row) => [entry, examples[row] as Example])),
  };
}

/** Trains the encoder together with a head for each target, and saves it. */
export async function adaptEncoder(
  adaptation: Adaptation,
  settings: Settings & FoldSettings,
  options: PassOptions & LoopOptions,
): Promise<Outcome & { model: Model }> {
  const { model, subjects, split, encodings, folder, store } = adaptation;
  const { tune, tuneEpochs: epochs, tuneRate: learningRate, tuneBatchSize: batchSize, seed, patience } = settings;
  const recipe = recipeOf({ epochs, learningRate, batchSize, seed, patience });
  const { pooling } = encodings.embedder;
  if (tune === "top" && settings.topLayers === 1 && pooling.endsWith("second-last"))
    throw new ModelError("input", `the pooling ${pooling} never reads the top layer; train two or more`);
  if (tune === "top" && settings.topLayers > model.architecture.layers)
    throw new ModelError("input", `the encoder has only ${model.architecture.layers} layers; train fewer, or all`);
  const tuning = new TrainableModel(model, { freeze: frozenStages(model, settings) }, options);
  const guides: Guide[] = [];
  for (const [index, subject] of subjects.entries())
    guides.push(await guideFor(subject, index, adaptation, settings, options));
  const task = await tuningTask(tuning, pooling, guides, split);
  try {
    const parameters = [...tuning.weights.held.values(), ...guides.flatMap(({ head }) => head.parameters)];
    const outcome = await train({ ...task, parameters }, recipe, store, options);
    await saveModel(folder, model, tuning.weights, { kind: "Model" });
    return { ...outcome, model: await loadModel(folder) };
  } finally {
    await Promise.all([task, ...guides.map(({ head }) => head)].map((held) => held.release()));
  }
}
