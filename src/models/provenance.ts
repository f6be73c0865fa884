import { join, resolve } from "node:path";
import { z } from "zod";
import type { IsoDate } from "../document/types.js";
import { writeAtomically } from "./atomic-write.js";
import { isFile, readVersioned } from "./checkpoint/files.js";
import type { Checkpoint } from "./checkpoint/types.js";
import { ModelError } from "./errors.js";

/** Where a model came from. Every result carries one. */
export interface Provenance {
  name: string;
  /** The hub's commit. Null for a folder. */
  revision: string | null;
  /** A SHA-256 of its weights and configuration. */
  fingerprint: string;
  /** A SHA-256 of its tokenizer. */
  tokenizer: string;
  /** It has seen nothing written after this day. Null where that is not known. */
  trainedUntil: IsoDate | null;
  /** Of the last run of Tenkay that trained it. Null for a model from elsewhere. */
  dataHash: string | null;
  seed: number | null;
}

const TrainingRecord = z.object({
  task: z.string(),
  base: z.object({ name: z.string(), revision: z.string().nullable(), fingerprint: z.string() }),
  /** A SHA-256 of the training and validation data. */
  dataHash: z.string(),
  dataEnd: z.iso.date().nullable(),
  seed: z.number(),
  settings: z.record(z.string(), z.unknown()),
  device: z.string(),
  history: z.array(z.record(z.string(), z.number())),
});
export type TrainingRecord = z.infer<typeof TrainingRecord>;

export const PROVENANCE_FILE = "tenkay.json";
const FORMAT = 1;
const Lineage = z.object({ trainedUntil: z.iso.date().nullable(), training: z.array(TrainingRecord) });
type Lineage = z.infer<typeof Lineage>;

/** The end of the month in which each was published, which its training data cannot be later than. */
const PUBLISHED: [name: RegExp, until: IsoDate][] = [
  [/^(?:google-bert\/)?bert-(?:base|large)-(?:un)?cased$/, "2018-11-30"],
  [/^(?:FacebookAI\/)?roberta-(?:base|large)$/, "2019-07-31"],
  [/^facebook\/bart-large-mnli$/, "2019-11-30"],
  [/^allenai\/longformer-base-4096$/, "2020-04-30"],
  [/^sentence-transformers\/all-MiniLM-L(?:6|12)-v2$/, "2021-08-31"],
  [/^microsoft\/layoutlmv3-base$/, "2022-04-30"],
];

function lineageOf({ name, folder, revision }: Checkpoint): Lineage {
  const path = join(folder, PROVENANCE_FILE);
  if (!isFile(path)) {
    const published = revision === null ? undefined : PUBLISHED.find(([pattern]) => pattern.test(name));
    return { trainedUntil: published?.[1] ?? null, training: [] };
  }
  return readVersioned(path, name, FORMAT, Lineage);
}

export function provenanceOf(checkpoint: Checkpoint, tokenizer: string): Provenance {
  const { name, revision, fingerprint } = checkpoint;
  const { trainedUntil, training } = lineageOf(checkpoint);
  const { dataHash = null, seed = null } = training.at(-1) ?? {};
  return { name, revision, fingerprint, tokenizer, trainedUntil, dataHash, seed };
}

/** The last run of Tenkay that trained it. */
export const lastTraining = (checkpoint: Checkpoint): TrainingRecord | undefined =>
  lineageOf(checkpoint).training.at(-1);

export function checkDataEnd(date: IsoDate | undefined): void {
  if (TrainingRecord.shape.dataEnd.safeParse(date ?? null).success) return;
  throw new ModelError("input", `the data cannot end on ${date}; give a date as YYYY-MM-DD`);
}

/** Records that the model in `folder` is `base` after one more run. */
export async function writeProvenance(
  folder: string,
  base: Checkpoint,
  run: Omit<TrainingRecord, "base">,
  pooling: string,
): Promise<void> {
  const { revision, fingerprint } = base;
  // In full, so that it can be found again from any folder.
  const name = revision === null ? resolve(base.folder) : base.name;
  const before = lineageOf(base);
  const trainedUntil = before.trainedUntil && run.dataEnd && [before.trainedUntil, run.dataEnd].sort()[1];
  const training = [...before.training, { ...run, base: { name, revision, fingerprint } }];
  await writeAtomically(
    join(folder, PROVENANCE_FILE),
    `${JSON.stringify({ format: FORMAT, trainedUntil, pooling, training }, null, 2)}\n`,
  );
}
