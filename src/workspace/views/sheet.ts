import type { IsoDate } from "../../document/types.js";
import { isProfit, isRevenue } from "../../segments/series/series.js";
import type { Reconciliation, Series, SeriesPoint, Source } from "../../segments/series/types.js";
import type { Figure, FigureKind, Period, SegmentKind } from "../../segments/types.js";
import type { FiscalPeriod } from "../../tables/types.js";
import type { Company } from "../companies/grouping.js";
import { type Citation, correctionLog, type LoggedCorrection, revisionOf } from "../corrections/log.js";
import { overlap } from "../corrections/overlap.js";
import type { Database } from "../database/schema.js";
import { type Block, gridOf } from "../export/grid.js";
import { historyOf, type StoredFiling } from "../history.js";

/** A figure as one filing prints it. */
export type Printed = Citation & Pick<Figure, "segment" | "metric" | "value" | "printed" | "confidence" | "evidence">;

export interface SheetCell extends Omit<SeriesPoint, "sources" | "versions" | "scaleConflicts"> {
  /** For revenue: its share of the sum of the segments of its kind. */
  share: number | null;
  /** The classifier is unsure that it is a segment's, or two filings give it different scales. */
  doubtful: boolean;
  sources: Printed[];
  versions: Printed[];
  scaleConflicts: Printed[];
  /** The cell that the user picked its value from. */
  picked: Citation | null;
  /** The ids of its corrections, with those that were undone. */
  corrections: number[];
}

export interface SheetBlock extends Pick<Block, "metric" | "currency"> {
  measure: "revenue" | "profit" | "other";
  rows: { segment: string; kind: FigureKind; printedSegments: string[]; cells: (SheetCell | null)[] }[];
  gaps: { kind: SegmentKind; sums: (Reconciliation | null)[] }[];
}

/** A company's series for periods of one length: segments down, and periods across. */
export interface Sheet {
  company: Company;
  filings: StoredFiling[];
  months: Period["months"];
  /** Those that the company has figures for. */
  lengths: Period["months"][];
  periods: (Period & { fiscal: FiscalPeriod | null })[];
  blocks: SheetBlock[];
  corrections: LoggedCorrection[];
  /** To send with an edit. */
  revision: number;
  warnings: string[];
}

export interface SheetOptions {
  /** Null for balances. Default: quarters or, if it has none, years. */
  months?: Period["months"];
  asOf?: IsoDate;
}

const LENGTHS = [3, 12, 6, 9, null] as const;
/** The classifier accepts a segment from 0.4. Below this, one is worth a look. */
const SURE = 0.7;

export function isDoubtful({ corrected, derived, versions, scaleConflicts }: SeriesPoint): boolean {
  if (corrected || derived || versions.length === 0) return false;
  return scaleConflicts.length > 0 || versions.every(({ figure }) => figure.confidence < SURE);
}

export function printedOf({ filing, figure }: Source): Printed {
  const { span, segment, metric, value, printed, confidence, evidence } = figure;
  return { filing: filing as string, span, segment, metric, value, printed, confidence, evidence };
}

function shareOf(series: Series, point: SeriesPoint, splits: readonly Reconciliation[]): number | null {
  const { parts = [] } =
    splits.find(
      ({ kind, periodEnd, months }) => kind === series.kind && periodEnd === point.periodEnd && months === point.months,
    ) ?? {};
  const whole = parts.reduce((sum, { value }) => sum + value, 0);
  return whole > 0 && parts.some(({ segment }) => segment === series.segment) ? point.value / whole : null;
}

function blockOf(block: Block, all: readonly Reconciliation[], log: readonly LoggedCorrection[]): SheetBlock {
  const { metric, currency, rows, gaps } = block;
  const { series: sample } = rows[0] as Block["rows"][number];
  const measure = isRevenue(sample) ? "revenue" : isProfit(sample) ? "profit" : "other";
  const splits = measure === "revenue" ? all.filter((sum) => sum.metric === metric && sum.currency === currency) : [];

  function cellOf(series: Series, point: SeriesPoint): SheetCell {
    const { printedSegments: segments, printedMetrics: metrics, kind } = series;
    const subject = { segments, metrics, kind, currency, periodEnd: point.periodEnd, months: point.months };
    const own = log.filter(({ correction }) => overlap(correction, subject));
    return {
      ...point,
      share: shareOf(series, point, splits),
      doubtful: kind !== "total" && isDoubtful(point),
      sources: point.sources.map(printedOf),
      versions: point.versions.map(printedOf),
      scaleConflicts: point.scaleConflicts.map(printedOf),
      picked: (point.corrected && own.findLast(({ undoneAt }) => undoneAt === null)?.source) || null,
      corrections: own.map(({ id }) => id),
    };
  }

  return {
    metric,
    currency,
    measure,
    rows: rows.map(({ series, points }) => ({
      segment: series.segment,
      kind: series.kind,
      printedSegments: series.printedSegments,
      cells: points.map((point) => (point ? cellOf(series, point) : null)),
    })),
    gaps: gaps.map(({ kind, sums }) => ({ kind, sums: sums.map((sum) => sum ?? null) })),
  };
}

export async function sheetOf(database: Database, company: Company, options: SheetOptions): Promise<Sheet> {
  // Read first, so that the revision never claims an edit that the figures lack.
  const log = await correctionLog(database, company);
  const history = await historyOf(database, company, options.asOf);
  const points = history.series.flatMap(({ kind, points }) => (kind === "total" ? [] : points));
  const lengths = LENGTHS.filter((length) => points.some((point) => point.months === length));
  const [usual = 3] = lengths;
  const { months = usual } = options;
  const { periods, blocks } = gridOf(history, months);
  const fiscalOf = ({ periodEnd }: Period): FiscalPeriod | null =>
    points.find((point) => point.fiscal && point.periodEnd === periodEnd && point.months === months)?.fiscal ?? null;
  return {
    company,
    filings: history.filings,
    months,
    lengths: lengths.toSorted((a, b) => (a ?? Infinity) - (b ?? Infinity)),
    periods: periods.map((period) => ({ ...period, fiscal: fiscalOf(period) })),
    blocks: blocks.map((block) => blockOf(block, history.reconciliations, log)),
    corrections: log,
    revision: revisionOf(log),
    warnings: history.warnings,
  };
}
