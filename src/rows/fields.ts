/** A row as the file has it, before the wanted columns are picked. Rows of a table share one `names`. */
export interface Fields {
  line: number;
  /** The line on which the names stand. */
  namesLine: number;
  names: readonly string[];
  values: readonly unknown[];
}

/** "Filing Date", "filing_date" and "filingDate" name one column. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
