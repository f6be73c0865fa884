import type { IsoDate, Span } from "../../document/types.js";
import type { Target } from "../../forecast/targets/types.js";
import { type CsvColumns, csvHeaderOf, csvRows } from "../../rows/write-csv.js";
import { jsonLines } from "../../rows/write-json-lines.js";

export interface JoinedRow {
  company: string;
  date: IsoDate;
  text: string;
  /** Those that are known. There is at least one. */
  targets: Map<string, Target>;
  filing: string;
  item: string;
  spans: Span[];
}

type Fields = Record<string, string | number | null | Span[]>;

function fieldsOf({ company, date, text, targets, ...source }: JoinedRow, names: readonly string[]): Fields {
  const values = names.flatMap((name) => {
    const { previous = null, target = null } = targets.get(name) ?? {};
    return Object.entries(
      names.length === 1 ? { previous, target } : { [name]: target, [`previous_${name}`]: previous },
    );
  });
  const target_end =
    [...targets.values()]
      .map(({ targetEnd }) => targetEnd)
      .sort()
      .at(-1) ?? null;
  return { id: `${company}-${date}`, company, date, text, ...Object.fromEntries(values), target_end, ...source };
}

function csvLine(fields: Fields, isFirst: boolean): string {
  const columns: CsvColumns<Fields> = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, () => (Array.isArray(value) ? JSON.stringify(value) : value)]),
  );
  // The byte-order mark tells Excel that the file is UTF-8.
  return [isFirst ? `\ufeff${csvHeaderOf(columns)}` : "", ...csvRows(columns, [fields])].join("");
}

/** A row's text in a file, by the ending of the file's name. */
export const ROW_FORMATS: Record<string, (row: JoinedRow, names: readonly string[], isFirst: boolean) => string> = {
  ".jsonl": (row, names) => jsonLines([fieldsOf(row, names)]),
  ".csv": (row, names, isFirst) => csvLine(fieldsOf(row, names), isFirst),
};
