import { stringify } from "csv-stringify/sync";

const BATCH = 1_000;

export type CsvValue = string | number | null | undefined;

/** A CSV layout: each column's name, and how to get its value. */
export type CsvColumns<Row> = Record<string, (row: Row) => CsvValue>;

export function csvHeaderOf<Row>(columns: CsvColumns<Row>): string {
  return stringify([Object.keys(columns)]);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Negative numbers stay numbers. */
export function* csvRows<Row>(columns: CsvColumns<Row>, rows: readonly Row[]): Generator<string> {
  const getters = Object.values(columns);
  for (let start = 0; start < rows.length; start += BATCH) {
    const records = rows.slice(start, start + BATCH).map((row) => getters.map((get) => get(row)));
    yield stringify(records, { cast: { string: (value) => ({ value, escape_formulas: true }) } });
  }
}
