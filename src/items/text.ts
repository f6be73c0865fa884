import type { Span } from "../document/types.js";
import type { Line } from "./lines.js";

export interface Content {
  text: string;
  spans: Span[];
  /** What `text` was made from, before furniture and noise were left out. */
  stretches: readonly (readonly Line[])[];
}

/** Lines that a typewriter or a word processor wrapped are this long. */
const WRAPPED_LENGTH = { least: 45, most: 140 };

const LIST_MARK = /^(?:[•·▪■●◦○§*–—-]|o |\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)] )/;
const LONE_MARK = /^(?:[•·▪■●◦○*]|\(\w\w?\)|\d\d?\.)$/;
const LOWER_CASE_WORD = /^[a-z](?![A-Z])/;
const SENTENCE_END = /[.:;!?]["”’)]{0,2}$/;
const BROKEN_COMPOUND = /[a-z\d]-$/i;

export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.slice(-3));
}

function glue(before: string): string {
  return BROKEN_COMPOUND.test(before.slice(-2)) ? "" : " ";
}

/** A line break stays where it was meant: before a list's entry, or after a line that was not full. */
export function lineBreak(before: string, after: string): string {
  if (LIST_MARK.test(after) && !(after.startsWith("(") && /[a-z,]$/.test(before.slice(-1)))) return "\n";
  const wasFull = before.length >= WRAPPED_LENGTH.least && before.length <= WRAPPED_LENGTH.most;
  return wasFull || LOWER_CASE_WORD.test(after) ? glue(before) : "\n";
}

function unwrap(text: string): string {
  if (!text.includes("\n")) return text;
  return text
    .split("\n")
    .map((line, index, all) => (index === 0 ? line : lineBreak(all[index - 1] ?? "", line) + line))
    .join("");
}

function isBold({ passages }: Line, run: 0 | -1): boolean {
  return passages[0]?.runs.at(run)?.style.bold ?? false;
}

/** Whether two blocks are one paragraph, cut by a page break or set one line to a block. */
function continues(before: Line, after: Line, pageTurned: boolean): boolean {
  if (LONE_MARK.test(before.text)) return true;
  if (before.text.length < WRAPPED_LENGTH.least || LIST_MARK.test(after.text)) return false;
  if (LOWER_CASE_WORD.test(after.text)) return pageTurned || !endsSentence(before.text);
  const isProse = (line: Line): boolean => line.text.length > WRAPPED_LENGTH.most || endsSentence(line.text);
  return (
    pageTurned &&
    !endsSentence(before.text) &&
    isProse(before) &&
    isProse(after) &&
    isBold(before, -1) === isBold(after, 0)
  );
}

function separator(before: Line, after: Line, pageTurned: boolean): string {
  if (before.block === after.block) {
    if (after.block.kind === "grid") return "\n";
    return lineBreak(before.text.slice(before.text.lastIndexOf("\n") + 1), after.text);
  }
  const areParagraphs = before.block.kind === "paragraph" && after.block.kind === "paragraph";
  return areParagraphs && continues(before, after, pageTurned) ? glue(before.text) : "\n\n";
}

/** The text of stretches of lines. A span runs across furniture, but stops at any other line that is left out. */
export function contentOf(stretches: readonly (readonly Line[])[]): Content {
  const pieces: string[] = [];
  const spans: Span[] = [];
  for (const lines of stretches) {
    let previous: Line | undefined;
    let span: Span | undefined;
    let skipped = false;
    for (const line of lines) {
      if (line.block.furniture || line.noise) {
        if (!line.block.furniture) span = undefined;
        skipped = true;
        continue;
      }
      if (previous) pieces.push(separator(previous, line, skipped || previous.block.page !== line.block.page));
      else if (pieces.length > 0) pieces.push("\n\n");
      pieces.push(unwrap(line.text));
      if (!span) {
        span = [...line.span];
        spans.push(span);
      }
      span[1] = Math.max(span[1], line.span[1]);
      previous = line;
      skipped = false;
    }
  }
  return { text: pieces.join(""), spans, stretches };
}
