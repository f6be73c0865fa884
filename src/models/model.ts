import { z } from "zod";
import type { StoredTensor } from "../tensor/stored.js";
import { architectureOf } from "./architectures/choose.js";
import type { Architecture } from "./architectures/types.js";
import { checkShape } from "./checkpoint/files.js";
import { openCheckpoint } from "./checkpoint/open.js";
import type { Checkpoint, CheckpointOptions } from "./checkpoint/types.js";
import { ModelError } from "./errors.js";
import { type Provenance, provenanceOf } from "./provenance.js";
import { loadTokenizer } from "./tokenizer/load.js";
import type { Tokenizer } from "./tokenizer/types.js";
import { withUsualNames } from "./weight-names.js";

/** A checkpoint, ready for use. Its weights are still in their file, so it holds little memory and never changes. */
export interface Model {
  checkpoint: Checkpoint;
  architecture: Architecture;
  tensors: ReadonlyMap<string, StoredTensor>;
  tokenizer: Tokenizer;
  /** In the order of its classifier's outputs. Empty if it names none. */
  labels: string[];
  provenance: Provenance;
}

function labelsOf({ name, config }: Checkpoint): string[] {
  const schema = z.record(z.string(), z.string()).nullish();
  const byId = checkShape(`id2label in the config.json of ${name}`, config.id2label, schema) ?? {};
  return Object.keys(byId).map((_, id) => byId[id] ?? `LABEL_${id}`);
}

/** Loads a folder, or a model on the Hugging Face hub as `name` or `name@revision`. */
export async function loadModel(name: string, options: CheckpointOptions = {}): Promise<Model> {
  const checkpoint = await openCheckpoint(name, { ...options, checkConfig: (config) => architectureOf(name, config) });
  const architecture = architectureOf(name, checkpoint.config);
  const tokenizer = await loadTokenizer(checkpoint);
  if (tokenizer.vocabularySize > architecture.vocabularySize) {
    const sizes = `${tokenizer.vocabularySize} tokens and its weights ${architecture.vocabularySize}`;
    throw new ModelError("damaged", `${name}: its tokenizer has ${sizes}; use files from one checkpoint`);
  }
  return {
    checkpoint,
    architecture,
    tensors: withUsualNames(checkpoint.tensors, architecture.prefix),
    tokenizer,
    labels: labelsOf(checkpoint),
    provenance: provenanceOf(checkpoint, tokenizer.hash),
  };
}
