import { PATH_ARROW } from "../../tables/labels.js";
import type { TableCell } from "../../tables/types.js";
import { findMetric, type Measure, measureOf } from "../lexicon/metrics.js";
import { isMemo } from "../lexicon/roles.js";
import type { FinancialTable, Header } from "./headers.js";

const SUM_LEVELS = 3;
const SAMPLED_CELLS = 60;
const SAYS_TOTAL = /^(?:total|consolidated)\s+/i;
/** Costs are often indented under the row of revenue or profit, without being part of it. */
function onlyPrecedes({ cells, children, measure }: Header): boolean {
  if (children.length > SAMPLED_CELLS || measure === "none") return false;
  const hasOwnAmounts = cells.length > children.reduce((sum, child) => sum + child.cells.length, 0);
  return hasOwnAmounts && children.some((child) => child.role !== "name" && ![measure, "none"].includes(child.measure));
}

/** The row that a cell adds up to, if that says what it measures: "Total net sales". */
function measuredTotal(cell: TableCell, { sums, headersOf }: FinancialTable): Header | undefined {
  const own = headersOf.get(cell)?.at(-1);
  let total = sums.row.get(cell);
  // Costs and profit add up to the revenue above them, but are not kinds of revenue.
  if (
    total &&
    total.rowIndex < cell.rowIndex &&
    own?.siblings.slice(0, SAMPLED_CELLS).some(({ measure }) => measure === "cost")
  )
    return undefined;
  for (let level = 0; total && level < SUM_LEVELS; level++, total = sums.row.get(total)) {
    const header = headersOf.get(total)?.at(-1);
    if (header?.axis === "row" && header.measure !== "none" && !isMemo(header.label)) return header;
  }
  const closing = own?.axis === "row" ? own.siblings.at(-1) : undefined;
  const closes = closing && closing.measure !== "none" && SAYS_TOTAL.test(closing.label) && !isMemo(closing.label);
  return closes ? closing : undefined;
}

export function measureOfCell(cell: TableCell, financial: FinancialTable): Measure | undefined {
  const path = financial.headersOf.get(cell) ?? [];
  const measured = path.filter(
    (header) =>
      header.axis !== "heading" &&
      header.measure !== "none" &&
      header.role !== "caption" &&
      !(header !== path.at(-1) && onlyPrecedes(header)),
  );
  // Under "Cost of sales", a row called "Product sales" is a cost.
  const surest = measured.findLast(({ role, metric }) => role !== "name" || metric !== null) ?? measured.at(-1);
  return (measured.find(({ measure }) => measure === "cost") ?? surest ?? measuredTotal(cell, financial))?.measure;
}

/** Fills in what each name's amounts measure. */
export function addMeasures(financial: FinancialTable): void {
  const ofCaption = measureOf(financial.captionMetric ?? "");
  const known = new Map<TableCell, Measure>();
  for (const { role, cells, measures } of financial.headers) {
    if (role !== "name") continue;
    const sample = cells.slice(0, SAMPLED_CELLS);
    for (const cell of sample) {
      const measure = known.get(cell) ?? measureOfCell(cell, financial) ?? ofCaption;
      known.set(cell, measure);
      measures.set(measure, (measures.get(measure) ?? 0) + 1 / sample.length);
    }
  }
}

/** What a header adds to a figure's metric, if anything. */
function metricPart(header: Header, namesSegment: boolean): string | null {
  const { axis, role, label, metric, measure, children } = header;
  if (axis === "heading") return null;
  if (namesSegment && role !== "headline") return metric;
  if (namesSegment) return label.replace(SAYS_TOTAL, "");
  if (role === "total") return metric && label;
  if (role === "caption" && (children.length > 0 || measure === "none")) return findMetric(label);
  return label;
}

/** What a cell measures: its headers other than the `naming` ones or, where they do not say, its total or its caption. */
export function metricOf(cell: TableCell, naming: readonly Header[], financial: FinancialTable): string | null {
  const parts: string[] = [];
  let above: Header | undefined;
  for (const header of financial.headersOf.get(cell) ?? []) {
    const part = metricPart(header, naming.includes(header));
    if (part === null) continue;
    // "Revenue → Total revenue" says one thing twice.
    const last = parts.at(-1)?.toLowerCase();
    if (last?.includes(part.toLowerCase())) continue;
    if (last && part === header.metric && header.measure === "revenue" && measureOf(last) === "revenue") continue;
    const follows = above !== undefined && above === header.parent && onlyPrecedes(above);
    if (follows || (last && part.toLowerCase().includes(last))) parts.pop();
    parts.push(part);
    above = header;
  }
  if (parts.every((part) => measureOf(part) === "none")) {
    const total = measuredTotal(cell, financial);
    const implied = total ? (total.metric ?? total.label.replace(SAYS_TOTAL, "")) : financial.captionMetric;
    if (implied) parts.unshift(implied);
  }
  return parts.join(PATH_ARROW) || null;
}
