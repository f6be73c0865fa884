import type { Document, Span } from "../../document/types.js";
import { readItems } from "../../items/read.js";
import type { Item } from "../../items/types.js";
import { documentProse, itemProse, joinProse, type Prose } from "../../prose/prose.js";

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
  const { items } = readItems(document);
  const [main, extra] = ITEM_CHOICES[choice].map((id) => items.find((item) => item.id === id));
  if (main?.pointerOnly) return { reason: "by reference" };
  if (!main?.text) return { reason: "no such Item" };
  // Item 7A often shares Item 7's heading, or points into it.
  const used = extra?.text && !extra.pointerOnly && !overlap(main, extra) ? [main, extra] : [main];
  return { prose: joinProse(used.map((item) => itemProse(document, item))), spans: used.flatMap(({ spans }) => spans) };
}

/** With no Item chosen, it is all of the filing. */
export function filingText(document: Document, choice?: ItemChoice): { prose: Prose } | { reason: ItemGap } {
  return choice ? itemText(document, choice) : { prose: documentProse(document) };
}
