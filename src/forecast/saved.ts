import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { IsoDate } from "../document/types.js";
import { sha256 } from "../hash.js";
import { writeAtomically } from "../models/atomic-write.js";
import { damaged, isFile, readVersioned } from "../models/checkpoint/files.js";
import { fingerprintFiles } from "../models/checkpoint/fingerprint.js";
import { readFloats } from "../models/checkpoint/floats.js";
import { CONFIG_FILES } from "../models/checkpoint/hub.js";
import { readSafetensors, type TensorToWrite, writeSafetensors } from "../models/checkpoint/safetensors.js";
import { findWholeWeights, shardsOf } from "../models/checkpoint/weights.js";
import type { Precision } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { joinRows } from "../models/passes.js";
import type { Pooling } from "../models/pooling.js";
import type { Provenance } from "../models/provenance.js";
import type { StoredTensor } from "../tensor/stored.js";
import type { FoldResult } from "./fold.js";
import type { HeadShape } from "./head/network.js";
import type { RowLayout } from "./rows/read.js";

/** The first marks a folder as a forecaster's. */
export const FILES = {
  settings: "forecaster.json",
  weights: "forecaster.safetensors",
  report: "report.html",
  encoder: "encoder",
};
const FORMAT = 1;

export interface SavedTarget extends Pick<FoldResult, "fitted" | "calibration"> {
  name: string;
  /** The mean and the deviation of the training rows' targets. */
  outcomes: { mean: number; deviation: number };
  history: [company: string, values: [IsoDate, number][]][];
}

/** All that a forecaster is, beside its encoder's files. */
export interface Saved {
  encoder: { model: Provenance; pooling: Pooling; precision: Precision; chunkTokens?: number };
  shape: HeadShape;
  /** How the training rows were laid out. */
  layout: RowLayout & { targets: string[]; features: string[] };
  /** The last day on which a training row's target became known. */
  knownUntil: IsoDate;
  dataHash: string;
  words: string[];
  targets: SavedTarget[];
}

/** Copies the files as they are, so that the copy shares the original's cached vectors. */
async function copyEncoder({ checkpoint, tokenizer, architecture }: Model, folder: string): Promise<void> {
  const weights = findWholeWeights(checkpoint.folder) as string;
  await mkdir(folder);
  for (const file of new Set([...CONFIG_FILES, weights, ...shardsOf(checkpoint.folder, weights)])) {
    if (isFile(join(checkpoint.folder, file))) await copyFile(join(checkpoint.folder, file), join(folder, file));
  }
  await tokenizer.save(folder, architecture.maxTokens);
}

/** Arrays are cut from two long tensors, since a kernel model has thousands. The JSON says where each one lies. */
export async function saveForecaster(folder: string, saved: Saved, encoder: Model): Promise<void> {
  const pools = { floats: [] as Float32Array[], integers: [] as Int32Array[] };
  const ends = { floats: 0, integers: 0 };
  const places = new Map<unknown, object>();
  const model = JSON.stringify(saved, (_, value) => {
    const pool = value instanceof Float32Array ? "floats" : value instanceof Int32Array ? "integers" : null;
    if (!pool) return value;
    if (!places.has(value)) {
      places.set(value, { $array: [pool, ends[pool], value.length] });
      pools[pool].push(value);
      ends[pool] += value.length;
    }
    return places.get(value);
  });
  const tensors = (["floats", "integers"] as const).map(
    (name): TensorToWrite => ({ name, shape: [ends[name]], type: "float32", data: () => joinRows(pools[name]) }),
  );
  await writeSafetensors(join(folder, FILES.weights), tensors, { model: sha256(model) });
  const weights = await fingerprintFiles([join(folder, FILES.weights)]);
  await writeAtomically(join(folder, FILES.settings), `{"format":${FORMAT},"weights":"${weights}","model":${model}}\n`);
  await copyEncoder(encoder, join(folder, FILES.encoder));
}

export async function readSaved(folder: string): Promise<Saved> {
  const [path, weightsPath] = [join(folder, FILES.settings), join(folder, FILES.weights)];
  if (!isFile(path))
    throw new ModelError("missing", `${folder} holds no forecaster; \`tenkay forecast train\` makes one`);
  const { weights, model } = readVersioned(path, folder, FORMAT, z.object({ weights: z.string(), model: z.unknown() }));
  const { tensors, metadata } = readSafetensors(weightsPath);
  const json = JSON.stringify(model);
  if (metadata.model !== sha256(json ?? "") || weights !== (await fingerprintFiles([weightsPath])))
    throw damaged(path, `it or ${FILES.weights} has changed since it was saved`);
  const floats = readFloats(tensors.get("floats") as StoredTensor);
  const pools = { floats, integers: Int32Array.from(readFloats(tensors.get("integers") as StoredTensor)) };
  return JSON.parse(json, (_, value) => {
    const [pool, start, length] = (value?.$array ?? []) as [keyof typeof pools | undefined, number, number];
    return pool ? pools[pool].subarray(start, start + length) : value;
  });
}
