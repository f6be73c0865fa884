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
