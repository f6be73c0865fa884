import type { FinancialTable, Header } from "../layout/headers.js";
import type { Role } from "../lexicon/roles.js";
import type { FilingContext } from "./filing-context.js";

const ABOUT_SEVERAL = /\b(?:segments|consolidated)\b|\bby (?:\w+ )?segment\b/i;
/** A release has no cover to give the company's name, which heads its statements, as its headline does its summary. */
const HEADS_RELEASE = /\b(?:inc|incorporated|corporation|corp|plc|ltd)\.?$|\b(?:quarter|reports|announces)\b/i;

/**
 * A heading stays in force until the next one, often over tables of the whole company. Giving those to one segment is
 * the costliest mistake, so a heading is judged only over results that can be one segment's own.
 */
function mayOwnTable(heading: Header, { table, headers }: FinancialTable, context: FilingContext): boolean {
  for (let inner = heading.children[0]; inner; inner = inner.children[0]) {
    if (inner.key !== heading.key && (inner.role === "name" || inner.role === "line-item" || inner.role === "total"))
      return false;
  }
  if (context.spentHeadings.has(heading)) return false;
  if (HEADS_RELEASE.test(heading.name) && !context.withProfit.has(heading.key)) return false;
  if (!heading.measures.has("revenue") && !heading.measures.has("profit")) return false;
  if (
    ABOUT_SEVERAL.test(`${table.title} ${table.leadIn}`) &&
    !table.leadIn?.includes(heading.name) &&
    table.title !== heading.label
  )
    return false;
  if (
    context.withProfit.has(heading.key) &&
    heading.siblings.length === 1 &&
    heading.cells.some(context.isCompanyRevenue)
  )
    return false;
  const isPeer = ({ axis, role, key }: Header): boolean =>
    axis !== "heading" && role === "name" && context.withRevenue.has(key) && context.withProfit.has(key);
  const peers = headers.filter(isPeer);
  return peers.length < 2 || (context.withProfit.has(heading.key) && !peers.some(({ key }) => key === heading.key));
}

const ABOUT_CUSTOMERS = /\bby (?:major |type of )?customer|\bcustomer (?:type|categor)/i;
/** Of more, the first say what kind of list it is. */
const SAMPLED_LABELS = 10;

/** A contractor splits its sales between governments and other buyers. Those are not places, nor its businesses. */
function isKindOfBuyer(header: Header, { table }: FinancialTable, context: FilingContext): boolean {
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
function isJurisdiction({ key, siblings, parent }: Header, { table, headers }: FinancialTable): boolean {
  if (!HOME_OR_ABROAD.test(key) || siblings.length > SAMPLED_LABELS) return false;
  if (siblings.some((other) => other.role === "name" && !HOME_OR_ABROAD.test(other.key))) return false;
  const caption = [...table.headings, table.title, table.leadIn].join("\n");
  return (
    TAX_OR_PENSION.test([caption, parent?.label, siblings.at(-1)?.label].join("\n")) &&
    !/segment|geograph/i.test(caption) &&
    !headers.some(({ measures }) => measures.has("revenue"))
  );
}

/** Whether a user has said that a name is a segment, by its key. */
export type IsTaught = (key: string) => boolean;

/** Accounting's words can name a segment, as "Tax" does, but a total or an elimination is never one. */
const TEACHABLE: readonly Role[] = ["name", "line-item", "caption", "basis"];

/** The headers that the classifier is asked about: names, other than the company's own. */
export function candidatesOf(financial: FinancialTable, context: FilingContext, isTaught?: IsTaught): Header[] {
  const isName = (header: Header): boolean =>
    isTaught?.(header.key)
      ? TEACHABLE.includes(header.role)
      : header.role === "name" &&
        !context.companyKeys.has(header.key) &&
        !isKindOfBuyer(header, financial, context) &&
        !isJurisdiction(header, financial);
  return financial.headers.filter(
    (header) => isName(header) && (header.axis !== "heading" || mayOwnTable(header, financial, context)),
  );
}
