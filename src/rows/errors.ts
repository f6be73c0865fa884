import { FilingError } from "../document/errors.js";

export interface Place {
  /** From 1. */
  line?: number;
  column?: string;
}

/** A file of rows is unreadable, malformed or ambiguous. The message is one line: where, what, and the fix. */
export class RowsError extends Error {
  override readonly name = "RowsError";

  constructor(
    readonly file: string,
    readonly place: Place,
    problem: string,
  ) {
    const { line, column } = place;
    const where = [file, line && `line ${line}`, column && `column ${JSON.stringify(column)}`].filter(Boolean);
    super(`${where.join(", ")}: ${problem}`.replace(/[\r\n]/g, " "));
  }
}

const PROBLEMS: Record<string, string> = {
  ENOENT: "no such file; check the path",
  EISDIR: "it is a folder; name a file of rows",
  EACCES: "permission denied",
  binary:
    "the file is not text; save it as CSV, xlsx or JSON Lines (for UTF-16 with no byte-order mark, give the encoding)",
};

/** A failure to open, unzip or decode a file, as a `RowsError`. Any other error stays as it is. */
export function asRowsError(path: string, error: unknown): unknown {
  const { code = "", message, syscall } = error as NodeJS.ErrnoException;
  if (code.startsWith("Z_"))
    return new RowsError(path, {}, `the gzip data is truncated or damaged (${message}); download it again`);
  return error instanceof FilingError || syscall ? new RowsError(path, {}, PROBLEMS[code] ?? message) : error;
}
