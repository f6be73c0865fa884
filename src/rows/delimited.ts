import { CsvError, type Options, parse } from "csv-parse/sync";
import { RowsError } from "./errors.js";
import { countLineBreaks, type Fields } from "./fields.js";
import { findHeader, type Header } from "./header.js";

interface Cells {
  line: number;
  cells: string[];
}

const QUOTING = 'put the whole value in double quotes, and write each quote inside it as ""';

function unclosedQuote(path: string, line: number, column: string | undefined): RowsError {
  return new RowsError(path, { line, column }, `a quote is not closed where the value ends; ${QUOTING}`);
}

function parseCells(path: string, text: string, header: Header, options: Options): Cells[] | RowsError {
  const rows: Cells[] = [];
  let { line } = header;
  const collect = (cells: string[]): null => {
    rows.push({ line, cells });
    line += cells.reduce((sum, cell) => sum + countLineBreaks(cell), 1);
    return null;
  };
  try {
    const layout = { delimiter: header.delimiter, record_delimiter: "\n", relax_column_count: true };
    parse(text.slice(header.offset), { ...options, ...layout, on_record: collect });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return unclosedQuote(path, line, header.names[Number(error.index)]);
  }
}

/** Files that were joined with tabs or typed by hand leave their quotes unescaped, as in `"Good," she said`. */
function cellsOf(path: string, text: string, header: Header): Cells[] {
  const strict = parseCells(path, text, header, { trim: true });
  if (Array.isArray(strict)) return strict;
  const loose = parseCells(path, text, header, { ltrim: true, relax_quotes: true });
  if (!Array.isArray(loose)) throw loose;
  for (const { line, cells } of loose) {
    // Such a quote has swallowed the rows up to the next one.
    const runaway = cells.findIndex((cell) => cell.startsWith('"') && cell.includes("\n"));
    if (runaway >= 0) throw unclosedQuote(path, line, header.names[runaway]);
  }
  return loose;
}

const filledWidth = (cells: readonly string[]): number => cells.findLastIndex((cell) => cell.trim() !== "") + 1;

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
export function* delimitedFields(path: string, text: string, wanted: readonly string[]): Generator<Fields> {
  const header = findHeader(text, wanted);
  const names = header.names.slice(0, filledWidth(header.names));
  for (const row of cellsOf(path, text, header).slice(1)) {
    const { line, cells } = row;
    // Files that were joined end to end repeat their header, perhaps after a byte-order mark.
    const repeatsHeader = names.length > 1 && names.every((name, index) => cells[index]?.trim() === name.trim());
    if (filledWidth(cells) === 0 || repeatsHeader) continue;
    checkWidth(path, row, names);
    yield { line, namesLine: header.line, names, values: cells };
  }
}
