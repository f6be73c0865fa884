import type { Document, Span } from "../../document/types.js";
import { locateItems } from "../../items/read.js";
import type { Item } from "../../items/types.js";
import { documentProse, joinProse, type Prose, proseOf } from "../../prose/prose.js";

/** The Items that each choice stands for. The first must be there. */
export const ITEM_CHOICES = { "1A": ["1A"], "7": ["7", "7A"] } as const;

export type ItemChoice = keyof typeof ITEM_CHOICES;
export type ItemGap = "no such Item" | "by reference";

const overlap = (one: Item, other: Item): boolean =>
  one.spans.some(([start, end]) => other.spans.some(([from, to]) => start < to && from < end));

export function itemText(
  document: Document,
  choice: ItemChoice,
): { prose: Prose; spans: Span[] } | { reason: ItemGap } {
  const located = locateItems(document);
  const [main, extra] = ITEM_CHOICES[choice].map((id) => located.find(({ item }) => item.id === id));
  if (main?.item.pointerOnly) return { reason: "by reference" };
  if (!main?.item.text) return { reason: "no such Item" };
  // Item 7A often shares Item 7's heading, or points into it.
  const used = extra?.item.text && !extra.item.pointerOnly && !overlap(main.item, extra.item) ? [main, extra] : [main];
  return {
    prose: joinProse(used.map(({ content }) => proseOf(document.source, content))),
    spans: used.flatMap(({ item }) => item.spans),
  };
}

/** With no Item chosen, it is all of the filing. */
export function filingText(document: Document, choice?: ItemChoice): { prose: Prose } | { reason: ItemGap } {
  return choice ? itemText(document, choice) : { prose: documentProse(document) };
}
