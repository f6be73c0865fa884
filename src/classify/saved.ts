import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../models/atomic-write.js";
import { isFile, readVersioned } from "../models/checkpoint/files.js";
import { CLASSIFIER_FILE } from "../models/training/output-folder.js";
import { SENSES } from "./inputs/chunks.js";
import { DETECTOR_NAMES } from "./novelty/names.js";

const FORMAT = 1;

const Saved = z.object({
  reads: z.enum(SENSES),
  chunkTokens: z.int().optional(),
  maxChunks: z.int().optional(),
  /** Of the reference vectors. */
  precision: z.enum(["fp32", "int8"]),
  temperature: z.number().positive(),
  detector: z.enum(DETECTOR_NAMES),
  accept: z.number(),
  masks: z.array(z.array(z.array(z.int()))),
  /** In the order of the reference vectors. */
  examples: z.array(z.object({ id: z.string(), label: z.int() })),
});
/** What a classifier that Tenkay trained keeps beside its weights. */
export type Saved = z.infer<typeof Saved>;

export async function writeSaved(folder: string, saved: Saved): Promise<void> {
  await writeAtomically(join(folder, CLASSIFIER_FILE), `${JSON.stringify({ format: FORMAT, ...saved })}\n`);
}

/** Null for a classifier from elsewhere. */
export function readSaved(folder: string): Saved | null {
  const path = join(folder, CLASSIFIER_FILE);
  if (!isFile(path)) return null;
  return readVersioned(path, path, FORMAT, Saved);
}
