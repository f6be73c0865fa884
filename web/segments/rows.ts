import type { Block, Cell, Citation, Kind, Reconciliation, Sheet } from "../api/types.js";
import { month } from "../ui/format.js";
import { KIND_NAMES } from "../ui/names.js";
import type { UrlState, UrlValues } from "../ui/url.js";
import { type Unit, unitOf } from "./units.js";

/** A line of the grid: a segment's figures, or how a kind of segment adds up. */
export interface Row {
  key: string;
  block: Block;
  unit: Unit;
  kind: Kind;
  /** Null for a line of gaps. */
  segment: string | null;
  label: string;
  /** Heads the first of each kind of segment, where a metric has several. */
  title?: string;
  printedSegments: string[];
  cells: (Cell | null)[];
  sums: (Reconciliation | null)[];
}

export interface Place {
  row: Row;
  /** A period's index, or `NAME`. */
  column: number;
}

export const NAME = -1;

export const metricName = ({ metric }: Block): string => metric ?? "Unnamed metric";
export const isSegment = ({ kind }: { kind: Kind }): boolean => kind !== "total" && kind !== "reconciling";

export function periodName({ fiscal, months, periodEnd }: Sheet["periods"][number]): string {
  if (!fiscal || months === null) return month(periodEnd);
  const year = `FY${String(fiscal.year).slice(2)}`;
  return months === 12 ? year : `${months === 3 ? `Q${fiscal.quarter}` : `${months}M`} ${year}`;
}

function titleAt({ rows }: Block, at: number): string | undefined {
  const kind = rows[at]?.kind ?? "total";
  const isMixed = new Set(rows.filter(isSegment).map((row) => row.kind)).size > 1;
  return isMixed && kind !== "total" && rows[at - 1]?.kind !== kind ? KIND_NAMES[kind] : undefined;
}

/** Each block's lines. */
export function rowsOf({ blocks }: Sheet): Row[][] {
  return blocks.map((block) => {
    const shared = { block, unit: unitOf(block), printedSegments: [], cells: [], sums: [] };
    const gapName = (kind: Kind): string =>
      block.gaps.length > 1 ? `Gap, ${KIND_NAMES[kind].toLowerCase()}` : "Gap to total";
    return [
      ...block.rows.map((row, at) => ({ ...shared, ...row, label: row.segment, title: titleAt(block, at) })),
      ...block.gaps.map((gap) => ({ ...shared, ...gap, segment: null, label: gapName(gap.kind) })),
    ].map((row) => ({ ...row, key: JSON.stringify([block.metric, block.currency, row.kind, row.segment]) }));
  });
}

const latestColumn = ({ cells, sums }: Row): number => [...cells, ...sums].findLastIndex(Boolean);

/** The place that an address names or, failing that, the first figure of the latest period. */
export function placeIn(rows: readonly Row[], { periods }: Sheet, url: UrlState): Place | null {
  const alike = rows.filter(
    ({ block: { metric, currency }, kind }) =>
      metric === (url.metric ?? null) && currency === (url.currency ?? currency) && kind === url.kind,
  );
  const named =
    alike.find(({ segment }) => segment === (url.segment ?? null)) ??
    alike.find(({ printedSegments }) => printedSegments.includes(url.segment ?? ""));
  const row = named ?? alike[0] ?? rows.find(({ cells }) => cells.at(-1)) ?? rows[0];
  if (!row) return null;
  if (url.period === "name") return { row, column: NAME };
  const column = periods.findIndex(({ periodEnd }) => periodEnd === url.period);
  return { row, column: column >= 0 ? column : latestColumn(row) };
}

export function addressOf({ row: { block, kind, segment }, column }: Place, { periods }: Sheet): UrlValues {
  const { metric, currency } = block;
  return { metric, currency, kind, segment, period: periods[column]?.periodEnd ?? "name", filing: null, span: null };
}

const citationOf = (cell: Cell | null | undefined): Citation | undefined => cell?.picked ?? cell?.sources[0];

/** Where a place is printed. For one that is not, where a neighbour is, which `isPlain` marks. */
export function sourceOf({ row, column }: Place): (Citation & { isPlain: boolean }) | undefined {
  const at = column === NAME ? latestColumn(row) : column;
  const own = citationOf(row.cells[column]);
  const neighbours = [row.cells[at], ...row.block.rows.map(({ cells }) => cells[at]), ...row.cells.toReversed()];
  const found = own ?? neighbours.map(citationOf).find(Boolean);
  return found && { filing: found.filing, span: found.span, isPlain: !own };
}
