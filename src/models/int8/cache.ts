import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { isSystemError } from "../../errors.js";
import { cosine, mean } from "../../learn/vectors.js";
import { Inputs } from "../../tensor/inputs.js";
import { concat } from "../../tensor/ops.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import type { StoredTensor } from "../../tensor/stored.js";
import type { Batch } from "../architectures/types.js";
import { writeAtomically } from "../atomic-write.js";
import { cacheFolder } from "../cache-folder.js";
import { readJson } from "../checkpoint/files.js";
import { readSafetensors, writeSafetensors } from "../checkpoint/safetensors.js";
import { ModelError } from "../errors.js";
import { Scope } from "../layers/scope.js";
import type { Model } from "../model.js";
import type { ModelOptions } from "../options.js";
import { rowsOf } from "../passes.js";
import { POOLINGS } from "../pooling.js";
import { compileReader } from "../reader.js";
import { Weights } from "../weights.js";
import { calibrate, sampleSequences } from "./calibrate.js";
import { int8Mode, quantiseTensors } from "./quantise.js";

/** Changes with anything that changes an int8 result. */
export const INT8_VERSION = 1;

export interface Int8Copy {
  scope: Scope;
  /** For each pooling, the mean cosine to full precision, on text that calibration did not see. */
  cosines: Record<string, number>;
}

function scopeOf({ provenance }: Model, tensors: ReadonlyMap<string, StoredTensor>): Scope {
  return new Scope(new Weights(provenance.name, tensors), int8Mode(tensors));
}

/** For each of the sample's sequences, a vector for each pooling. */
async function poolSample(model: Model, scope: Scope, options: RuntimeOptions): Promise<Float32Array[][]> {
  const { architecture } = model;
  const encoding = architecture.encode(scope, new Inputs<Batch>());
  const pooled = Object.values(POOLINGS).map((pool) => pool(encoding, scope, architecture));
  const reader = await compileReader(concat(pooled, 1), options);
  const vectors = await reader.read(await sampleSequences(model, "check"));
  await reader.release();
  return vectors.map((vector) => rowsOf(vector, pooled.length));
}

async function writeCopy(model: Model, weights: string, check: string, options: ModelOptions): Promise<void> {
  const report = (done: number): void => options.onProgress?.({ activity: "making the int8 copy", done, total: 3 });
  const runtime = { threads: options.threads };
  report(0);
  const exact = await poolSample(model, new Scope(new Weights(model.provenance.name, model.tensors)), runtime);
  report(1);
  await writeSafetensors(weights, quantiseTensors(model.tensors, await calibrate(model, runtime)));
  report(2);
  const rounded = await poolSample(model, scopeOf(model, readSafetensors(weights).tensors), runtime);
  const cosines = Object.keys(POOLINGS).map((name, pooling) => {
    const each = exact.map((vectors, row) => cosine(vectors[pooling] ?? [], rounded[row]?.[pooling] ?? []));
    return [name, mean(each) || 0];
  });
  await writeAtomically(check, JSON.stringify(Object.fromEntries(cosines)));
  report(3);
}

function pathsOf({ provenance }: Model): [weights: string, check: string] {
  const stem = join(cacheFolder(), "int8", `${provenance.fingerprint}-${INT8_VERSION}`);
  return [`${stem}.safetensors`, `${stem}.json`];
}

/** For a model that will not be used again. */
export async function removeInt8Copy(model: Model): Promise<void> {
  await Promise.all(pathsOf(model).map((path) => rm(path, { force: true })));
}

/** The model in 8 bits. It is made once, and kept in the cache folder. */
export async function int8Copy(model: Model, options: ModelOptions): Promise<Int8Copy> {
  const { name } = model.provenance;
  const [weights, check] = pathsOf(model);
  const open = (): Int8Copy => ({
    scope: scopeOf(model, readSafetensors(weights).tensors),
    cosines: readJson(check, z.record(z.string(), z.number())),
  });
  try {
    return open();
  } catch {
    // It is missing or damaged.
  }
  try {
    await writeCopy(model, weights, check, options);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const remedy = "set TENKAY_CACHE to a folder that can be written, or use the precision fp32";
    throw new ModelError("input", `the int8 copy of ${name} cannot be kept (${error.message}); ${remedy}`);
  }
  return open();
}
