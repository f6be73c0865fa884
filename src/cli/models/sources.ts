import { listInputs } from "../../document/folders.js";
import type { Cover, Document } from "../../document/types.js";
import { messageOf } from "../../errors.js";
import { readItems } from "../../items/read.js";
import { documentProse, itemProse, type Prose } from "../../prose/prose.js";
import { RowsError } from "../../rows/errors.js";
import { holdsRows, readRows } from "../../rows/read.js";
import { type FilingFlags, leftOut, openFiling } from "../filing.js";
import { fail, tell } from "../streams.js";
import { itemsNamed } from "../views/items.js";

export interface SourceFlags extends FilingFlags {
  item?: string;
  textColumn?: string;
}

export interface FilingSource {
  kind: "filing";
  document: Document;
  /** Of the Item, or of the whole filing. */
  prose: Prose;
  /** What each of its results begins with. */
  fields: Cover & { file: string; item: string | null; warnings: string[] };
}

export interface RowsSource {
  kind: "rows";
  rows: { fields: { file: string; id: string }; text: string }[];
}

/** Enough to fill passes with rows of like length, and few enough for results to appear as they are made. */
const ROWS_AT_ONCE = 2048;

function proseOfItem(document: Document, query: string): { item: string; prose: Prose } {
  const [item, other] = itemsNamed(readItems(document).items, query);
  if (!item || other)
    throw new Error(
      `Parts ${item?.part} and ${other?.part} both have an Item ${item?.id}; name one, as in ${other?.part}-${other?.id}`,
    );
  if (item.status === "by-reference")
    throw new Error(`its Item ${item.id} only refers to another document; give that one`);
  if (item.text === "")
    throw new Error(`its Item ${item.id} ${item.status === "found" ? "has no text" : "could not be located"}`);
  return { item: item.id, prose: itemProse(document, item) };
}

async function* filingSources(file: string, flags: SourceFlags): AsyncGenerator<FilingSource> {
  const document = await openFiling(file, flags);
  if (!document) return tell(`warning: ${file}: ${leftOut(flags)}`);
  const { cover, warnings } = document;
  const { item, prose } =
    flags.item === undefined ? { item: null, prose: documentProse(document) } : proseOfItem(document, flags.item);
  for (const warning of warnings) tell(`warning: ${file}: ${warning}`);
  yield { kind: "filing", document, prose, fields: { file, ...cover, item, warnings } };
}

async function* rowsSources(
  file: string,
  { textColumn = "text", encoding, item, asOf }: SourceFlags,
): AsyncGenerator<RowsSource> {
  if (item !== undefined || asOf !== undefined)
    throw new Error("rows have no Items or filing dates; leave out --item and --as-of");
  const read = await readRows(file, { columns: { id: "optional", [textColumn]: "required" }, encoding });
  const rows = read.map(({ values }, index) => ({
    fields: { file, id: values.id ?? String(index + 1) },
    text: values[textColumn] as string,
  }));
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
    yield { kind: "rows", rows: rows.slice(start, start + ROWS_AT_ONCE) };
}

/** The inputs in order. One that cannot be read is reported, and does not stop the rest. */
export async function* sourcesIn(
  paths: readonly string[],
  flags: SourceFlags,
): AsyncGenerator<FilingSource | RowsSource> {
  for (const { file } of listInputs(paths)) {
    try {
      yield* holdsRows(file) ? rowsSources(file, flags) : filingSources(file, flags);
    } catch (error) {
      fail(error instanceof RowsError ? error.message : `${file}: ${messageOf(error)}`);
    }
  }
}
