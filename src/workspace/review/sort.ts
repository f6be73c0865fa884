import { basename, resolve } from "node:path";
import { type Classifier, type ClassifierOptions, loadClassifier } from "../../classify/classifier.js";
import { type Sorted, type SortOptions, sortFile } from "../../classify/sort.js";
import { listInputs, PAGES_NAME } from "../../document/folders.js";
import { messageOf } from "../../errors.js";
import { sha256 } from "../../hash.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";

export type SortInput = string | { name: string; bytes: Uint8Array };
export type QueueOptions = ClassifierOptions & Omit<SortOptions, "images">;

export interface SortOutcome {
  pages: number;
  unfamiliar: number;
  /** The pages that were read before a failure are kept. */
  failures: { file: string; message: string }[];
}

const ID_LENGTH = 16;
const EXCERPT_LENGTH = 400;

/** Gives its id. A page that is there already gets the new prediction, and keeps its correction. */
export async function keepPage(
  database: Database,
  { engine, labels }: Classifier,
  file: string,
  { input, prediction }: Sorted,
): Promise<string> {
  const { page = null, id: row = null, text, words, boxes, image } = input;
  const id = sha256(JSON.stringify([basename(file), page, row, text || (image && sha256(image))])).slice(0, ID_LENGTH);
  const { label, confidence, novelty, unfamiliar, nearest } = prediction;
  const fields = {
    file,
    page,
    row_id: row,
    excerpt: text.slice(0, EXCERPT_LENGTH),
    has_picture: Number(image !== undefined),
    model: basename(resolve(engine.model.name)),
    labels: JSON.stringify(labels),
    label,
    confidence,
    novelty,
    is_unfamiliar: Number(unfamiliar),
    nearest: JSON.stringify(nearest),
    sorted_at: new Date().toISOString(),
  };
  const contents = {
    page: id,
    content: JSON.stringify({ text, words, boxes }),
    picture: image ? Buffer.from(image) : null,
  };
  await database.transaction().execute(async (transaction) => {
    await transaction
      .insertInto("pages")
      .values({ id, ...fields })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(fields))
      .execute();
    await transaction
      .insertInto("page_contents")
      .values(contents)
      .onConflict((conflict) => conflict.column("page").doUpdateSet(contents))
      .execute();
  });
  return id;
}

export async function sortIntoQueue(
  database: Database,
  folder: string,
  inputs: readonly SortInput[],
  options: QueueOptions,
): Promise<SortOutcome> {
  if (!Array.isArray(inputs)) throw new WorkspaceError("input", "a list of files is needed; put the file in one");
  const files = inputs.flatMap((input: SortInput): { name: string; bytes?: Uint8Array }[] =>
    typeof input === "string" ? listInputs([input], PAGES_NAME).map(({ file }) => ({ name: file })) : [input],
  );
  const classifier = await loadClassifier(folder, { ...options, onProgress: undefined });
  const outcome: SortOutcome = { pages: 0, unfamiliar: 0, failures: [] };
  try {
    for (const [done, { name, bytes }] of files.entries()) {
      try {
        for await (const sorted of sortFile(classifier, bytes ?? name, { ...options, images: true })) {
          await keepPage(database, classifier, name, sorted);
          outcome.pages++;
          outcome.unfamiliar += Number(sorted.prediction.unfamiliar);
          options.onProgress?.({ activity: `sorted ${outcome.pages} pages`, done, total: files.length });
        }
      } catch (error) {
        if (error instanceof WorkspaceError) throw error;
        outcome.failures.push({ file: name, message: messageOf(error) });
      }
    }
    return outcome;
  } finally {
    await classifier.release();
  }
}
