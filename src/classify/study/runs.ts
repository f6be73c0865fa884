import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { indexOfLargest, mean } from "../../learn/vectors.js";
import { removeInt8Copy } from "../../models/int8/cache.js";
import { loadModel, type Model } from "../../models/model.js";
import { chunkSamples } from "../inputs/chunks.js";
import type { Example, Sample } from "../inputs/sample.js";
import { labelFinder } from "../labels.js";
import { DETECTORS, extrasOf } from "../novelty/detectors.js";
import type { DetectorName } from "../novelty/names.js";
import { familiarOf, keptOf, referenceOf } from "../novelty/reference.js";
import type { Scores } from "../novelty/separation.js";
import type { Views } from "../novelty/types.js";
import { Viewer } from "../novelty/viewer.js";
import { type Prepared, prepare } from "../training/fine-tune.js";
import type { ClassifierTraining } from "../training/options.js";

/** One classifier's task: what it learns from, and the two sets that it must tell apart. */
export interface Trial {
  learned: readonly Example[];
  familiar: readonly Example[];
  unfamiliar: readonly Sample[];
}

export interface Run {
  accuracy: number;
  scores: Partial<Record<DetectorName, Scores>>;
}

export interface RunOptions extends Omit<ClassifierTraining, "out"> {
  detectors: readonly DetectorName[];
}

async function scoresOf(
  model: Model,
  { reading, passages }: Prepared,
  trial: Trial,
  options: RunOptions,
): Promise<Run> {
  const extras = extrasOf(options.detectors);
  const kept = keptOf(passages, options.seed ?? 0);
  const viewer = new Viewer(model, reading, options);
  try {
    const reference = await referenceOf(model, viewer, kept, extras, options);
    const view = async (samples: readonly Sample[]): Promise<Views[]> =>
      viewer.views(await chunkSamples(model, samples, reading), extras, reference.masks);
    const [familiar, unfamiliar] = [await view(trial.familiar), await view(trial.unfamiliar)];
    const known = familiarOf(
      model,
      reference,
      kept.train.map(({ label }) => label),
    );
    const scores = options.detectors.map((name): [DetectorName, Scores] => {
      const novelty = DETECTORS[name].fit(known);
      return [name, { familiar: familiar.map(novelty), unfamiliar: unfamiliar.map(novelty) }];
    });
    const placeOf = labelFinder(model.labels);
    const rights = familiar.map(
      ({ logits }, row) => indexOfLargest([...logits]) === placeOf(trial.familiar[row]?.label ?? ""),
    );
    return { accuracy: mean(rights.map(Number)), scores: Object.fromEntries(scores) };
  } finally {
    await viewer.release();
  }
}

/** Trains a classifier that is not kept, unless `trained` is the very one, and gives each detector's scores. */
export async function runTrial(trial: Trial, options: RunOptions, trained?: Model): Promise<Run> {
  const out = await mkdtemp(join(tmpdir(), "tenkay-trial-"));
  try {
    const prepared = await prepare(trial.learned, { ...options, out, checkpointSeconds: Number.POSITIVE_INFINITY });
    if (trained?.provenance.dataHash === prepared.dataHash && trained.provenance.seed === options.seed)
      return await scoresOf(trained, prepared, trial, options);
    await prepared.fineTune();
    const model = await loadModel(out);
    return await scoresOf(model, prepared, trial, options).finally(() => removeInt8Copy(model));
  } finally {
    await rm(out, { recursive: true, force: true });
  }
}
