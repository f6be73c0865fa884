import type { Document } from "../document/types.js";
import { messageOf } from "../errors.js";
import { type FilingFlags, leftOut, openFiling } from "./filing.js";

export type CommandName = "items" | "tables" | "segments" | "outline";
export type Format = "table" | "json" | "csv";

/** What to do with every file. It crosses threads, so it is plain data. */
export interface Job extends FilingFlags {
  command: CommandName;
  format: Format;
  item?: string;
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
  outline: () => import("./views/risk-outline.js"),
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
  return { file, output: [], warnings: [], error: messageOf(error) };
}

export async function runTask(task: Task): Promise<Outcome> {
  const { file } = task;
  try {
    const [document, view] = await Promise.all([openFiling(file, task), VIEWS[task.command]()]);
    if (!document) return { file, output: [], warnings: [leftOut(task)], error: null };
    const { output, warnings } = view.show(document, task);
    return { file, output: inChunks(output), warnings, error: null };
  } catch (error) {
    return failure(file, error);
  }
}
