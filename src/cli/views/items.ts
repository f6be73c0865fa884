import type { Document } from "../../document/types.js";
import { readItems } from "../../items/read.js";
import { selectItems } from "../../items/select.js";
import type { Item } from "../../items/types.js";
import type { Shown, Task } from "../job.js";
import { filingLine } from "./json.js";
import { alignColumns, fileHeading, formatNumber, formatSpan, printable, shorten } from "./text.js";

function listing(items: readonly Item[]): string {
  if (items.length === 0) return "No Items.\n";
  const rows = items.map(({ part, id, title, status, text, spans }) => [
    part ?? "",
    id,
    shorten(title),
    status,
    formatNumber(text.length),
    shorten(spans.map(formatSpan).join(" "), 40),
  ]);
  return alignColumns([["Part", "Item", "Title", "Status", "Characters", "Source"], ...rows], 4);
}

function fullText({ id, title, status, text }: Item): string {
  const heading = `Item ${id}. ${title}${status === "found" ? "" : ` (${status})`}`;
  return `${[heading, "", ...text.split("\n")].map(printable).join("\n")}\n`;
}

/** At least one. */
export function itemsNamed(all: readonly Item[], query: string): Item[] {
  const items = selectItems(all, query);
  if (items.length > 0) return items;
  const ids = [...new Set(all.map(({ id }) => id))];
  throw new Error(`it has no Item ${query}; it has ${ids.join(", ") || "no Items"}`);
}

export function show(document: Document, { file, format, item }: Task): Shown {
  const result = readItems(document);
  const items = item === undefined ? result.items : itemsNamed(result.items, item);
  const warnings = [...new Set([...document.warnings, ...result.warnings])];
  if (format === "json") {
    return { output: filingLine(file, document, { ...result, items, warnings }), warnings };
  }
  const heading = fileHeading(file, document.cover) + (result.earnings ? "Reports results.\n" : "");
  return {
    output: [`${heading}\n${item === undefined ? listing(items) : items.map(fullText).join("\n")}\n`],
    warnings,
  };
}
