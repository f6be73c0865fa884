import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { checkSize, decodeFile, unzip } from "../document/bytes.js";
import { FilingError } from "../document/errors.js";
import { RowsError } from "./errors.js";
import { countLineBreaks } from "./fields.js";

const UNDECODABLE = "\ufffd";
const EXCERPT_REACH = 15;

const PROBLEMS: Record<string, string> = {
  ENOENT: "no such file; check the path",
  EISDIR: "it is a folder; name a file of rows",
  EACCES: "permission denied",
  binary: "the file is not text; save it as CSV or JSON Lines (for UTF-16 with no byte-order mark, give the encoding)",
};

function refuseUndecodable(path: string, text: string, bytes: Buffer): void {
  const at = text.indexOf(UNDECODABLE);
  // Scraped text can hold the replacement character itself, properly encoded.
  if (at < 0 || (isUtf8(bytes) && bytes.includes(UNDECODABLE))) return;
  const excerpt = JSON.stringify(text.slice(Math.max(0, at - EXCERPT_REACH), at + EXCERPT_REACH));
  throw new RowsError(
    path,
    { line: countLineBreaks(text.slice(0, at)) + 1 },
    `some bytes in ${excerpt} cannot be decoded; save the file as UTF-8, or give its encoding, such as windows-1252`,
  );
}

/** A file's text, with `\n` for every line end. */
export async function readText(path: string, encoding = "utf-8"): Promise<string> {
  try {
    checkSize((await stat(path)).size);
    const bytes = unzip(await readFile(path)) as Buffer;
    // With no encoding named, a <meta charset> quoted in a row would be taken for the file's own.
    const text = decodeFile(bytes, encoding).replace(/\r\r?\n|\r/g, "\n");
    refuseUndecodable(path, text, bytes);
    return text;
  } catch (error) {
    const { code = "", message, syscall } = error as NodeJS.ErrnoException;
    if (!(error instanceof FilingError) && !syscall) throw error;
    throw new RowsError(path, {}, PROBLEMS[code] ?? message);
  }
}
