import { readdirSync, type Stats, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isSystemError } from "../../errors.js";
import { ModelError } from "../errors.js";
import { isFile, readConfig } from "./files.js";
import { fingerprintFiles } from "./fingerprint.js";
import { CONFIG_FILES, fetchSnapshot } from "./hub.js";
import type { Checkpoint, CheckpointOptions } from "./types.js";
import { findWholeWeights, noWeightsError, readWeights, shardsOf, WEIGHTS_FILES } from "./weights.js";

const HUB_NAME = /^(?<name>(?:\w[\w.-]*\/)?\w[\w.-]*)(?:@(?<revision>.*))?$/;
/** A revision becomes a path in the cache, so no part of it may begin with a dot. */
const REVISION = /^\w[\w.+-]*(?:\/\w[\w.+-]*)*$/;
const MODEL_FILE = /\.(?:safetensors|bin|json|pt|onnx)$/;

function statusOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

async function readFolder(name: string, folder: string, revision: string | null): Promise<Checkpoint> {
  // An index that lacks a shard is still chosen, so that the error names the shard.
  const weights = findWholeWeights(folder) ?? WEIGHTS_FILES.find((file) => isFile(join(folder, file)));
  if (!weights) throw noWeightsError(name, readdirSync(folder));
  const config = readConfig(folder);
  const shards = shardsOf(folder, weights);
  const tensors = await readWeights(folder, shards);
  if (tensors.size === 0)
    throw new ModelError("unsupported", `${name} has no weights in ${weights}; save the model with save_pretrained`);
  const fingerprint = await fingerprintFiles(
    [...CONFIG_FILES, ...shards].map((file) => join(folder, file)).filter(isFile),
  );
  return { name, folder, revision, fingerprint, config, tensors };
}

async function openFromHub(given: string, options: CheckpointOptions): Promise<Checkpoint> {
  const { name, revision: suffix } = HUB_NAME.exec(given)?.groups ?? {};
  if (!name || MODEL_FILE.test(name))
    throw new ModelError(
      "missing",
      `there is no folder "${given}"; give a model's folder, or a hub name such as ProsusAI/finbert`,
    );
  const revision = suffix ?? options.revision;
  if (revision === undefined && name.includes("/") && statusOf(dirname(name))?.isDirectory())
    throw new ModelError(
      "missing",
      `there is no folder "${given}"; check the path, or write ${name}@main for the model on the hub`,
    );
  if (options.revision !== undefined && options.revision !== revision)
    throw new ModelError("input", `${given} was also given the revision ${options.revision}; give only one`);
  if (revision !== undefined && !REVISION.test(revision))
    throw new ModelError("input", `${name} cannot have the revision "${revision}"; give a branch, tag or commit`);
  const { folder, commit } = await fetchSnapshot(name, revision ?? "main", options);
  return readFolder(name, folder, commit);
}

async function openAny(name: string, options: CheckpointOptions): Promise<Checkpoint> {
  const status = statusOf(name);
  if (!status) return openFromHub(name, options);
  if (!status.isDirectory()) throw new ModelError("input", `${name} is a file; give the folder that holds the model`);
  if (options.revision !== undefined)
    throw new ModelError("input", `${name} is a folder, which has no revisions; leave the revision out`);
  return readFolder(name, resolve(name), null);
}

/** Opens a folder, or a model on the Hugging Face hub as `name` or `name@revision`. A folder of that name wins. */
export async function openCheckpoint(name: string, options: CheckpointOptions = {}): Promise<Checkpoint> {
  try {
    return await openAny(name, options);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new ModelError("missing", `${name} cannot be opened (${error.message}); check that path and its permissions`);
  }
}
