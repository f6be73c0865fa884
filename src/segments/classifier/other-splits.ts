// Lists that look like segments, but split an amount in some other way.
import type { FinancialTable, Header } from "../layout/headers.js";
import type { FilingContext } from "./filing-context.js";

const ABOUT_CUSTOMERS = /\bby (?:major |type of )?customer|\bcustomer (?:type|categor)/i;
/** Of more, the first say what kind of list it is. */
const SAMPLED_LABELS = 10;

/** A contractor splits its sales between governments and other buyers. Those are not places, nor its businesses. */
export function isKindOfBuyer(header: Header, { table }: FinancialTable, context: FilingContext): boolean {
  const list = (header.parent?.role === "name" ? header.parent : header).siblings.slice(0, SAMPLED_LABELS);
  return (
    list.some(({ key }) => /\bgovernment\b/.test(key)) &&
    !context.withProfit.has(header.key) &&
    ABOUT_CUSTOMERS.test(`${table.title} ${table.leadIn}`)
  );
}

const HOME_OR_ABROAD =
  /^(?:non |outside )?(?:us|united states|domestic|foreign|international)(?: operations| plans?)?$/;
const TAX_OR_PENSION = /\btax(?:es)?\b|pre-?tax|pension|retirement|benefit (?:plan|cost|obligation)/i;

/** Every annual report splits its taxes, its profit before them and its pensions between home and abroad, by law. */
export function isJurisdiction({ key, siblings, parent }: Header, { table, headers }: FinancialTable): boolean {
  if (!HOME_OR_ABROAD.test(key) || siblings.length > SAMPLED_LABELS) return false;
  if (siblings.some((other) => other.role === "name" && !HOME_OR_ABROAD.test(other.key))) return false;
  const caption = [...table.headings, table.title, table.leadIn].join("\n");
  return (
    TAX_OR_PENSION.test([caption, parent?.label, siblings.at(-1)?.label].join("\n")) &&
    !/segment|geograph/i.test(caption) &&
    !headers.some(({ measures }) => measures.has("revenue"))
  );
}
