import { readFile } from "node:fs/promises";
import { decodeFile, unzip } from "../../document/bytes.js";
import { messageOf } from "../../errors.js";
import { RowsError } from "../../rows/errors.js";
import { readRows } from "../../rows/read.js";

/** The columns of Loughran and McDonald's master dictionary, which lists every word and marks those of each kind. */
const KINDS = ["negative", "positive", "uncertainty", "litigious", "strong_modal", "weak_modal", "constraining"];

async function wordsInRows(path: string): Promise<string[]> {
  const kinds = Object.fromEntries(KINDS.map((kind) => [kind, "optional" as const]));
  const rows = await readRows(path, {
    columns: { ...kinds, word: "required" } as Record<string, "optional" | "required">,
  });
  const isMarked = (mark = "0"): boolean => !(Number(mark) <= 0);
  return rows
    .filter(({ names, values }) => KINDS.every((kind) => !names[kind]) || KINDS.some((kind) => isMarked(values[kind])))
    .map(({ values }) => values.word as string);
}

async function wordsInText(path: string): Promise<string[]> {
  try {
    const text = decodeFile(unzip(await readFile(path)), "utf-8");
    return /\.json(?:\.gz)?$/i.test(path) ? Object.values(JSON.parse(text)).flat().map(String) : text.split(/[\s,;]+/);
  } catch (error) {
    throw new RowsError(path, {}, messageOf(error));
  }
}

/** Text with a word on each line, JSON with one list or several, or a table with the column `word`. */
export async function readWordList(path: string): Promise<string[]> {
  const found = await (/\.(?:[ct]sv|xlsx)(?:\.gz)?$/i.test(path) ? wordsInRows(path) : wordsInText(path));
  const words = found.map((word) => word.toLowerCase()).filter((word) => /^\p{L}+$/u.test(word));
  if (words.length === 0) throw new RowsError(path, {}, "it lists no words; put one on each line");
  return [...new Set(words)].sort();
}
