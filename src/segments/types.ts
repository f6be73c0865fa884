import type { IsoDate, Span } from "../document/types.js";
import type { Months, TableCell } from "../tables/types.js";

export type SegmentKind = "business" | "product" | "geography";
export const SEGMENT_KINDS: readonly SegmentKind[] = ["business", "product", "geography"];

/** `reconciling` is corporate, unallocated or eliminated. `total` is the sum over the segments. */
export type FigureKind = SegmentKind | "reconciling" | "total";

export interface Period {
  periodEnd: IsoDate;
  /** Null for a balance. */
  months: Months | null;
}

export interface Figure extends Pick<TableCell, "printed" | "currency" | "periodEnd" | "months" | "fiscal"> {
  /** As printed. A figure that several segments qualify joins their names: `Pumps → Europe`. */
  segment: string;
  /** The kind of the last name in `segment`. */
  kind: FigureKind;
  /** As printed. Null if the table does not say what it measures. */
  metric: string | null;
  /** Signed as printed, and fully scaled. */
  value: number;
  /** Covers the printed number. */
  span: Span;
  /** The classifier's probability that `segment` is a segment, or 1 if the filer's tags say so. */
  confidence: number;
  evidence: "xbrl" | "classifier";
  /** The table that prints it. Null for a tagged number in a sentence. */
  table: { title: string | null; span: Span } | null;
}

/** A figure whose scale or sign the filing does not establish. */
export type UnscaledFigure = Omit<Figure, "value"> & { value: null };

export interface SegmentsResult {
  /** In source order. A figure that is printed twice is listed twice. */
  figures: Figure[];
  unscaled: UnscaledFigure[];
  /** The keys of the names for which being `known` would change the result, or has. */
  doubtful: string[];
  warnings: string[];
}
