/** A row as the file has it, before the wanted columns are picked. Rows of a table share one `names`. */
export interface Fields {
  line: number;
  /** The line on which the names stand. */
  namesLine: number;
  names: readonly string[];
  values: readonly unknown[];
  delimiter?: string;
}

/** `required` has a value in every row. `nullable` must be in the file, and may have empty values. */
export type Need = "required" | "nullable" | "optional";

export interface WantedColumn {
  name: string;
  need: Need;
  takesLists?: boolean;
  /** Of its name and its aliases, the most preferred first. */
  keys: string[];
}

/** "Filing Date", "filing_date" and "filingDate" name one column. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** Where a column stands among names, or -1. */
export function positionOf({ keys }: WantedColumn, names: readonly string[]): number {
  const present = names.map(columnKey);
  return keys.map((key) => present.indexOf(key)).find((position) => position >= 0) ?? -1;
}

export const filledWidth = (cells: readonly string[]): number => cells.findLastIndex((cell) => cell.trim() !== "") + 1;

/** Files that were joined end to end repeat their header, perhaps after a byte-order mark. */
export function isRow(cells: readonly string[], names: readonly string[]): boolean {
  const repeatsHeader = names.length > 1 && names.every((name, index) => cells[index]?.trim() === name.trim());
  return filledWidth(cells) > 0 && !repeatsHeader;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
