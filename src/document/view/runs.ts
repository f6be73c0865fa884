import { decodeHTML } from "entities/decode";
import { escapeUTF8 } from "entities/escape";
import type { Span } from "../types.js";

const ENTITY = /&#?\w{1,31};?/g;
/** A browser drops or merges these, which would shift every position after them. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|\ufffd/gu;

/** Escaped, with one character on the page for each one given. */
export function printed(text: string): string {
  return escapeUTF8(text.replace(/\r(?![\r\n])/g, "\n").replace(UNPRINTABLE, " "));
}

/** Text that can be found by its span: character k is at `start + k`, and the last one reaches to `end`. */
export function run(text: string, [start, end]: Span, attributes = ""): string {
  const content = printed(text);
  return /\S/.test(content) ? `<x-r data-s="${start}" data-e="${end}"${attributes}>${content}</x-r>` : content;
}

/** An entity may lack its semicolon, as in `&nbsp12`, and then only the start of the match is the entity. */
function entityIn(match: string): { length: number; text: string } | null {
  const decoded = decodeHTML(match);
  if (decoded === match) return null;
  let rest = 0;
  while (rest < decoded.length - 1 && decoded.at(-1 - rest) === match.at(-1 - rest)) rest++;
  return { length: match.length - rest, text: decoded.slice(0, decoded.length - rest) };
}

/** The text at a span, as runs. Each entity ends one, because positions after it are out of step. */
export function runsOf(source: string, [start, end]: Span): string {
  const raw = source.slice(start, end);
  let [html, from] = ["", 0];
  for (const { 0: match, index } of raw.includes("&") ? raw.matchAll(ENTITY) : []) {
    const entity = entityIn(match);
    if (!entity) continue;
    html += run(raw.slice(from, index) + entity.text, [start + from, start + index + entity.length]);
    from = index + entity.length;
  }
  return html + run(raw.slice(from), [start + from, end]);
}
