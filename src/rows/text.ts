import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { decodeFile } from "../document/bytes.js";
import type { Bytes } from "./bytes.js";
import { RowsError } from "./errors.js";
import { countLineBreaks } from "./fields.js";

/** In characters. A quote or a brace that is never closed would otherwise draw the whole file into memory. */
export const LONGEST_ROW = 50_000_000;
const WINDOW = 1 << 20;
const EXCERPT_REACH = 15;
const LINE_END = /\r\r?\n|\r/g;

export function tooLong(path: string, line: number): RowsError {
  return new RowsError(
    path,
    { line },
    `the row does not end within ${LONGEST_ROW / 1e6} million characters; correct or remove it`,
  );
}

function undecodable(path: string, line: number, piece: Buffer, userEncoding: string): RowsError {
  const text = decodeBuffer(piece, { userEncoding }).replace(LINE_END, "\n");
  // A piece may begin in the middle of a sound character.
  const at = Math.max(0, text.search(/[^\ufffd]\ufffd/));
  const excerpt = JSON.stringify(text.slice(Math.max(0, at - EXCERPT_REACH), at + EXCERPT_REACH));
  return new RowsError(
    path,
    { line: line + countLineBreaks(text.slice(0, at + 1)) },
    `some bytes in ${excerpt} cannot be decoded; save the file as UTF-8, or give its encoding, such as windows-1252`,
  );
}

async function* textPieces(path: string, { head, pieces }: Bytes, userEncoding: string): AsyncGenerator<string> {
  // Refuses a file that is empty or binary.
  decodeFile(head, userEncoding);
  const decoder = new TextDecoder(getEncoding(head, { userEncoding }), { fatal: true });
  let [line, held] = [1, ""];
  function decode(piece?: Buffer): string {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw undecodable(path, line, piece ?? Buffer.of(0xff), decoder.encoding);
    }
  }
  for await (const piece of pieces) {
    const decoded = held + decode(piece);
    // The next piece may finish a line end.
    held = /\r*$/.exec(decoded.slice(-2))?.[0] ?? "";
    const text = decoded.slice(0, decoded.length - held.length).replace(LINE_END, "\n");
    line += countLineBreaks(text);
    yield text;
  }
  yield (held + decode()).replace(LINE_END, "\n");
}

/** The part of a file's text that is decoded and not yet used, with `\n` for every line end. */
export class TextWindow {
  text = "";
  /** Whether `text` reaches the end of the file. */
  isLast = false;
  private readonly pieces: AsyncGenerator<string>;

  // With no encoding named, a <meta charset> quoted in a row would be taken for the file's own.
  constructor(path: string, bytes: Bytes, encoding = "utf-8") {
    this.pieces = textPieces(path, bytes, encoding);
  }

  /** At least doubles the text, so that a long row is scanned only a few times. */
  async extend(): Promise<void> {
    const length = Math.max(WINDOW, 2 * this.text.length);
    while (!this.isLast && this.text.length < length) {
      const { done = false, value = "" } = await this.pieces.next();
      this.text += value;
      this.isLast = done;
    }
  }

  take(length: number): string {
    const taken = this.text.slice(0, length);
    this.text = this.text.slice(length);
    return taken;
  }
}
