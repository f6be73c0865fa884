import { readFile, stat } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { decodeBuffer } from "encoding-sniffer";
import { FilingError } from "./errors.js";
import { LIMITS } from "./limits.js";

const BINARY_SIGNATURES: [signature: RegExp, what: string][] = [
  [/^\s*%PDF-/, "a PDF, not text; as a filing, it is read by readDocument or loadDocument"],
  [/^PK\p{Cc}{2}/u, "a zip archive or an Office file; give the HTML or text of the filing"],
  [/^.{0,4}(?:PNG\r\n|GIF8[79]a)/, "an image, not text; readDocument and loadDocument read PNG, JPEG and TIFF"],
];
// Text may hold tabs, line ends and form feeds, and old filings a stray control character or two.
const CONTROL = /[^\P{Cc}\s\u0080-\u009f]/gu;
const SAMPLE_LENGTH = 4096;
const MOST_CONTROL_SHARE = 0.02;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder, not a filing",
  EACCES: "permission denied",
};

export function checkSize(byteCount: number): void {
  if (byteCount > LIMITS.bytes) throw tooLarge();
}

function tooLarge(): FilingError {
  return new FilingError("limit", `the file is larger than the limit of ${LIMITS.bytes / 1e6} MB (after unzipping)`);
}

export async function readBytes(path: string): Promise<Uint8Array> {
  const unreadable = (error: NodeJS.ErrnoException): never => {
    throw new FilingError("unreadable", FILE_PROBLEMS[error.code ?? ""] ?? error.message);
  };
  checkSize((await stat(path).catch(unreadable)).size);
  return readFile(path).catch(unreadable);
}

export function unzip(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.bytes, chunkSize: 1 << 20 });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    throw new FilingError("truncated", `the gzip data is truncated or damaged (${message}); download it again`);
  }
}

function refuseBinary(text: string): void {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const known = BINARY_SIGNATURES.find(([signature]) => signature.test(sample));
  if (known) throw new FilingError("binary", `the file is ${known[1]}`);
  if ((sample.match(CONTROL)?.length ?? 0) > Math.max(2, sample.length * MOST_CONTROL_SHARE)) {
    throw new FilingError(
      "binary",
      "the file is binary data, not HTML or text (for UTF-16 with no byte-order mark, give the encoding)",
    );
  }
}

/** A file's text. `encoding` overrides what the file declares; a file that declares none is UTF-8. */
export function decodeFile(bytes: Uint8Array, encoding?: string): string {
  checkSize(bytes.length);
  const text = decodeBuffer(unzip(bytes) as Buffer, { userEncoding: encoding, defaultEncoding: "utf-8" });
  if (!/\S/.test(text)) throw new FilingError("empty", "the file is empty");
  refuseBinary(text);
  return text;
}
