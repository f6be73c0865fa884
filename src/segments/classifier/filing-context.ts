import { groupBy } from "../../collections.js";
import type { Document } from "../../document/types.js";
import type { TableCell } from "../../tables/types.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import { nameKey } from "../lexicon/words.js";
import { type Prose, readProse } from "./prose.js";

/** What the rest of a filing says about a table's names and numbers. Names are looked up by their keys. */
export interface FilingContext {
  /** What the company calls itself. */
  companyKeys: Set<string>;
  prose: Prose;
  /** Names that have revenue, or profit, in some table. */
  withRevenue: Set<string>;
  withProfit: Set<string>;
  /** Amounts that some row calls plain revenue. */
  revenues: Set<number>;
  /** Whether an amount is about the largest revenue of its period, and so the whole company's. */
  isCompanyRevenue: (cell: TableCell) => boolean;
  /** The first header of each run of tables under one heading. */
  firstUses: Set<Header>;
  /** Headings that have already stood over a table of several segments, their own among them. */
  spentHeadings: Set<Header>;
  /** Headers with an amount that another table prints under the same name. */
  corroborated: Set<Header>;
}

/** Revenue before eliminations is a little more than the company's. */
const WHOLE_COMPANY_SHARE = 0.97;

/** Small whole numbers recur by chance. */
const isDistinctive = ({ printed }: TableCell): boolean => Math.abs(printed) >= 100 || !Number.isInteger(printed);

function revenueCells(headers: readonly Header[]): TableCell[] {
  const rows = headers.filter(
    ({ role, measure, children }) => role === "headline" && measure === "revenue" && children.length === 0,
  );
  return rows.flatMap(({ axis, cells }) => (axis === "row" ? cells.filter(isDistinctive) : []));
}

function companyRevenueTest(revenues: readonly TableCell[]): (cell: TableCell) => boolean {
  const periodOf = ({ periodEnd, months }: TableCell): string => `${periodEnd} ${months}`;
  const largest = new Set<number | null>();
  for (const cells of groupBy(revenues, periodOf).values()) {
    const most = cells.reduce((highest, { value }) => Math.max(highest, value ?? 0), 0);
    for (const { value } of cells) if (value !== null && value >= WHOLE_COMPANY_SHARE * most) largest.add(value);
  }
  return ({ value }) => largest.has(value);
}

/** A name whose revenue is the sum of the others', and the largest there is, is the company's own. */
function companyKeysOf(tables: readonly FinancialTable[], isCompanyRevenue: (cell: TableCell) => boolean): string[] {
  return tables.flatMap(({ headers, sums }) => {
    const totals = { row: new Set(sums.row.values()), column: new Set(sums.column.values()) };
    const isWhole = ({ axis, role, children, siblings, cells }: Header): boolean =>
      axis !== "heading" &&
      role === "name" &&
      children.length === 0 &&
      siblings.length > 2 &&
      cells.some((cell) => isCompanyRevenue(cell) && totals[axis].has(cell) && !sums[axis].has(cell));
    return headers.filter(isWhole).map(({ key }) => key);
  });
}

function firstUsesOfHeadings(tables: readonly FinancialTable[]): Set<Header> {
  return new Set(
    tables.flatMap(({ headers }, index) => {
      const before = tables[index - 1]?.headers.filter(({ axis }) => axis === "heading") ?? [];
      return headers.filter(({ axis, label }) => axis === "heading" && !before.some((other) => other.label === label));
    }),
  );
}

/** A note describes each segment under its own heading, and the last heading is still open over the tables of all. */
function spentHeadings(tables: readonly FinancialTable[]): Set<Header> {
  const spent = new Set<Header>();
  let open: string[] = [];
  for (const { headers, table } of tables) {
    const headings = headers.filter(({ axis, label }) => axis === "heading" && label !== table.title);
    const stillOpen = headings.filter(({ label }) => open.includes(label));
    for (const heading of stillOpen) spent.add(heading);
    const isListed = ({ key }: Header): boolean =>
      headers.some(
        (other) =>
          other.key === key &&
          other.axis !== "heading" &&
          other.siblings.some((peer) => peer.role === "name" && peer.key !== key) &&
          other.measures.has("profit"),
      );
    open = [...stillOpen, ...headings.filter(isListed)].map(({ label }) => label);
  }
  return spent;
}

function corroboratedNames(names: readonly Header[]): Set<Header> {
  const corroborated = new Set<Header>();
  for (const uses of groupBy(names, ({ key }) => key).values()) {
    const amounts = uses.flatMap((header) => header.cells.filter(isDistinctive).map((cell) => ({ header, cell })));
    for (const same of groupBy(amounts, ({ cell }) => cell.value ?? cell.printed).values()) {
      // One heading over two tables that repeat a number proves nothing.
      const listed = same.some(({ header }) => header.axis !== "heading");
      if (listed && same.some(({ cell, header }) => cell !== same[0].cell && header !== same[0].header)) {
        for (const { header } of same) corroborated.add(header);
      }
    }
  }
  return corroborated;
}

export function filingContext(document: Document, tables: readonly FinancialTable[]): FilingContext {
  const headers = tables.flatMap((table) => table.headers);
  const names = headers.filter(({ role, key }) => role === "name" && key !== "");
  const listed = names.filter((header) => header.axis !== "heading" || header.siblings.length > 1);
  const { company } = document.cover;
  const revenues = revenueCells(headers);
  const isCompanyRevenue = companyRevenueTest(revenues);
  return {
    companyKeys: new Set([nameKey(company ?? ""), ...companyKeysOf(tables, isCompanyRevenue)]),
    isCompanyRevenue,
    firstUses: firstUsesOfHeadings(tables),
    spentHeadings: spentHeadings(tables),
    prose: readProse(document, new Set(names.map(({ key }) => key))),
    withRevenue: new Set(listed.flatMap(({ key, measures }) => (measures.has("revenue") ? key : []))),
    withProfit: new Set(listed.flatMap(({ key, measures }) => (measures.has("profit") ? key : []))),
    revenues: new Set(revenues.flatMap(({ value }) => value ?? [])),
    corroborated: corroboratedNames(names),
  };
}
