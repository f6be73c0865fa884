import type { FinancialTable, Header } from "../layout/headers.js";
import type { Role } from "../lexicon/roles.js";
import type { FilingContext } from "./filing-context.js";
import { isJurisdiction, isKindOfBuyer } from "./other-splits.js";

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
