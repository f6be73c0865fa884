import { z } from "zod";
import { RowsError } from "../../rows/errors.js";
import { type Row, streamRows } from "../../rows/read.js";
import { type Example, type Sample, splitNamed } from "./sample.js";

export interface ExampleOptions {
  /** Default: `text`. */
  textColumn?: string;
  /** Default: `label`. */
  labelColumn?: string;
  encoding?: string;
}

const Words = z.array(z.union([z.string(), z.number().transform(String)]));
const Boxes = z.array(z.tuple([z.number(), z.number(), z.number(), z.number()]));
const ALIASES = { words: ["tokens"], boxes: ["bboxes", "bbox"] };

function listIn<List>(
  path: string,
  { line, values }: Row,
  column: string,
  schema: z.ZodType<List>,
  example: string,
): List {
  try {
    return schema.parse(JSON.parse(values[column] as string));
  } catch {
    throw new RowsError(path, { line, column }, `the value is not a JSON list such as ${example}; write it as one`);
  }
}

function contentOf(path: string, row: Row, textColumn: string): Sample {
  const { line, names, values } = row;
  const text = values[textColumn];
  // Beside a text, a column of this name often holds a count.
  if (text === undefined ? values.words === undefined : !/^\[.*\]$/s.test(values.words ?? "")) {
    if (text !== undefined) return { text };
    const problem = names[textColumn]
      ? "the value is empty; fill it in, or remove the row"
      : 'no such column, nor a list of "words"; add it, or name another with --text-column';
    throw new RowsError(path, { line, column: textColumn }, problem);
  }
  const words = listIn(path, row, "words", Words, '["Net", "sales"]');
  const boxes = values.boxes === undefined ? undefined : listIn(path, row, "boxes", Boxes, "[[40, 25, 69, 36]]");
  if (boxes && boxes.length !== words.length) {
    const problem = `there are ${boxes.length} boxes for ${words.length} words; give one for each`;
    throw new RowsError(path, { line, column: "boxes" }, problem);
  }
  const image =
    values.image === undefined ? undefined : Buffer.from(values.image.replace(/^data:[^,]*,/, ""), "base64");
  return { text: text ?? words.join(" "), words, boxes, image };
}

async function* rowsIn(
  path: string,
  { textColumn = "text", encoding }: ExampleOptions,
  further: Record<string, "required" | "optional"> = {},
): AsyncGenerator<[Sample & { id: string }, Row]> {
  const optional = ["id", "words", "boxes", "image", textColumn].map((name) => [name, "optional"] as const);
  const columns = { ...Object.fromEntries(optional), ...further };
  let number = 0;
  for await (const row of streamRows(path, { columns, aliases: ALIASES, lists: ["words", "boxes"], encoding })) {
    number++;
    yield [{ id: row.values.id ?? String(number), ...contentOf(path, row, textColumn) }, row];
  }
}

/** Passages or pages, one row at a time. One with no `id` has its number, from 1. */
export async function* sampleRows(path: string, options: ExampleOptions): AsyncGenerator<Sample & { id: string }> {
  for await (const [sample] of rowsIn(path, options)) yield sample;
}

/** Labelled rows, with their `split` where the file has that column. */
export async function exampleRows(path: string, options: ExampleOptions): Promise<Example[]> {
  const { labelColumn = "label" } = options;
  const columns = { split: "optional", document: "optional", [labelColumn]: "required" } as const;
  const examples: Example[] = [];
  let unsplit: RowsError | undefined;
  const noSplit = (line: number, found: string): RowsError =>
    new RowsError(path, { line, column: "split" }, `${found}; write train, validation, test or unseen`);
  for await (const [sample, { line, values }] of rowsIn(path, options, columns)) {
    const split = splitNamed(values.split ?? "");
    if (values.split && !split) throw noSplit(line, `${JSON.stringify(values.split)} is not a split`);
    if (!split) unsplit ??= noSplit(line, "the value is empty");
    examples.push({ ...sample, label: values[labelColumn] as string, split, document: values.document });
  }
  if (unsplit && examples.some(({ split }) => split)) throw unsplit;
  return examples;
}
