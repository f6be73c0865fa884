import { decodeHTML } from "entities/decode";
import { PassageBuilder, PLAIN } from "../passage.js";
import type { Passage, Span } from "../types.js";

/** Words on a line with single spaces between them. */
export interface Chunk {
  text: string;
  /** The character position on the line, with tabs expanded. */
  column: number;
  /** How many columns it covers, for type whose letters are not one column each. */
  width?: number;
  span: Span;
}

export interface Line {
  chunks: Chunk[];
  /** The layout tag on it, if any: `<PAGE>` or a form feed, `<TABLE>`, `</TABLE>`, or `<S>` and `<C>`. */
  mark: "page" | "table" | "end-table" | "columns" | null;
}

/** Points to a character, so that indents compare with those of HTML. */
const CHARACTER_WIDTH = 6;
const TAB_STOP = 8;

const LINE = /([^\r\n]*)(?:\r{1,2}\n|\r|\n|$)/g;
const TOKEN =
  /(<\/?[a-z]{1,10}\d{0,2}(?: [^<>]{0,200})?>)|(?:\$ ?)?<[\d,.]{1,20}>|[^\s<](?:[^\s<]| (?![\s<]|$))*|<|\t/gi;
const MARKS: [RegExp, Line["mark"]][] = [
  [/<PAGE>|\f/i, "page"],
  [/<\/TABLE>/i, "end-table"],
  [/<TABLE\b/i, "table"],
  [/<[SC]>/i, "columns"],
];

function readLine(raw: string, start: number): Line {
  const mark = raw.includes("<") || raw.includes("\f") ? (MARKS.find(([tag]) => tag.test(raw))?.[1] ?? null) : null;
  const chunks: Chunk[] = [];
  // EDGAR's own sequence number follows the tag.
  if (mark === "page" && /^\s*<PAGE>\s*\d*\s*$/i.test(raw)) return { chunks, mark };
  // The privacy-enhanced wrapper puts "- " before each line that starts with a dash.
  let shift = raw.startsWith("- -") ? -2 : 0;
  const skipped = -shift;
  for (const { 0: token, 1: tag, index } of raw.matchAll(TOKEN)) {
    if (index < skipped && token.length <= skipped) continue;
    const from = Math.max(index, skipped);
    const column = from + shift;
    if (token === "\t") {
      shift += TAB_STOP - 1 - (column % TAB_STOP);
    } else if (tag) {
      shift -= token.length;
    } else {
      const printed = token.slice(from - index);
      const text = printed.includes("&") ? printed.replace(/&#?\w{1,31};/g, (entity) => decodeHTML(entity)) : printed;
      shift -= printed.length - text.length;
      chunks.push({ text, column, span: [start + from, start + index + token.length] });
    }
  }
  return { chunks, mark };
}

export function* readLines(source: string, [start, end]: Span): Generator<Line> {
  for (const line of source.slice(start, end).matchAll(LINE)) yield readLine(line[1] ?? "", start + line.index);
}

/** A line of dashes, equals signs or underscores. */
export function isRule({ chunks }: Line): boolean {
  return chunks.every(({ text }) => /^[-=_* ]+$/.test(text)) && chunks.some(({ text }) => text.length >= 3);
}

/** One passage of lines of chunks, or null if they hold nothing visible. */
export function passageOf(lines: readonly (readonly Chunk[])[]): Passage | null {
  const builder = new PassageBuilder();
  for (const chunks of lines) {
    for (const { text, span } of chunks) {
      builder.add(text, span[0], span[1], PLAIN);
      builder.space();
    }
    builder.lineBreak();
  }
  return builder.take((lines[0]?.[0]?.column ?? 0) * CHARACTER_WIDTH, "left");
}
