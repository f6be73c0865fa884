import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../models/atomic-write.js";
import { isFile, readVersioned } from "../models/checkpoint/files.js";
import { CLASSIFIER_FILE } from "../models/training/output-folder.js";

const FORMAT = 1;

const Saved = z.object({ noveltyThreshold: z.number(), chunkTokens: z.int().optional() });
/** What a classifier that Tenkay trained keeps beside its weights. */
export type Saved = z.infer<typeof Saved>;

export async function writeSaved(folder: string, saved: Saved): Promise<void> {
  await writeAtomically(join(folder, CLASSIFIER_FILE), `${JSON.stringify({ format: FORMAT, ...saved }, null, 2)}\n`);
}

/** Null for a classifier from elsewhere. */
export function readSaved(folder: string): Saved | null {
  const path = join(folder, CLASSIFIER_FILE);
  if (!isFile(path)) return null;
  return readVersioned(path, path, FORMAT, Saved);
}
