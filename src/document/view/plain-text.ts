import { type Line, readLines } from "../text/lines.js";
import type { Span } from "../types.js";
import { runsOf } from "./runs.js";

function lineHtml(source: string, { chunks, mark }: Line): string {
  let [html, width] = [mark === "page" ? "<hr>" : "", 0];
  for (const { text, column, span } of chunks) {
    const gap = Math.max(0, column - width);
    html += " ".repeat(gap) + runsOf(source, span);
    width += gap + text.length;
  }
  return html;
}

/** Fixed-width text as it would be printed: in its columns, and without EDGAR's layout tags. */
export function plainTextHtml(source: string, span: Span): string {
  return `<pre class="plain">${Array.from(readLines(source, span), (line) => lineHtml(source, line)).join("\n")}</pre>`;
}
