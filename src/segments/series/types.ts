import type { Cover, IsoDate } from "../../document/types.js";
import type { FiscalPeriod } from "../../tables/types.js";
import type { Figure, FigureKind, Period, SegmentKind } from "../types.js";

/** One filing's figures. */
export interface Report {
  id?: string;
  cover: Cover;
  figures: readonly Figure[];
  /** The whole company's, from `readConsolidated`. Without them, segments are reconciled to their table's total. */
  consolidated?: readonly Figure[];
}

export interface Source {
  /** The report's `id`. */
  filing: string | null;
  cover: Cover;
  figure: Figure;
}

export interface SeriesPoint extends Period {
  fiscal: FiscalPeriod | null;
  value: number;
  /** A fourth quarter that was worked out, not printed. */
  derived: boolean;
  /** From a release, with no periodic report for its period yet. */
  preliminary: boolean;
  /** A later filing changed what was first reported. */
  recast: boolean;
  /** A user set the value, or a value that it is derived from. */
  corrected: boolean;
  /** A later filing split this period into other segments, so it is not one of the current ones. */
  superseded: boolean;
  /** On the same period a year before, reported on the same basis. */
  growth: number | null;
  /** For a profit: its share of the segment's revenue. */
  margin: number | null;
  /** The figure that was chosen or, for a derived point, the year and what was taken from it. */
  sources: Source[];
  /** What each filing printed for it, oldest first. */
  versions: Source[];
  /** Those that differ from this one by a power of 1,000, which is an error of scale. */
  scaleConflicts: Source[];
}

export interface Series {
  /** The latest name, or the user's. */
  segment: string;
  kind: FigureKind;
  /** A usual name such as `Revenue`, or else the latest printed. Null where the tables do not say. */
  metric: string | null;
  currency: string | null;
  /** Every spelling that the filings print. */
  printedSegments: string[];
  printedMetrics: string[];
  /** Oldest first. */
  points: SeriesPoint[];
}

export interface Amount {
  segment: string;
  value: number;
}

/** How one split of a metric adds up in one period. */
export interface Reconciliation extends Period {
  metric: string | null;
  currency: string | null;
  kind: SegmentKind;
  parts: Amount[];
  /** Segments that are the sum of others, and so are not among the parts. */
  subtotals: string[];
  /** Corporate and eliminated amounts, signed as they are added. */
  reconciling: Amount[];
  /** Null where no filing prints one. */
  total: number | null;
  /** The total less the parts and the reconciling amounts. */
  gap: number | null;
  /** Whether rounding explains the gap. */
  reconciles: boolean;
}

export interface History {
  series: Series[];
  reconciliations: Reconciliation[];
  warnings: string[];
}

/** A series is named by what its filings print, so that a correction outlasts a new analysis or a rename. */
interface OfSegment {
  segments: string[];
  kind: FigureKind;
}

interface OfFigure extends OfSegment, Period {
  metrics: string[];
  currency: string | null;
}

export type Correction =
  /** Wherever a filing is read as `from`. */
  | ({ action: "correct"; from: number; value: number } & OfFigure)
  | ({ action: "reject-figure"; from: number } & OfFigure)
  | ({ action: "add"; value: number } & OfFigure)
  /** With no metrics, every one. */
  | ({ action: "reject-series"; metrics: string[] } & OfSegment)
  /** To the name of another segment, it joins the two. */
  | ({ action: "rename"; name: string } & OfSegment);

export interface HistoryOptions {
  /** Use only the filings that are known to have been public by the end of this day in New York. */
  asOf?: IsoDate;
  /** Applied in order. */
  corrections?: readonly Correction[];
}
