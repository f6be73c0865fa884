import type { FinancialTable, Header } from "./headers.js";
import { measureOfCell } from "./metric.js";

/** A smaller part of revenue is more likely a step in a bridge, such as "Currency" or "Acquisitions". */
const LEAST_SHARE = 0.05;
const LONGEST_LIST = 30;

const isTerm = ({ role, key, measure }: Header): boolean =>
  (role === "caption" || role === "line-item") &&
  key !== "" &&
  !/reported|actual|amount/.test(key) &&
  measure === "none";

const namesBeside = ({ siblings }: Header): string[] =>
  siblings.slice(0, LONGEST_LIST).flatMap(({ role, key }) => (role === "name" ? key : []));

function isPartOfRevenue({ axis, cells, children }: Header, financial: FinancialTable): boolean {
  if (axis === "heading" || children.some((child) => child.axis === axis && child.role === "name")) return false;
  return cells.slice(0, LONGEST_LIST).some((cell) => {
    const share = cell.printed / (financial.sums[axis].get(cell)?.printed ?? 0);
    return share >= LEAST_SHARE && share < 1 && measureOfCell(cell, financial) === "revenue";
  });
}

/**
 * A segment can be called by one of accounting's own terms, as "Interest" or "Financial" is. Such a label becomes a name
 * if it adds up to revenue together with names, and then wherever else it stands beside one of them.
 */
export function nameListedTerms(tables: readonly FinancialTable[]): void {
  const beside = new Map<string, Set<string>>();
  for (const financial of tables) {
    for (const header of financial.headers.filter((term) => isTerm(term) && isPartOfRevenue(term, financial)))
      beside.set(header.key, new Set([...(beside.get(header.key) ?? []), ...namesBeside(header)]));
  }
  const isName = (header: Header): boolean => {
    const mates = beside.get(header.key);
    return mates !== undefined && isTerm(header) && namesBeside(header).some((key) => mates.has(key));
  };
  for (const header of tables.flatMap(({ headers }) => headers.filter(isName))) header.role = "name";
}
