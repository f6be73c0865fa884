import { groupBy } from "../../collections.js";
import type { Table, TableCell } from "../../tables/types.js";
import type { Figure } from "../types.js";
import { metricWords, REVENUE, usualName } from "./metric-names.js";

const BOTTOM_LINE = /\bnet (?:\(loss\) |\(?loss\)?\/)?(?:income|earnings|loss)\b/i;
const NOT_AS_REPORTED =
  /pro[ -]?forma|as (?:if|though) |previously reported|parent company|guarantor|equity method|discontinued|summarized/i;

const periodOf = ({ periodEnd, months }: TableCell): string => `${periodEnd} ${months}`;

/** A bare "Total" takes the name of the group that it ends. */
const labelOf = ({ row }: TableCell): string => row.findLast((label) => metricWords(label) !== "") ?? "";

function statementFigures({ title, leadIn, headings, span, cells }: Table): Figure[] {
  const amounts = cells.filter(({ unit, value, months }) => unit === "money" && value !== null && months !== null);
  if (
    NOT_AS_REPORTED.test(`${title} ${leadIn} ${headings.at(-1)} ${cells[0]?.row} ${cells[0]?.column}`) ||
    !amounts.some(({ row }) => BOTTOM_LINE.test(row.at(-1) ?? ""))
  )
    return [];
  // With two amounts for one period, the columns are segments or adjustments.
  const single = [...groupBy(amounts, (cell) => `${cell.rowIndex} ${periodOf(cell)}`).values()].flatMap((same) =>
    same.length === 1 && Object.keys(same[0].fact?.dimensions ?? {}).length === 0 ? same : [],
  );
  const named = single.filter(
    (cell) => usualName(metricWords(labelOf(cell))) !== null && !NOT_AS_REPORTED.test(cell.fact?.concept ?? ""),
  );
  if (!named.some((cell) => usualName(metricWords(labelOf(cell))) === REVENUE)) return [];
  return named.map((cell) => {
    const { value, printed, currency, periodEnd, months, fiscal, fact } = cell;
    const evidence = fact ? "xbrl" : "classifier";
    const amount = { value: value as number, printed, currency, periodEnd, months, fiscal, span: cell.span };
    return {
      segment: "Total",
      kind: "total",
      metric: labelOf(cell),
      ...amount,
      confidence: 1,
      evidence,
      table: { title, span },
    };
  });
}

/** The whole company's revenue and profits. Each period's come from one income statement: tagged, or the fullest. */
export function readConsolidated(tables: readonly Table[]): Figure[] {
  const byPeriod = groupBy(tables.flatMap(statementFigures), ({ periodEnd, months }) => `${periodEnd} ${months}`);
  return [...byPeriod.values()].flatMap((figures) => {
    const statements = [...groupBy(figures, ({ table }) => table?.span[0]).values()].map((rows) => ({
      rows,
      isTagged: Number(rows.some(({ evidence }) => evidence === "xbrl")),
      revenue: Math.max(
        ...rows.map(({ metric, value }) => (usualName(metricWords(metric ?? "")) === REVENUE ? value : 0)),
      ),
    }));
    statements.sort((a, b) => b.isTagged - a.isTagged || b.rows.length - a.rows.length || b.revenue - a.revenue);
    return statements[0]?.rows ?? [];
  });
}
