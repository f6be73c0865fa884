import { groupBy } from "../collections.js";
import type { Document, Span } from "../document/types.js";
import { isText, linesOf } from "../items/lines.js";
import { locateItems } from "../items/read.js";
import { type Content, contentOf } from "../items/text.js";
import type { Item } from "../items/types.js";
import { sum } from "../learn/vectors.js";
import { documentParagraphs, plainParagraphs, type TextRange } from "./paragraphs.js";
import { SourceMap } from "./source-map.js";

/** Plain text for a model to read, which can point back to its source. */
export interface Prose {
  text: string;
  /** Where `text.slice(from, to)` stands in the source. A document's span leaves out white space at either end. */
  spanOf(from: number, to: number): Span;
  /** The stretches of `text` that no sentence crosses. Tables of numbers are left out. */
  paragraphs(): TextRange[];
}

export function proseOf(source: string, { text, stretches }: Content): Prose {
  const map = new SourceMap(source, text);
  const placed = stretches
    .flat()
    .filter(isText)
    .map((line) => ({ line, range: map.add(line.passages) }));
  return { text, spanOf: (from, to) => map.spanOf(from, to), paragraphs: () => documentParagraphs(text, placed) };
}

/** The main document and its exhibits, without page numbers or running headers. A table's row is a line. */
export function documentProse({ source, parts }: Document): Prose {
  return proseOf(source, contentOf(parts.map(({ blocks }) => linesOf(blocks))));
}

/** Each page that holds text, numbered from 1 through the main document and then its exhibits. */
export function pagesProse({ source, parts }: Document): { page: number; prose: Prose }[] {
  let pagesBefore = 0;
  return parts.flatMap(({ blocks }) => {
    const first = pagesBefore + 1;
    pagesBefore += (blocks.at(-1)?.page ?? -1) + 1;
    return [...groupBy(blocks, ({ page }) => page)]
      .map(([page, members]) => ({ page: first + page, prose: proseOf(source, contentOf([linesOf(members)])) }))
      .filter(({ prose }) => prose.text !== "");
  });
}

/** `item.text`, where `item` is one of `readItems(document)`. */
export function itemProse(document: Document, item: Item): Prose {
  if (item.text === "") return plainProse("");
  const located = locateItems(document).find(
    ({ content }) => content.spans[0]?.[0] === item.spans[0]?.[0] && content.text === item.text,
  );
  if (!located) throw new RangeError(`Item ${item.id} was not read from this document, or has been changed since`);
  return proseOf(document.source, located.content);
}

/** Text that is its own source. */
export function plainProse(text: string): Prose {
  return { text, spanOf: (from, to) => [from, to], paragraphs: () => plainParagraphs(text) };
}

/** One or more stretches of one source, with an empty line between them. */
export function joinProse(parts: readonly Prose[]): Prose {
  const gap = "\n\n";
  const starts = parts.map((_, index) => sum(parts.slice(0, index).map(({ text }) => text.length + gap.length)));
  function spanAt(position: number): Span {
    const index = starts.findLastIndex((start) => start <= position);
    const [part, from] = [parts[index] as Prose, position - (starts[index] as number)];
    const within = Math.min(from, part.text.length - 1);
    return part.spanOf(within, within + 1);
  }
  return {
    text: parts.map(({ text }) => text).join(gap),
    spanOf: (from, to) => [spanAt(from)[0], spanAt(to - 1)[1]].sort((a, b) => a - b) as Span,
    paragraphs: () =>
      parts.flatMap((part, index) =>
        part.paragraphs().map((range) => range.map((at) => at + (starts[index] as number)) as TextRange),
      ),
  };
}
