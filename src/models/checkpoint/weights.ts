import { join } from "node:path";
import { z } from "zod";
import type { StoredTensor } from "../../tensor/stored.js";
import { ModelError } from "../errors.js";
import { isFile, readJson } from "./files.js";
import { readSafetensors } from "./safetensors.js";

/** Best first. An index names the shards that hold the tensors. */
export const WEIGHTS_FILES: readonly string[] = [
  "model.safetensors",
  "model.safetensors.index.json",
  "pytorch_model.bin",
  "pytorch_model.bin.index.json",
];

const OTHER_FORMATS: readonly [RegExp, string][] = [
  [/\.h5$/, "TensorFlow"],
  [/\.msgpack$/, "Flax"],
  [/(?:^|\.)onnx$/, "ONNX"],
  [/\.gguf$/, "GGUF"],
];

/** A shard lies beside its index: a name with a slash could lead out of the folder. */
const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*$/)) });

export function noWeightsError(name: string, files: readonly string[]): ModelError {
  if (files.includes(".training"))
    return new ModelError("missing", `${name} holds an unfinished run; run its training command again to finish it`);
  const formats = OTHER_FORMATS.filter(([pattern]) => files.some((file) => pattern.test(file)));
  if (formats.length === 0)
    return new ModelError(
      "missing",
      `${name} has neither model.safetensors nor pytorch_model.bin; name a model that transformers saved, or finish copying it`,
    );
  const found = formats.map(([, format]) => format).join(" and ");
  return new ModelError(
    "unsupported",
    `${name} has only ${found} weights; use a copy that has model.safetensors or pytorch_model.bin`,
  );
}

/** The files that hold the tensors: `weightsFile` itself, or the shards that it lists. */
export function shardsOf(folder: string, weightsFile: string): string[] {
  if (!weightsFile.endsWith(".index.json")) return [weightsFile];
  return [...new Set(Object.values(readJson(join(folder, weightsFile), indexSchema).weight_map))].sort();
}

/** The best of `WEIGHTS_FILES` that is in the folder with all its shards. */
export function findWholeWeights(folder: string): string | undefined {
  const isPresent = (file: string): boolean => isFile(join(folder, file));
  return WEIGHTS_FILES.find((file) => isPresent(file) && shardsOf(folder, file).every(isPresent));
}

async function readShard(path: string): Promise<Map<string, StoredTensor>> {
  if (path.endsWith(".safetensors")) return readSafetensors(path).tensors;
  const { readPytorch } = await import("./pytorch.js");
  return readPytorch(path);
}

export async function readWeights(folder: string, shards: readonly string[]): Promise<Map<string, StoredTensor>> {
  const tensors = new Map<string, StoredTensor>();
  for (const shard of shards)
    for (const [name, tensor] of await readShard(join(folder, shard))) tensors.set(name, tensor);
  return tensors;
}
