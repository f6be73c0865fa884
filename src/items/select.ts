import { PART_ORDER } from "./forms.js";
import type { Item } from "./types.js";

const QUERY = /^(?:(?:PART)?(IV|I{1,3})[-.,:]?)?(?:ITEM)?(\d{1,2}(?:\.\d\d|[A-Z])?)(?:\(T\))?\.?$/;
const NUMBERED_PART = /^PART([1-4])(?=\D)/;

/** The Items that a query such as `1A`, `Item 2.02` or `II-1A` names. Without a Part, it names the Item in each Part. */
export function selectItems(items: readonly Item[], query: string): Item[] {
  const compact = query
    .toUpperCase()
    .replace(/\s/g, "")
    .replace(NUMBERED_PART, (_, number: string) => PART_ORDER[Number(number) - 1] ?? "");
  const [, part, id] = QUERY.exec(compact) ?? [];
  return items.filter((item) => item.id === id && (!part || item.part === part));
}
