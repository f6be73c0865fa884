import { fitTemperature } from "../../learn/calibration.js";
import { ModelError } from "../../models/errors.js";
import { loadModel } from "../../models/model.js";
import type { Trained } from "../../models/training/fine-tuning.js";
import type { Example } from "../inputs/sample.js";
import { arePages, checkExamples } from "../inputs/splits.js";
import { extrasOf } from "../novelty/detectors.js";
import { DEFAULT_DETECTOR, type DetectorName } from "../novelty/names.js";
import { keptOf, referenceOf, writeViews } from "../novelty/reference.js";
import { canAccept, USUAL_ACCEPTED } from "../novelty/separation.js";
import { Viewer } from "../novelty/viewer.js";
import { writeSaved } from "../saved.js";
import { chooseDetector } from "../study/choose.js";
import { prepare } from "./fine-tune.js";
import { type ClassifierTraining, withDefaults } from "./options.js";

export interface TrainedClassifier extends Trained {
  detector: DetectorName;
  warnings: string[];
}

function warningsOn({ best }: Trained, base: string, validated: number, options: ClassifierTraining): string[] {
  const { accept = USUAL_ACCEPTED, minSilhouette = -1 } = options;
  const warnings = [];
  if (/layoutlmv3-(?:base|large)/i.test(base))
    warnings.push(`the weights of ${base} are licensed for non-commercial use only, and so is this classifier`);
  if ((best.silhouette as number) < minSilhouette)
    warnings.push(`no checkpoint reached a silhouette of ${minSilhouette}, so the classes overlap; train for longer`);
  if (!canAccept(accept, validated))
    warnings.push(
      `with ${validated} validation examples, about 1 in ${validated + 1} familiar inputs will be flagged; give more to flag fewer`,
    );
  return warnings;
}

/** Fine-tunes an encoder on labelled passages or pages, calibrates it, and saves it in `options.out`. */
export async function trainClassifier(
  examples: readonly Example[],
  given: ClassifierTraining,
): Promise<TrainedClassifier> {
  checkExamples(examples);
  const options = withDefaults(given, arePages(examples));
  const { model: base, labels, reading, passages, fineTune } = await prepare(examples, options);
  const { detector: wanted = DEFAULT_DETECTOR, accept = USUAL_ACCEPTED, seed = 0 } = options;
  if (wanted === "auto" && labels.length < 3)
    throw new ModelError(
      "input",
      "to choose a detector, one of three labels or more must be left out; name a detector",
    );
  let detector = wanted as DetectorName;
  const kept = keptOf(passages, seed);

  const trained = await fineTune(async (folder) => {
    if (wanted === "auto") detector = await chooseDetector(examples, options);
    const model = await loadModel(folder);
    const viewer = new Viewer(model, reading, options);
    const reference = await referenceOf(model, viewer, kept, extrasOf([detector]), options).finally(() =>
      viewer.release(),
    );
    const temperature = fitTemperature(
      reference.validation.map(({ logits }) => [...logits]),
      kept.validation.map(({ label }) => label),
    );
    const named = kept.train.map(({ id, label }) => ({ id, label }));
    await writeViews(folder, reference);
    await writeSaved(folder, { ...reading, temperature, detector, accept, masks: reference.masks, examples: named });
  });
  return { ...trained, detector, warnings: warningsOn(trained, base.provenance.name, kept.validation.length, options) };
}
