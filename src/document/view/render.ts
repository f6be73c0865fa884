import type { Document, Part } from "../types.js";
import { PAGE_CSS, pageHtml } from "./pages.js";
import { pictureFinder } from "./pictures.js";
import { plainTextHtml } from "./plain-text.js";
import { printed } from "./runs.js";
import { sanitise } from "./sanitise.js";
import { Styles } from "./styles.js";

const BASE_CSS = `
html{color-scheme:only light;background:#fff;color:#000}
body{margin:16px 20px}
section{position:relative;display:flow-root}
.part-title{margin:32px 0 16px;padding:6px 10px;background:#eee;color:#333;font:600 12px system-ui,sans-serif}
section:first-child>.part-title{margin-top:0}
.plain{font:12px/1.35 ui-monospace,Menlo,Consolas,"Liberation Mono",monospace}`;

function titleOf({ type, description }: Part): string {
  const title = [...new Set([type, description])].filter(Boolean).join(" · ");
  return `<div class="part-title">${printed(title)}</div>`;
}

/**
 * The original as one harmless page. Its text is in `<x-r data-s data-e>` elements, by which a span is found.
 * It has no doctype, because filings are written for a browser's quirks mode.
 */
export function renderDocument(document: Document): string {
  const { source, parts, layout, cover } = document;
  const [styles, pictureAt] = [new Styles(), pictureFinder(document)];

  function contentOf({ format, span }: Part, part: number): string {
    if (layout) return layout.map((page) => pageHtml(source, page)).join("");
    return format === "html" ? sanitise(source, span, { part, styles, pictureAt }) : plainTextHtml(source, span);
  }

  const shown = [...parts.entries()].filter(([, { format }]) => format !== "binary" && format !== "data");
  const body = shown.map(
    ([index, part]) =>
      `<section data-part="${index}">${shown.length > 1 ? titleOf(part) : ""}${contentOf(part, index)}</section>`,
  );
  const title = printed([cover.company, cover.form].filter(Boolean).join(" ") || "Filing");
  const css = styles.toCss(BASE_CSS + (layout ? PAGE_CSS : ""));
  return `<html lang="en"><head><meta charset="utf-8"><title>${title}</title><style>${css}</style></head><body>${body.join("")}</body></html>`;
}
