import { statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { readBytes } from "../../document/bytes.js";
import { FilingError } from "../../document/errors.js";
import { listInputs, PAGES_NAME } from "../../document/folders.js";
import { ModelError } from "../../models/errors.js";
import type { Progress } from "../../models/options.js";
import { holdsRows } from "../../rows/read.js";
import { type FileOptions, pagesOfFile } from "./pages.js";
import { type ExampleOptions, exampleRows, sampleRows } from "./rows.js";
import { type Example, type Sample, splitNamed } from "./sample.js";

export interface ReadExamplesOptions extends ExampleOptions, FileOptions {
  onProgress?: (progress: Progress) => void;
}

/**
 * From `label/file`, `label/split/file` or `split/label/file`. A class can be called Training, so a top folder is a split
 * only among other splits, or if it holds one of the classes beside it.
 */
function classOf(folder: string, name: string, tops: ReadonlySet<string>): Pick<Example, "label" | "split"> {
  const [top, second = ""] = name.split(sep).slice(0, -1);
  const outer = splitNamed(top ?? "");
  const isSplit = outer && (outer === "unseen" || tops.has(second) || [...tops].every(splitNamed));
  const split = isSplit ? outer : splitNamed(second);
  const label = isSplit ? second || (outer === "unseen" ? outer : undefined) : top;
  if (label !== undefined) return { label, split };
  const problem = name === "" ? `${folder} holds no PDFs, scans or filings` : `${name} is in no class's folder`;
  throw new ModelError("input", `${problem}; give ${folder} one folder of files for each class`);
}

async function* pagesIn(file: string, name: string, options: FileOptions): AsyncGenerator<Sample> {
  try {
    for await (const { page, span: _, filing: __, ...sample } of pagesOfFile(await readBytes(file), {
      images: true,
      ...options,
    }))
      yield { ...sample, id: `${name}#page=${page}` };
  } catch (error) {
    throw error instanceof FilingError ? new FilingError(error.code, `${file}: ${error.message}`) : error;
  }
}

async function folderExamples(folder: string, options: ReadExamplesOptions): Promise<Example[]> {
  const names = listInputs([folder], PAGES_NAME).map(({ file }) => relative(folder, file));
  const tops = new Set(names.map((name) => name.split(sep)[0] as string));
  const files = names.map((document) => ({
    file: join(folder, document),
    document,
    ...classOf(folder, document, tops),
  }));
  const examples: Example[] = [];
  for (const [index, { file, ...fields }] of files.entries()) {
    for await (const sample of pagesIn(file, fields.document, options)) examples.push({ ...sample, ...fields });
    options.onProgress?.({ activity: `reading ${folder}`, done: index + 1, total: files.length });
  }
  return examples;
}

/** The rows or pages of files, or of folders of them, as examples of what is unfamiliar. */
export async function readUnseen(paths: readonly string[], options: ReadExamplesOptions = {}): Promise<Example[]> {
  const examples: Example[] = [];
  for (const { file } of listInputs(paths, PAGES_NAME)) {
    for await (const sample of holdsRows(file) ? sampleRows(file, options) : pagesIn(file, file, options))
      examples.push({ ...sample, label: "unseen", split: "unseen" });
  }
  return examples;
}

/** Reads labelled rows, or every page in folders that have a folder for each class. */
export async function readExamples(
  paths: string | readonly string[],
  options: ReadExamplesOptions = {},
): Promise<Example[]> {
  const examples: Example[][] = [];
  for (const path of [paths].flat()) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    examples.push(await (isFolder ? folderExamples : exampleRows)(path, options));
  }
  return examples.flat();
}
