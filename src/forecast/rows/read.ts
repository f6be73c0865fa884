import { dirname, resolve } from "node:path";
import { readDocument } from "../../document/read.js";
import { messageOf } from "../../errors.js";
import { RowsError } from "../../rows/errors.js";
import { columnKey } from "../../rows/fields.js";
import { type Columns, type Row, streamRows } from "../../rows/read.js";
import { cellsOf, datesOf, numbersOf } from "../../rows/values.js";
import { filingText, type ItemChoice } from "./item-text.js";
import type { ForecastRow } from "./types.js";

export interface RowLayout {
  /** The columns to forecast. Default: `target`. The last value of `X` is in `previous_X` or, with one target, `previous`. */
  targets?: readonly string[];
  /** Columns of further numbers. */
  features?: readonly string[];
  /** The file's name for any column, such as `{ date: "filed" }`. */
  columns?: Readonly<Record<string, string>>;
  /** Which Item to read where a row has a `path`. Default: the whole filing. */
  item?: ItemChoice;
}

export interface ReadRowsOptions extends RowLayout {
  encoding?: string;
  /** Rows to predict for need no date, target or previous value. */
  forPrediction?: boolean;
}

export const previousColumn = (target: string, { length }: readonly string[]): string =>
  length === 1 ? "previous" : `previous_${target}`;

function columnsFor({ targets = ["target"], features = [], forPrediction }: ReadRowsOptions): Columns {
  const [dated, known] = forPrediction ? (["optional", "optional"] as const) : (["required", "nullable"] as const);
  return {
    ...{
      id: "optional",
      company: "optional",
      text: "optional",
      path: "optional",
      item: "optional",
      target_end: "optional",
      date: dated,
    },
    ...Object.fromEntries(
      targets.flatMap((target) => [target, previousColumn(target, targets)]).map((name) => [name, known]),
    ),
    ...Object.fromEntries(features.map((name) => [name, known])),
  };
}

/** The rows under the usual names of their columns. */
async function* renamedRows(file: string, options: ReadRowsOptions): AsyncGenerator<Row> {
  const { columns: given = {}, targets = ["target"], encoding } = options;
  const wanted = columnsFor(options);
  const stranger = Object.keys(given).find((name) => !Object.hasOwn(wanted, name));
  if (stranger)
    throw new RowsError(file, {}, `${stranger} is not a column to name; choose from ${Object.keys(wanted).join(", ")}`);
  const inFile = (name: string): string => (Object.hasOwn(given, name) ? (given[name] as string) : name);
  const roles = Object.keys(wanted).map((name) => columnKey(inFile(name)));
  const shared = Object.keys(wanted).find((_, at) => roles.indexOf(roles[at] as string) < at);
  if (shared)
    throw new RowsError(file, { column: inFile(shared) }, "it is named for two uses; give each its own column");
  const isNeeded = (name: string): boolean => Object.hasOwn(given, name) && !options.forPrediction;
  const columns = Object.fromEntries(
    Object.entries(wanted).map(([name, need]) => [
      inFile(name),
      need === "optional" && isNeeded(name) ? "nullable" : need,
    ]),
  );
  const aliases = { previous: targets.map((target) => `previous_${target}`), company: ["ticker", "cik"] };
  for await (const row of streamRows(file, { columns, aliases, encoding })) {
    const renamed = (byColumn: Row["values"]): Row["values"] =>
      Object.fromEntries(Object.keys(wanted).map((name) => [name, byColumn[inFile(name)]]));
    yield { ...row, values: renamed(row.values), names: renamed(row.names) };
  }
}

/** A column's dates and numbers can be told only from all of its cells, so everything but the text is read first. */
async function readValues(file: string, options: ReadRowsOptions): Promise<Omit<ForecastRow, "text">[]> {
  const { targets = ["target"], features = [], forPrediction } = options;
  const rows: Row[] = [];
  for await (const row of renamedRows(file, options)) {
    // A copy, since a slice of a string keeps the whole of it in memory.
    rows.push(structuredClone({ ...row, values: { ...row.values, text: undefined } }));
  }
  const nameOf = (column: string): string | undefined => rows.find(({ names }) => names[column])?.names[column];
  if (!nameOf("text") && !nameOf("path"))
    throw new RowsError(
      file,
      { line: rows[0]?.line, column: options.columns?.text ?? "text" },
      "no such column, nor one named path; add one",
    );
  const previous = targets.map((target) => previousColumn(target, targets));
  const numeric = [...(forPrediction ? [] : targets), ...previous, ...features];
  const allCells = numeric.flatMap((column) => cellsOf(rows, column));
  const numbers = new Map(
    numeric.map((column) => [column, numbersOf(file, nameOf(column) ?? column, cellsOf(rows, column), allCells)]),
  );
  const [dates, ends] = ["date", "target_end"].map((column) =>
    datesOf(file, nameOf(column) ?? column, cellsOf(rows, column)),
  );
  return rows.map(({ line, values }, index) => {
    const named = (names: readonly string[], columns = names): Record<string, number | null> =>
      Object.fromEntries(names.map((name, at) => [name, numbers.get(columns[at] as string)?.[index] ?? null]));
    const [date, targetEnd] = [dates?.[index] ?? null, ends?.[index] ?? null];
    if (date && targetEnd && targetEnd < date)
      throw new RowsError(
        file,
        { line, column: nameOf("target_end") },
        `${targetEnd} is before the row's date, ${date}; correct one`,
      );
    return {
      id: values.id ?? String(index + 1),
      company: values.company ?? null,
      item: values.item,
      date,
      targetEnd,
      targets: named(targets),
      previous: named(targets, previous),
      features: named(features),
    };
  });
}

async function textIn(
  file: string,
  { line, values, names }: Row,
  options: ReadRowsOptions,
): Promise<Pick<ForecastRow, "text" | "gap">> {
  if (values.text !== undefined || values.path === undefined) return { text: values.text ?? "" };
  const document = await readDocument(resolve(dirname(file), values.path)).catch((error: unknown) => {
    throw new RowsError(file, { line, column: names.path }, `${values.path}: ${messageOf(error)}`);
  });
  const found = filingText(document, options.item);
  return "reason" in found ? { text: "", gap: found.reason } : { text: found.prose };
}

/** Reads CSV, xlsx or JSON Lines, one text at a time. A `path` is to a filing, from the file's own folder. */
export async function* readForecastRows(
  files: string | readonly string[],
  options: ReadRowsOptions = {},
): AsyncGenerator<ForecastRow> {
  for (const file of [files].flat()) {
    const values = (await readValues(file, options)).values();
    for await (const row of renamedRows(file, options)) {
      const { value } = values.next();
      if (!value) throw new RowsError(file, { line: row.line }, "the file grew while it was read; try again");
      yield { ...value, ...(await textIn(file, row, options)) };
    }
  }
}
