import { parseDocument } from "../../src/document/read.js";
import { readItems } from "../../src/items/read.js";
import { selectItems } from "../../src/items/select.js";
import type { Item, ItemsResult } from "../../src/items/types.js";
import { p, page } from "./html.js";

export const BREAK = '<hr style="page-break-after:always">';
export const h = (text: string, size = 10) => `<p style="font-size:${size}pt"><b>${text}</b></p>`;

/** A sentence long enough to be taken for prose, which starts and ends with its subject. */
export const prose = (subject: string) =>
  `${subject} is what this paragraph is about, and it goes on for long enough that no reader could take it for a heading or an entry in a list of ${subject}.`;

export const cover = (form: string, yearEnd = "December 31, 2024") =>
  h(`FORM ${form}`) + p(`For the fiscal year ended ${yearEnd}`);

/** Pages that print their numbers at the foot, counting from 1. */
export const numberedPages = (...pages: string[]) => pages.map((body, index) => body + p(`${index + 1}`)).join(BREAK);

export const SIGNATURES =
  h("SIGNATURES") +
  p("Pursuant to the requirements of the Act, the registrant has duly caused this report to be signed.");

export const itemsOf = (source: string): ItemsResult => readItems(parseDocument(source));
export const form = (name: string, ...body: string[]): ItemsResult => itemsOf(page(cover(name), ...body));

export function one({ items }: ItemsResult, query: string): Item {
  const [item, other] = selectItems(items, query);
  if (!item || other) throw new Error(`expected exactly one Item ${query}`);
  return item;
}

/** The text of each Item that was located, by its number. */
export const texts = ({ items, form: name }: ItemsResult): Record<string, string> =>
  Object.fromEntries(
    items
      .filter(({ status }) => status !== "not-located")
      .map(({ id, part, text }) => [name?.startsWith("10-Q") ? `${part}-${id}` : id, text]),
  );
