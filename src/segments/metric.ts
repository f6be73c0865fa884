import type { TableCell } from "../tables/types.js";
import type { FinancialTable, Header } from "./headers.js";
import { findMetric, isHeadlineMetric, isTotal } from "./lexicon.js";

export const PATH_ARROW = " → ";

/** Labels that only arrange a table. */
const ARRANGING =
  /^(?:(?:by )?(?:(?:reportable|operating|business) )*(?:segments?|geograph(?:y|ies|ic(?:al)? (?:area|region)s?)|regions?|products?|categor(?:y|ies))(?: (?:information|results|data))?|amounts?|actuals?|dollars|\(?unaudited\)?|(?:as )?reported)$/i;

/** What the row that a cell adds up to calls itself: "net sales" of "Total net sales". */
function metricOfTotal(cell: TableCell, { sums, headersOf }: FinancialTable): string | null {
  let total = sums.row.get(cell);
  for (let level = 0; total && level < 3; level++, total = sums.row.get(total)) {
    const header = headersOf.get(total)?.at(-1);
    if (header?.axis === "row" && header.measure !== "none")
      return header.metric ?? header.label.replace(/^total\s+/i, "");
  }
  return null;
}

/** What the rows below a cell's own call their total, where the sum was not found by arithmetic. */
function metricOfClosingRow(path: readonly Header[]): string | null {
  const own = path.at(-1);
  const closing = own?.axis === "row" ? own.siblings.at(-1) : undefined;
  return closing && /^total\s/i.test(closing.label) ? findMetric(closing.label.slice("total ".length)) : null;
}

function metricOfCaption({ table }: FinancialTable): string | null {
  for (const text of [table.title, table.leadIn, ...table.headings.toReversed()]) {
    const metric = text && findMetric(text);
    if (metric) return metric;
  }
  return null;
}

/** What a cell measures: its headers other than the `naming` ones or, where they do not say, its total or its caption. */
export function metricOf(cell: TableCell, naming: readonly Header[], financial: FinancialTable): string | null {
  const path = financial.headersOf.get(cell) ?? [];
  const labels: string[] = [];
  let measured = false;
  for (const header of path) {
    const names = naming.includes(header);
    const label = names ? header.metric : header.label;
    if (label === null || header.axis === "heading" || isTotal(label) || ARRANGING.test(label)) continue;
    // "Revenue → Total revenue" says one thing twice.
    if (
      isHeadlineMetric(label) &&
      findMetric(labels.at(-1) ?? "") &&
      label.toLowerCase().includes(labels.at(-1)?.toLowerCase() ?? "")
    )
      labels.pop();
    labels.push(label);
    measured ||= header.measure !== "none" && (!names || header.metric !== null);
  }
  const implied = measured
    ? null
    : (metricOfTotal(cell, financial) ?? metricOfClosingRow(path) ?? metricOfCaption(financial));
  return [...(implied ? [implied] : []), ...labels].join(PATH_ARROW) || null;
}
