import { type Bytes, fromFile } from "./bytes.js";
import { delimitedFields } from "./delimited.js";
import { asRowsError, RowsError } from "./errors.js";
import { columnKey, type Fields, type Need, positionOf, type WantedColumn } from "./fields.js";
import { isJson, jsonFields } from "./json.js";
import { TextWindow } from "./text.js";
import { isWorkbook, workbookFields } from "./workbook.js";

/** The wanted columns by name. */
export type Columns = Record<string, Need>;

export interface RowsOptions<Wanted extends Columns> {
  columns: Wanted;
  /** Other names for a column. Of those that the file has, its own name is taken, or else the earliest here. */
  aliases?: { readonly [Name in keyof Wanted]?: readonly string[] };
  /** The columns that may hold lists, which are given as JSON. */
  lists?: readonly (keyof Wanted)[];
  /** A WHATWG label such as `windows-1252`, for a file that is not UTF-8 and has no byte-order mark. */
  encoding?: string;
}

export interface Row<Wanted extends Columns = Columns> {
  /** Where the row begins in the file, from 1. */
  line: number;
  /** Trimmed. A blank, null or absent value is undefined. */
  values: { -readonly [Name in keyof Wanted]: Wanted[Name] extends "required" ? string : string | undefined };
  /** What the file calls each column, or undefined if it has none such. In JSON, this can differ from row to row. */
  names: { readonly [Name in keyof Wanted]: string | undefined };
  /** Of CSV or TSV. */
  delimiter?: string;
}

export const holdsRows = (file: string): boolean => /\.(?:jsonl?|ndjson|[ct]sv|xlsx)(?:\.gz)?$/i.test(file);

const MOST_NAMES_SHOWN = 12;
const LONGEST_NAME_SHOWN = 30;

function listed(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map((name) => JSON.stringify(name.slice(0, LONGEST_NAME_SHOWN)));
  return `[${shown.join(", ")}${names.length > shown.length ? ", …" : ""}]`;
}

/** Where each wanted column stands among a row's names, or -1. */
function positionsOf(
  path: string,
  { names, namesLine: line }: Fields,
  wanted: readonly WantedColumn[],
  isFirst: boolean,
): number[] {
  const keys = names.map(columnKey);
  return wanted.map((column) => {
    const position = positionOf(column, names);
    const place = { line, column: column.name };
    // A later JSON object may leave out a value that is null.
    if (position < 0 && (column.need === "required" || (column.need === "nullable" && isFirst))) {
      throw new RowsError(path, place, `no such column among ${listed(names)}; add it, or rename one`);
    }
    if (position !== keys.lastIndexOf(keys[position] as string)) {
      throw new RowsError(path, place, "more than one column has this name; rename or remove the others");
    }
    return position;
  });
}

function problemWith(value: unknown): string | null {
  if (typeof value === "object" && value !== null) return "the value is a list or an object; give a string or a number";
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded ? "the number is too large to be read exactly; put it in double quotes" : null;
}

function valuesOf(
  path: string,
  { line, values }: Fields,
  wanted: readonly WantedColumn[],
  positions: readonly number[],
): Row["values"] {
  const entries = wanted.map(({ name: column, need, takesLists }, index) => {
    const given = values[positions[index] as number];
    const value = takesLists && given instanceof Object ? JSON.stringify(given) : given;
    const problem = problemWith(value);
    if (problem) throw new RowsError(path, { line, column }, problem);
    const text =
      String(value ?? "")
        .replaceAll("\0", "")
        .trim() || undefined;
    if (text === undefined && need === "required") {
      throw new RowsError(path, { line, column }, "the value is empty; fill it in, or remove the row");
    }
    return [column, text];
  });
  return Object.fromEntries(entries);
}

async function* fieldsIn(
  path: string,
  bytes: Bytes,
  wanted: readonly WantedColumn[],
  encoding?: string,
): AsyncGenerator<Fields> {
  if (isWorkbook(bytes)) return yield* workbookFields(path, bytes, wanted);
  const window = new TextWindow(path, bytes, encoding);
  await window.extend();
  yield* isJson(window.text) ? jsonFields(path, window) : delimitedFields(path, window, wanted);
}

/**
 * The wanted columns of JSON Lines, a JSON array, CSV or TSV, gzipped or not, or of an xlsx workbook. There is at least
 * one row. Only a workbook is held in memory whole.
 */
export async function* streamRows<const Wanted extends Columns>(
  path: string,
  { columns, aliases, lists, encoding }: RowsOptions<Wanted>,
): AsyncGenerator<Row<Wanted>> {
  const wanted = Object.entries(columns).map(([name, need]) => ({
    name,
    need,
    takesLists: lists?.includes(name),
    keys: [name, ...(aliases?.[name] ?? [])].map(columnKey),
  }));
  let header: readonly string[] | undefined;
  let positions: number[] = [];
  let names: Row["names"] = {};
  try {
    for await (const fields of fromFile(path, (bytes) => fieldsIn(path, bytes, wanted, encoding))) {
      if (fields.names !== header) {
        positions = positionsOf(path, fields, wanted, header === undefined);
        names = Object.fromEntries(
          wanted.map(({ name }, index) => [name, fields.names[positions[index] as number]?.trim()]),
        );
        header = fields.names;
      }
      const { line, delimiter } = fields;
      yield { line, values: valuesOf(path, fields, wanted, positions), names, delimiter } as Row<Wanted>;
    }
  } catch (error) {
    throw asRowsError(path, error);
  }
  if (header === undefined) {
    throw new RowsError(path, {}, `the file has no rows; add some, with the columns ${listed(Object.keys(columns))}`);
  }
}

/** All that `streamRows` gives. */
export async function readRows<const Wanted extends Columns>(
  path: string,
  options: RowsOptions<Wanted>,
): Promise<Row<Wanted>[]> {
  const rows: Row<Wanted>[] = [];
  for await (const row of streamRows(path, options)) rows.push(row);
  return rows;
}
