import { readBytes } from "../document/bytes.js";
import { holdsRows } from "../rows/read.js";
import type { Classifier } from "./classifier.js";
import { type FileOptions, type FilePage, pagesOfFile } from "./inputs/pages.js";
import { type ExampleOptions, sampleRows } from "./inputs/rows.js";
import type { Prediction } from "./prediction.js";

export type SortOptions = FileOptions & Pick<ExampleOptions, "textColumn">;

/** A page of a file has `page`, and a row has `id`. */
export interface Sorted {
  input: Omit<FilePage, "page"> & { page?: number };
  prediction: Prediction;
}

/** Enough to fill passes with inputs of like length, and few enough that memory stays flat and results flow. */
const AT_ONCE = { pages: 16, passages: 2048 };

export async function* sortInputs(
  classifier: Classifier,
  inputs: AsyncIterable<Sorted["input"]> | Iterable<Sorted["input"]>,
): AsyncGenerator<Sorted> {
  const waiting: Sorted["input"][] = [];
  async function* flush(): AsyncGenerator<Sorted> {
    const batch = waiting.splice(0);
    const predictions = await classifier.predict(
      batch.map((input) => ({ ...input, id: input.id ?? `page ${input.page}` })),
    );
    for (const [index, input] of batch.entries()) yield { input, prediction: predictions[index] as Prediction };
  }
  try {
    for await (const input of inputs) {
      if (waiting.push(input) >= AT_ONCE[input.words ? "pages" : "passages"]) yield* flush();
    }
  } catch (error) {
    // What was read before the fault still has its result.
    yield* flush();
    throw error;
  }
  yield* flush();
}

/** Classes each page of a PDF, scan or filing, or each row of a file of rows, as it is read. */
export async function* sortFile(
  classifier: Classifier,
  file: string | Uint8Array,
  options: SortOptions = {},
): AsyncGenerator<Sorted> {
  if (typeof file === "string" && holdsRows(file)) return yield* sortInputs(classifier, sampleRows(file, options));
  const images = options.images || classifier.reads === "image";
  yield* sortInputs(
    classifier,
    pagesOfFile(typeof file === "string" ? await readBytes(file) : file, { ...options, images }),
  );
}
