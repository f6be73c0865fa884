import { join } from "node:path";
import { groupBy } from "../../collections.js";
import { damaged } from "../../models/checkpoint/files.js";
import { readFloats } from "../../models/checkpoint/floats.js";
import { readSafetensors, type TensorToWrite, writeSafetensors } from "../../models/checkpoint/safetensors.js";
import type { Model } from "../../models/model.js";
import { joinRows, rowsOf } from "../../models/passes.js";
import { REFERENCE_FILE } from "../../models/training/output-folder.js";
import { Weights } from "../../models/weights.js";
import { Random } from "../../tensor/random.js";
import type { SampleChunk } from "../inputs/chunks.js";
import type { TrainingSplits } from "../inputs/splits.js";
import type { Extra } from "./detectors.js";
import {
  bestMasks,
  type HeadMask,
  type MaskedVectors,
  type MaskOptions,
  type RankedMask,
  randomMasks,
} from "./masks.js";
import type { Familiar, View, Views } from "./types.js";
import type { Chunked, Viewer } from "./viewer.js";

// A classifier keeps its familiar inputs' vectors, and not a fitted detector. So any detector that reads those vectors,
// and any threshold, can be chosen when it is used.

export interface Passage {
  id: string;
  label: number;
  chunks: SampleChunk[];
}

export interface Reference extends TrainingSplits<Views> {
  masks: HeadMask[];
}

/** More would slow the start of every prediction, and tell a detector little more. */
const MOST_KEPT = { train: 5000, validation: 2000 };
/** The search reads each of them 25 times. */
const USUAL_MASK_PAGES = 240;

/** About `most` of each split, with every label in proportion. */
export function keptOf(passages: TrainingSplits<Passage>, seed: number, most = MOST_KEPT): TrainingSplits<Passage> {
  const kept = (split: keyof typeof most): Passage[] => {
    const share = most[split] / passages[split].length;
    if (share >= 1) return passages[split];
    return [...groupBy(passages[split], ({ label }) => label)].flatMap(([label, members]) =>
      new Random(seed, split, label).shuffled(members).slice(0, Math.ceil(share * members.length)),
    );
  };
  return { train: kept("train"), validation: kept("validation") };
}

async function readBoth<Result>(
  { train, validation }: TrainingSplits<Passage>,
  read: (inputs: Chunked) => Promise<Result[]>,
): Promise<TrainingSplits<Result>> {
  const results = await read([...train, ...validation].map(({ chunks }) => chunks));
  return { train: results.slice(0, train.length), validation: results.slice(train.length) };
}

export function searchMasks(
  { architecture }: Model,
  viewer: Viewer,
  passages: TrainingSplits<Passage>,
  options: MaskOptions,
): Promise<RankedMask[]> {
  const { maskPages = USUAL_MASK_PAGES, seed = 0 } = options;
  const sample = keptOf(passages, seed, { train: (2 * maskPages) / 3, validation: maskPages / 3 });
  const vectorsUnder: MaskedVectors = (mask) => readBoth(sample, (inputs) => viewer.under(mask, "first", inputs));
  return bestMasks(randomMasks(architecture, options), vectorsUnder, options);
}

/** Searches for head masks if they are wanted, and reads the familiar inputs. */
export async function referenceOf(
  model: Model,
  viewer: Viewer,
  passages: TrainingSplits<Passage>,
  extras: readonly Extra[],
  options: MaskOptions,
): Promise<Reference> {
  const best = extras.includes("masked") ? await searchMasks(model, viewer, passages, options) : [];
  const masks = best.map(({ mask }) => mask);
  return { masks, ...(await readBoth(passages, (inputs) => viewer.views(inputs, extras, masks))) };
}

export function familiarOf(model: Model, splits: TrainingSplits<Views>, labels: readonly number[]): Familiar {
  const [weights, { lastLayer }] = [new Weights(model.provenance.name, model.tensors), model.architecture];
  const rows = rowsOf(weights.floats(`${lastLayer}.weight`), model.labels.length);
  return { ...splits, labels, weights: rows, biases: weights.floats(`${lastLayer}.bias`) };
}

export async function writeViews(folder: string, { train, validation }: TrainingSplits<Views>): Promise<void> {
  const entries = Object.entries({ train, validation }).flatMap(([split, rows]) =>
    Object.entries(rows[0] as Views).map(
      ([view, { length }]): TensorToWrite => ({
        name: `${split}.${view}`,
        shape: [rows.length, length],
        type: "float32",
        data: () => joinRows(rows.map((views) => views[view as View])),
      }),
    ),
  );
  await writeSafetensors(join(folder, REFERENCE_FILE), entries);
}

/** `trained` is how many training inputs the classifier's own file names. */
export function readViews(folder: string, trained: number): TrainingSplits<Views> {
  const path = join(folder, REFERENCE_FILE);
  const splits: Record<string, Partial<Views>[]> = {};
  for (const [name, tensor] of readSafetensors(path).tensors) {
    const [split, view] = name.split(".") as [string, View];
    const rows = rowsOf(readFloats(tensor), tensor.shape[0] as number);
    splits[split] = rows.map((vector, row) => ({ ...splits[split]?.[row], [view]: vector }));
  }
  if (splits.train?.length !== trained || !splits.validation) throw damaged(path, "it is not this classifier's");
  return splits as TrainingSplits<Views>;
}
