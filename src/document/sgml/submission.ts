import { FilingError } from "../errors.js";
import type { Part, Span } from "../types.js";

export interface Submission {
  /** Everything before the first document. */
  header: string;
  parts: Omit<Part, "blocks">[];
}

const SUBMISSION_START =
  /^\s*(?:-----BEGIN PRIVACY-ENHANCED|<(?:SEC-DOCUMENT|IMS-DOCUMENT|SEC-HEADER|SUBMISSION|DOCUMENT)>)/i;
const ENVELOPE = /<(SEC-DOCUMENT|IMS-DOCUMENT|SUBMISSION)>/i;
const MARKER = /<(\/?)(DOCUMENT|TEXT)>/gi;
const UUENCODED = /^\s*(?:<PDF>\s*)?begin [0-7]{3} /i;
const DATA_TYPE = /^(?:EX-10[01]\.|EX-27|XML$|JSON$|ZIP$|EXCEL$)/i;
// Plain-text filings have tags too: <PAGE>, <TABLE>, <CAPTION>, <S>, <C> and <FN>.
const HTML_TAG = /<(?:html|body|div|p|font|tr|td|br|span|pre|h[1-6])[\s>/]/i;
const SNIFF_LENGTH = 50_000;

export function formatOf(text: string): "html" | "text" {
  return HTML_TAG.test(text.slice(0, SNIFF_LENGTH)) ? "html" : "text";
}

export function isSubmission(source: string): boolean {
  return SUBMISSION_START.test(source);
}

function truncated(missingTag: string): FilingError {
  return new FilingError("truncated", `the submission is truncated: it ends before ${missingTag}; download it again`);
}

function describePart(source: string, opening: string, span: Span): Omit<Part, "blocks"> {
  const field = (tag: string): string | null =>
    new RegExp(`<${tag}>([^\\r\\n<]*)`, "i").exec(opening)?.[1]?.trim() || null;
  const type = field("TYPE")?.toUpperCase() ?? null;
  const text = source.slice(...span);
  const isData = DATA_TYPE.test(type ?? "") || /^\s*<XML>/i.test(text);
  const format = UUENCODED.test(text) ? "binary" : isData ? "data" : formatOf(text);
  return { type, filename: field("FILENAME"), description: field("DESCRIPTION"), format, span };
}

/** Splits a `.txt` or `.nc` submission, or one `<DOCUMENT>` saved alone. */
export function splitSubmission(source: string): Submission {
  const parts: Submission["parts"] = [];
  let header: string | null = null;
  let open: { start: number; textStart: number | null; textEnd: number | null } | null = null;
  let lastEnd = 0;
  for (const { 0: marker, 1: closing, 2: name = "", index } of source.matchAll(MARKER)) {
    const isText = name.toUpperCase() === "TEXT";
    if (!open) {
      if (isText || closing) continue;
      header ??= source.slice(0, index);
      open = { start: index, textStart: null, textEnd: null };
    } else if (isText) {
      if (closing) open.textEnd = index;
      else open.textStart ??= index + marker.length;
    } else if (closing) {
      const start = open.textStart ?? index;
      parts.push(
        describePart(source, source.slice(open.start, start), [start, Math.max(start, open.textEnd ?? index)]),
      );
      lastEnd = index;
      open = null;
    }
  }
  if (open) throw truncated("</DOCUMENT>");
  if (header === null) throw truncated("its first <DOCUMENT>");
  const envelope = ENVELOPE.exec(header)?.[1]?.toUpperCase();
  if (envelope && !source.slice(lastEnd).toUpperCase().includes(`</${envelope}>`)) throw truncated(`</${envelope}>`);
  return { header, parts };
}
