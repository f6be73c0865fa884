import { delimitedFields } from "./delimited.js";
import { RowsError } from "./errors.js";
import { columnKey, type Fields } from "./fields.js";
import { isJson, jsonFields } from "./json.js";
import { readText } from "./text.js";

/** The wanted columns by name. A required one must have a value in every row. */
export type Columns = Record<string, "required" | "optional">;

export interface RowsOptions<Wanted extends Columns> {
  columns: Wanted;
  /** A WHATWG label such as `windows-1252`, for a file that is not UTF-8 and has no byte-order mark. */
  encoding?: string;
}

export interface Row<Wanted extends Columns = Columns> {
  /** Where the row begins in the file, from 1. */
  line: number;
  /** Trimmed. A blank, null or absent value is undefined. */
  values: { -readonly [Name in keyof Wanted]: Wanted[Name] extends "required" ? string : string | undefined };
}

const MOST_NAMES_SHOWN = 12;
const LONGEST_NAME_SHOWN = 30;

function listed(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map((name) => JSON.stringify(name.slice(0, LONGEST_NAME_SHOWN)));
  return `[${shown.join(", ")}${names.length > shown.length ? ", …" : ""}]`;
}

/** Where each wanted column stands among a row's names, or -1. */
function positionsOf(path: string, { names, namesLine: line }: Fields, columns: Columns): number[] {
  const keys = names.map(columnKey);
  return Object.entries(columns).map(([column, need]) => {
    const position = keys.indexOf(columnKey(column));
    if (position < 0 && need === "required") {
      throw new RowsError(path, { line, column }, `no such column among ${listed(names)}; add it, or rename one`);
    }
    if (position !== keys.lastIndexOf(columnKey(column))) {
      throw new RowsError(path, { line, column }, "more than one column has this name; rename or remove the others");
    }
    return position;
  });
}

function problemWith(value: unknown): string | null {
  if (typeof value === "object" && value !== null) return "the value is a list or an object; give a string or a number";
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded ? "the number is too large to be read exactly; put it in double quotes" : null;
}

function rowOf(path: string, { line, values }: Fields, columns: Columns, positions: readonly number[]): Row {
  const entries = Object.entries(columns).map(([column, need], index) => {
    const value = values[positions[index] as number];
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
  return { line, values: Object.fromEntries(entries) };
}

/** Reads the wanted columns of JSON Lines, a JSON array, CSV or TSV, gzipped or not. There is at least one row. */
export async function readRows<const Wanted extends Columns>(
  path: string,
  { columns, encoding }: RowsOptions<Wanted>,
): Promise<Row<Wanted>[]> {
  const text = await readText(path, encoding);
  const rows: Row[] = [];
  let names: readonly string[] | undefined;
  let positions: number[] = [];
  for (const fields of isJson(text) ? jsonFields(path, text) : delimitedFields(path, text, Object.keys(columns))) {
    if (fields.names !== names) [names, positions] = [fields.names, positionsOf(path, fields, columns)];
    rows.push(rowOf(path, fields, columns, positions));
  }
  if (rows.length === 0) {
    throw new RowsError(path, {}, `the file has no rows; add some, with the columns ${listed(Object.keys(columns))}`);
  }
  return rows as Row<Wanted>[];
}
