import { join } from "node:path";
import { z } from "zod";
import { isFile, readJson } from "./checkpoint/files.js";
import { SENTENCE_POOLING_FILE } from "./checkpoint/hub.js";
import type { Checkpoint } from "./checkpoint/types.js";
import { POOLINGS, type Pooling } from "./pooling.js";
import { PROVENANCE_FILE } from "./provenance.js";

const Recorded = z.object({ pooling: z.enum(Object.keys(POOLINGS) as Pooling[]).optional() });
const SentencePooling = z.object({
  pooling_mode_cls_token: z.boolean().optional(),
  pooling_mode: z.unknown().optional(),
});

/** The pooling that a model was made for. One that Tenkay trained keeps its base's. */
export function usualPooling({ folder }: Checkpoint): Pooling {
  const read = <Content>(file: string, schema: z.ZodType<Content>): Content | undefined =>
    isFile(join(folder, file)) ? readJson(join(folder, file), schema) : undefined;
  const recorded = read(PROVENANCE_FILE, Recorded)?.pooling;
  if (recorded) return recorded;
  const declared = read(SENTENCE_POOLING_FILE, SentencePooling);
  if (!declared) return "pooler";
  return declared.pooling_mode_cls_token || declared.pooling_mode === "cls" ? "first" : "mean";
}
