import { type ReadExamplesOptions, readExamples } from "../../classify/inputs/examples.js";
import type { ClassifierTraining } from "../../classify/training/options.js";
import { trainClassifier } from "../../classify/training/train.js";
import { chosenModel } from "../../models/options.js";
import { showTraining } from "../models/train.js";
import { note, onProgress } from "../progress.js";

type Flags = ClassifierTraining & ReadExamplesOptions & { json?: boolean };

export async function train(paths: string[], flags: Flags): Promise<void> {
  const model = flags.model === undefined ? undefined : await chosenModel({ ...flags, onProgress }, "");
  const images = Boolean(flags.fromScratch || model?.architecture.imageSize);
  const examples = await readExamples(paths, { ...flags, images, onProgress });
  await showTraining(flags, async (options) => {
    const trained = await trainClassifier(examples, { ...flags, ...options, model });
    note(`novelty is measured by ${trained.detector}`);
    for (const warning of trained.warnings) note(`warning: ${warning}`);
    return trained;
  });
}
