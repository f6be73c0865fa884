import { isPeriodLabel, stripScaleNote } from "../../tables/labels.js";
import type { Table, TableCell } from "../../tables/types.js";
import { headingName, segmentNamedIn } from "../lexicon/headings.js";
import { findMetric, isHeadlineMetric, type Measure, measureOf, splitLabel } from "../lexicon/metrics.js";
import { type Role, roleOf } from "../lexicon/roles.js";
import { nameKey } from "../lexicon/words.js";
import { addMeasures } from "./metric.js";
import { listHeadings } from "./one-table-each.js";
import { findSums, type Sums } from "./sums.js";
import { nameListedTerms } from "./terms-as-names.js";

/** Segments come as rows, as columns, or as one table each, named by a heading above it. */
export type Axis = "row" | "column" | "heading";

/** A label that might name a segment: the unit that SPot classifies. */
export interface Header {
  axis: Axis;
  label: string;
  /** The label less any metric: "Cloud" of "Cloud revenue". */
  name: string;
  /** The metric that was taken off. */
  metric: string | null;
  key: string;
  role: Role;
  /** What the label itself measures. */
  measure: Measure;
  /** For a name: what its amounts measure, each with its share of them. */
  measures: Map<Measure, number>;
  parent: Header | null;
  children: Header[];
  /** The headers with the same parent, itself included, in order. */
  siblings: Header[];
  /** The amounts that it stands over. */
  cells: TableCell[];
}

/** A table of amounts of money, seen as its headers. */
export interface FinancialTable {
  table: Table;
  cells: TableCell[];
  headers: Header[];
  /** Each cell's headers: headings, then the column's path, then the row's. */
  headersOf: Map<TableCell, Header[]>;
  sums: Record<"row" | "column", Sums>;
  /** The metric that its title, lead-in or headings name. */
  captionMetric: string | null;
}

const NEAREST_HEADINGS = 3;
/** Longer labels are sentences, and nothing in their tail bears on what they name. */
const LONGEST_LABEL = 200;
const SUM_OF_CHANGES = /^total \(?(?:increase|decrease|change)/i;

const FORECAST = /\b(?:guidance|outlook|forecast)\b/i;
const ACTUAL = /\b(?:results|actuals?|reported)\b/i;

/** A number with neither a currency nor a scale is most likely a count. */
function isAmount({ unit, currency, scale }: TableCell): boolean {
  return unit === "money" && (currency !== null || scale !== null);
}

function isForecast({ row, column }: TableCell, { title }: Table): boolean {
  const said = [title ?? "", ...row.slice(0, -1), ...column].findLast(
    (label) => FORECAST.test(label) || ACTUAL.test(label),
  );
  return said !== undefined && !ACTUAL.test(said);
}

function meaningfulLabels(path: readonly string[]): string[] {
  return path
    .map((label) => stripScaleNote(label.slice(0, LONGEST_LABEL)).trim())
    .filter((label) => /[a-z]/i.test(label) && !isPeriodLabel(label));
}

/** Builds the tree of one axis. Paths that differ only in their periods share their headers. */
class HeaderTree {
  private readonly roots: Header[] = [];
  private readonly byLabels = new Map<string, Header>();
  private readonly byPrintedPath = new Map<string, Header[]>();

  constructor(
    private readonly axis: Axis,
    private readonly all: Header[],
  ) {}

  along(path: readonly string[]): Header[] {
    const printed = path.join("\n");
    let headers = this.byPrintedPath.get(printed);
    if (headers) return headers;
    headers = [];
    let labels = "";
    for (const label of meaningfulLabels(path)) {
      labels += `\n${label}`;
      const header = this.byLabels.get(labels) ?? this.add(label, headers.at(-1) ?? null);
      this.byLabels.set(labels, header);
      headers.push(header);
    }
    this.byPrintedPath.set(printed, headers);
    return headers;
  }

  private add(label: string, parent: Header | null): Header {
    const { axis } = this;
    const { name, metric } = splitLabel(axis === "heading" ? headingName(label) : label);
    const siblings = parent?.children ?? this.roots;
    const measure = measureOf(label);
    const header: Header = {
      axis,
      label,
      name,
      metric,
      key: nameKey(name),
      role: isPeriodLabel(name) ? "caption" : roleOf(label, name),
      measure,
      measures: new Map(),
      parent,
      children: [],
      siblings,
      cells: [],
    };
    siblings.push(header);
    this.all.push(header);
    return header;
  }
}

/** Changes are not results, so tables of them are left out, as are columns of them, which have no period. */
function financialTable(table: Table): FinancialTable | null {
  const amounts = table.cells.filter((cell) => isAmount(cell) && !isForecast(cell, table));
  const dated = amounts.filter((cell) => cell.periodEnd !== null);
  const cells = dated.length > 0 ? dated : amounts;
  if (cells.length === 0 || SUM_OF_CHANGES.test(cells.at(-1)?.row.at(-1) ?? "")) return null;

  const headers: Header[] = [];
  // A title in the corner cell also heads the rows. It is a heading if it heads all of them, and a row label if not.
  const underTitle = cells.filter(({ row }) => row.length > 1 && row[0] === table.title).length;
  const titleIsRow = underTitle > 0 && (underTitle < cells.length || isHeadlineMetric(table.title ?? ""));
  const rowPath = ({ row }: TableCell): string[] => (underTitle > 0 && !titleIsRow ? row.slice(1) : row);
  const above = new Set([...table.headings, table.title, segmentNamedIn(table.leadIn ?? "")]);
  if (titleIsRow) above.delete(table.title);
  const headings = new HeaderTree("heading", headers).along(
    [...above].filter((text) => text !== null).slice(-NEAREST_HEADINGS),
  );
  const [columns, rows] = [new HeaderTree("column", headers), new HeaderTree("row", headers)];
  const headersOf = new Map<TableCell, Header[]>();
  for (const cell of cells) {
    const path = [...headings, ...columns.along(cell.column), ...rows.along(rowPath(cell))];
    for (const header of path) header.cells.push(cell);
    headersOf.set(cell, path);
  }
  const sums = { row: findSums(cells, "row"), column: findSums(cells, "column") };
  const caption = [table.title, table.leadIn, ...table.headings.slice(-2).reverse()];
  const named = caption.map((text) => findMetric(text ?? "")).find(Boolean) ?? null;
  // Figures that take their metric from a row must not differ from the rest by its letter case.
  const row = headers.find(({ axis, label }) => axis === "row" && label.toLowerCase() === named?.toLowerCase());
  const captionMetric = row?.label ?? named;
  return { table, cells, headers, headersOf, sums, captionMetric };
}

/** SPot's first filter: the tables that hold amounts of money. */
export function financialTables(tables: readonly Table[]): FinancialTable[] {
  const financial = tables.flatMap((table) => financialTable(table) ?? []);
  nameListedTerms(financial);
  financial.forEach(addMeasures);
  listHeadings(financial);
  return financial;
}
