import { CsvError, type Options, parse } from "csv-parse/sync";
import { RowsError } from "./errors.js";
import { countLineBreaks, type Fields, filledWidth, isRow, type WantedColumn } from "./fields.js";
import { findHeader, type Header } from "./header.js";
import { LONGEST_ROW, type TextWindow, tooLong } from "./text.js";

interface Cells {
  line: number;
  cells: string[];
}

const QUOTING = 'put the whole value in double quotes, and write each quote inside it as ""';

function unclosedQuote(path: string, line: number, column: string | undefined): RowsError {
  return new RowsError(path, { line, column }, `a quote is not closed where the value ends; ${QUOTING}`);
}

/** The records before the first fault, and the text from there on. */
function parseRecords(text: string, delimiter: string, options: Options) {
  const bytes = Buffer.from(text);
  const records: string[][] = [];
  let used = 0;
  let fault: CsvError | undefined;
  try {
    parse(bytes, {
      ...options,
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      on_record: (cells: string[], context) => {
        records.push(cells);
        used = context.bytes;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    fault = error;
  }
  return { records, fault, rest: fault ? bytes.toString("utf8", used) : "" };
}

/** Files that were joined with tabs or typed by hand leave their quotes unescaped, as in `"Good," she said`. */
function parseAnyQuoting(text: string, delimiter: string) {
  const strict = parseRecords(text, delimiter, { trim: true });
  const isSound = !strict.fault || strict.fault.code === "CSV_QUOTE_NOT_CLOSED";
  const loose = isSound
    ? { ...strict, records: [] }
    : parseRecords(strict.rest, delimiter, { ltrim: true, relax_quotes: true });
  return { ...loose, records: strict.records.concat(loose.records), strictCount: strict.records.length };
}

async function* recordsOf(path: string, window: TextWindow, header: Header): AsyncGenerator<Cells> {
  let { line } = header;
  for (window.take(header.offset); ; await window.extend()) {
    const lines = window.take(window.isLast ? window.text.length : window.text.lastIndexOf("\n") + 1);
    const { records, strictCount, fault, rest } = parseAnyQuoting(lines, header.delimiter);
    for (const [index, cells] of records.entries()) {
      // An unescaped quote has swallowed the rows up to the next one.
      const runaway = index < strictCount ? -1 : cells.findIndex((cell) => cell.startsWith('"') && cell.includes("\n"));
      if (runaway >= 0) throw unclosedQuote(path, line, header.names[runaway]);
      yield { line, cells };
      line += cells.reduce((sum, cell) => sum + countLineBreaks(cell), 1);
    }
    window.text = rest + window.text;
    if (fault && (window.isLast || rest.length > LONGEST_ROW))
      throw unclosedQuote(path, line, header.names[Number(fault.index)]);
    if (window.isLast) return;
    if (window.text.length > LONGEST_ROW) throw tooLong(path, line);
  }
}

function checkWidth(path: string, { line, cells }: Cells, names: readonly string[]): void {
  const width = cells.length < names.length ? cells.length : Math.max(filledWidth(cells), names.length);
  if (width === names.length) return;
  const fix =
    width < names.length
      ? "complete or remove the row, or put a value that holds a line break in double quotes"
      : "name every column, or put a value that holds the delimiter in double quotes";
  const column = names[Math.min(width, names.length - 1)];
  throw new RowsError(path, { line, column }, `the header has ${names.length} columns and this row ${width}; ${fix}`);
}

/** The rows of CSV or TSV, below the header that `wanted` picks out. */
export async function* delimitedFields(
  path: string,
  window: TextWindow,
  wanted: readonly WantedColumn[],
): AsyncGenerator<Fields> {
  const header = findHeader(window.text, wanted);
  const names = header.names.slice(0, filledWidth(header.names));
  for await (const row of recordsOf(path, window, header)) {
    const { line, cells } = row;
    if (line === header.line || !isRow(cells, names)) continue;
    checkWidth(path, row, names);
    yield { line, namesLine: header.line, names, values: cells, delimiter: header.delimiter };
  }
}
