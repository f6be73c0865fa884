import { wasPublicBy } from "../document/as-of.js";
import { readDocument } from "../document/read.js";
import type { Document } from "../document/types.js";

export type CommandName = "items" | "tables" | "segments";
export type Format = "table" | "json" | "csv";

/** What to do with every file. It crosses threads, so it is plain data. */
export interface Job {
  command: CommandName;
  format: Format;
  item?: string;
  asOf?: string;
  encoding?: string;
}

export interface Task extends Job {
  file: string;
}

export interface Shown {
  /** In pieces, made as they are printed. */
  output: Iterable<string>;
  warnings: string[];
}

export interface Outcome extends Shown {
  file: string;
  error: string | null;
}

export interface View {
  show(document: Document, task: Task): Shown;
  csvHeader?: string;
}

/** Loaded on demand, so that a command starts without the code of the others. */
export const VIEWS: Record<CommandName, () => Promise<View>> = {
  items: () => import("./views/items.js"),
  tables: () => import("./views/tables.js"),
  segments: () => import("./views/segments.js"),
};

const CHUNK_LENGTH = 1 << 16;

/** Each write is a system call, so small pieces are gathered. */
function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

export function failure(file: string, error: unknown): Outcome {
  return { file, output: [], warnings: [], error: error instanceof Error ? error.message : String(error) };
}

export async function runTask(task: Task): Promise<Outcome> {
  const { file, asOf, encoding } = task;
  try {
    const [document, view] = await Promise.all([readDocument(file, { encoding }), VIEWS[task.command]()]);
    const isPublic = asOf === undefined || wasPublicBy(document.cover, asOf);
    if (isPublic === null) {
      throw new Error("it does not say when it was filed, so --as-of cannot place it; use the whole submission (.txt)");
    }
    if (!isPublic) return { file, output: [], warnings: [`left out: not yet public on ${asOf}`], error: null };
    const { output, warnings } = view.show(document, task);
    return { file, output: inChunks(output), warnings, error: null };
  } catch (error) {
    return failure(file, error);
  }
}
