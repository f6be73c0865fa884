import { CsvError, parse } from "csv-parse/sync";
import { positionOf, type WantedColumn } from "./fields.js";

export interface Header {
  line: number;
  /** Where it begins in the text. */
  offset: number;
  delimiter: string;
  names: string[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** Stands for the delimiter of a file with one column, whose commas are then part of its values. */
const NO_DELIMITER = "\0";
const DECLARED_DELIMITER = /^"?sep=(.)"?[,;\t]*\n/i;
export const MOST_HEADER_LINES = 50;
const TITLE_REACH = 3;
const LONGEST_HEADER = 100_000;

function firstRecord(text: string, delimiter: string): string[] {
  try {
    return parse(text, { delimiter, record_delimiter: "\n", trim: true, to: 1 })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

function* possibleHeaders(text: string): Generator<Header> {
  const declared = DECLARED_DELIMITER.exec(text)?.[1];
  let offset = 0;
  for (const [index, printed] of text.split("\n", MOST_HEADER_LINES).entries()) {
    for (const delimiter of declared ? [declared] : DELIMITERS) {
      const names = firstRecord(text.slice(offset, offset + LONGEST_HEADER), delimiter);
      yield { line: index + 1, offset, delimiter: names.length > 1 ? delimiter : NO_DELIMITER, names };
    }
    offset += printed.length + 1;
  }
}

/** The line that names the most wanted columns. Failing any, a guess for the error message to quote. */
export function bestHeader<Line extends Pick<Header, "line" | "names">>(
  lines: readonly Line[],
  wanted: readonly WantedColumn[],
): Line {
  const headers = lines.map((header) => ({
    header,
    matches: wanted.filter((column) => positionOf(column, header.names) >= 0).length,
  }));
  const most = Math.max(...headers.map(({ matches }) => matches));
  const best = headers.filter(({ matches }) => matches === most).map(({ header }) => header);
  const first = best[0] as Line;
  // A lone word such as "Text" is a title if a wider header follows at once.
  const reach = most > 0 ? first.line + TITLE_REACH : MOST_HEADER_LINES;
  return best.find(({ line, names }) => line <= reach && names.filter(Boolean).length > 1) ?? first;
}

export function findHeader(text: string, wanted: readonly WantedColumn[]): Header {
  return bestHeader([...possibleHeaders(text)], wanted);
}
