import { decodeFile, readBytes, unzip } from "./bytes.js";
import { readCover } from "./cover.js";
import { FilingError } from "./errors.js";
import { parseHtml } from "./html/parse.js";
import { refuseLookalike } from "./lookalikes.js";
import { markFurniture } from "./pages.js";
import { pagedFormatOf } from "./pdf/signature.js";
import type { PageOptions } from "./pdf/types.js";
import { Reading } from "./reading.js";
import { formatOf, isSubmission, type Submission, splitSubmission } from "./sgml/submission.js";
import { parseText } from "./text/parse.js";
import type { Block, Document, Part } from "./types.js";
import { XbrlCollector } from "./xbrl/collector.js";

export interface ReadOptions extends PageOptions {
  /** A WHATWG label such as `windows-1252`, for a file that is not UTF-8 and does not say what it is. */
  encoding?: string;
}

/** Browser extensions can add a good deal after the end of a saved page. */
const TAIL_LENGTH = 200_000;

function refuseTruncatedPage(html: string): void {
  const tail = html.slice(-TAIL_LENGTH).toLowerCase();
  if (/<\/(?:html|body)\s*>/.test(tail)) return;
  const unclosed =
    tail.lastIndexOf("<table") > tail.lastIndexOf("</table")
      ? "</table>"
      : /<[a-z/][^<>]*$/.test(tail)
        ? "the end of a tag"
        : null;
  const missing = /<(?:html|body)[\s>]/i.test(html) ? "</html>" : unclosed;
  if (missing)
    throw new FilingError("truncated", `the page is truncated: it ends before ${missing}; download it again`);
}

function looseFile(source: string): Submission {
  refuseLookalike(source);
  const format = formatOf(source);
  if (format === "html") refuseTruncatedPage(source);
  return { header: "", parts: [{ type: null, filename: null, description: null, format, span: [0, source.length] }] };
}

/** Reads HTML, inline XBRL, plain text or a whole SGML submission, gzipped or not. A string is taken as decoded text. */
export function parseDocument(content: Uint8Array | string, options: ReadOptions = {}): Document {
  const source = typeof content === "string" ? content : decodeFile(content, options.encoding);
  const submission = isSubmission(source) ? splitSubmission(source) : looseFile(source);
  const reading = new Reading();
  const { warnings } = reading;
  const xbrl = new XbrlCollector(warnings);
  const parts = submission.parts.map((part): Part => {
    let blocks: Block[] = [];
    if (part.format === "html") blocks = parseHtml(source, part.span, xbrl, reading);
    if (part.format === "text") blocks = parseText(source, part.span, reading);
    markFurniture(blocks);
    return { ...part, blocks };
  });

  const main = parts[0];
  if (!main || parts.every((part) => part.blocks.length === 0)) {
    if (parts.every((part) => part.format === "html" || part.format === "text"))
      throw new FilingError("empty", "the file holds no readable text");
    throw new FilingError("binary", "the submission holds only data files or attachments such as PDFs, and no text");
  }
  if (source.includes("\ufffd")) {
    warnings.add("some bytes could not be decoded and were read as spaces; try the encoding windows-1252");
  }
  const cover = readCover(submission.header, xbrl.coverTags, main);
  const facts = xbrl.resolveFacts();
  return { source, cover, parts, facts, warnings: [...warnings] };
}

/** As `parseDocument`, and also for PDFs and images, which cannot be read synchronously. */
export async function loadDocument(content: Uint8Array, options: ReadOptions = {}): Promise<Document> {
  const bytes = unzip(content);
  const format = pagedFormatOf(bytes);
  if (!format) return parseDocument(bytes, options);
  const { parsePaged } = await import("./pdf/read.js");
  return parsePaged(bytes, format, options);
}

export async function readDocument(path: string, options: ReadOptions = {}): Promise<Document> {
  return loadDocument(await readBytes(path), options);
}
