import { z } from "zod";
import { stated } from "../../collections.js";
import type { Precision } from "../../models/engine.js";
import { DEFAULT_ENCODER, DEFAULT_SMALL_ENCODER } from "../../models/options.js";
import type { TrainOptions } from "../../models/training/fine-tuning.js";
import { checkedSettings } from "../../models/training/settings.js";
import { checkNoveltyOptions } from "../novelty/judge.js";
import type { MaskOptions } from "../novelty/masks.js";
import type { DetectorName } from "../novelty/names.js";

export interface ClassifierTraining extends TrainOptions, MaskOptions {
  /** `auto` trains again with each class left out, and takes the best on validation examples. */
  detector?: DetectorName | "auto";
  /** The share of familiar inputs that are not flagged. Default: 0.95. */
  accept?: number;
  /** Weights whose validation silhouette is lower are kept only if no others reach it. */
  minSilhouette?: number;
  /** How many chunks of an input are read. */
  maxChunks?: number;
  /** Of the trained classifier's predictions. Training itself is in fp32. */
  precision?: Precision;
  /** Start from the settings of the paper on head masking. */
  paper?: boolean;
  /** Train a small LayoutLMv3 from random weights, with the tokenizer of `model`. */
  fromScratch?: boolean;
}

type Defaults = Partial<ClassifierTraining>;

/** A page is known by its first 512 tokens, as in the paper. Below a silhouette of 0.25, classes have no structure. */
const FOR_PAGES: Defaults = { maxChunks: 1, minSilhouette: 0.25 };
/** Only its top layer is trained, which takes minutes on a laptop and keeps what the others know of unfamiliar pages. */
export const PAGE_ENCODER: Defaults = {
  model: DEFAULT_SMALL_ENCODER,
  freeze: [0, 1, 2, 3, 4, 5],
  epochs: 6,
  learningRate: 1e-3,
};
const FROM_SCRATCH: Defaults = { freeze: [], epochs: 15, patience: 5, learningRate: 5e-4 };
/** Its Table 2, with the 15 epochs of its section 4.2. A step is eight batches of 32. */
const PAPER: Defaults = {
  freeze: [],
  maskPages: Number.MAX_SAFE_INTEGER,
  epochs: 15,
  patience: 15,
  batchSize: 256,
  learningRate: 5e-5,
  warmup: 0,
  weightDecay: 0,
  maxChunks: 1,
  minSilhouette: 0.25,
};

const count = z.int().positive();
export const OwnSettings = z
  .object({
    minSilhouette: z.number().min(-1).max(1),
    maxChunks: count,
    maskTrials: count,
    masksKept: count,
    maskPages: count,
    maskShares: z.array(z.number().gt(0).lt(1)).min(1),
  })
  .partial();

export function withDefaults(options: ClassifierTraining, isForPages: boolean): ClassifierTraining {
  checkNoveltyOptions({ ...options, detector: options.detector === "auto" ? undefined : options.detector });
  checkedSettings(OwnSettings, options);
  return {
    ...(isForPages ? FOR_PAGES : { model: DEFAULT_ENCODER }),
    ...(isForPages && options.model === undefined && PAGE_ENCODER),
    ...(options.fromScratch && FROM_SCRATCH),
    ...(options.paper && PAPER),
    ...stated(options),
    out: options.out,
  };
}
