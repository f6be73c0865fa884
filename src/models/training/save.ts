import { join } from "node:path";
import { parse, stringify } from "lossless-json";
import { writeAtomically } from "../atomic-write.js";
import { readText } from "../checkpoint/files.js";
import { writeSafetensors } from "../checkpoint/safetensors.js";
import type { Model } from "../model.js";
import type { Weights } from "../weights.js";

export interface Head {
  /** What follows the family's name in transformers' class. */
  kind: "Model" | "ForSequenceClassification" | "ForMaskedLM" | "ForPreTraining";
  labels?: readonly string[];
}

/** These describe the base's head or its file. */
const REPLACED = new Set([
  "id2label",
  "label2id",
  "num_labels",
  "_num_labels",
  "problem_type",
  "torch_dtype",
  "_name_or_path",
]);

function configOf({ checkpoint, architecture: { family } }: Model, { kind, labels }: Head): string {
  // transformers refuses 0 where it expects 0.0, so numbers keep their spelling.
  const base = parse(readText(join(checkpoint.folder, "config.json"))) as Record<string, unknown>;
  const config = {
    ...Object.fromEntries(Object.entries(base).filter(([key]) => !REPLACED.has(key))),
    model_type: family.toLowerCase(),
    architectures: [family + kind],
    dtype: "float32",
    ...(labels && {
      id2label: { ...labels },
      label2id: Object.fromEntries(labels.map((label, id) => [label, id])),
      problem_type: "single_label_classification",
    }),
  };
  return `${stringify(config, null, 2)}\n`;
}

/** Writes the whole encoder, and the head that was trained, as transformers loads them. */
export async function saveModel(folder: string, base: Model, weights: Weights, head: Head): Promise<void> {
  const encoder = [...weights.stored.keys()].filter((name) => name.startsWith(`${base.architecture.prefix}.`));
  const entries = [...new Set([...encoder, ...weights.used])].map((name) => weights.toWrite(name));
  await writeSafetensors(join(folder, "model.safetensors"), entries);
  await writeAtomically(join(folder, "config.json"), configOf(base, head));
  await base.tokenizer.save(folder, base.architecture.maxTokens);
}
