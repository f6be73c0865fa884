import type { Cell, Fact, IsoDate, Span } from "../document/types.js";

export type Unit = "money" | "per-share" | "shares" | "percent" | "other";

/** 12 to 17 weeks count as 3 months. */
export type Months = 3 | 6 | 9 | 12;

/** A period's place in the company's fiscal calendar. */
export interface FiscalPeriod {
  year: number;
  /** The quarter in which the period ends. */
  quarter: 1 | 2 | 3 | 4;
}

/** One number in a table's body. */
export interface TableCell {
  /** Signed as printed, and fully scaled. Null where the scale or the sign cannot be established. */
  value: number | null;
  /** Signed, before scaling. A dash is 0. */
  printed: number;
  /** What `printed` was multiplied by. */
  scale: number | null;
  /** The note or tag that the scale came from. */
  scaleSpan: Span | null;
  unit: Unit;
  /** ISO 4217. */
  currency: string | null;
  periodEnd: IsoDate | null;
  /** Null for a balance, or where the length is not known. */
  months: Months | null;
  fiscal: FiscalPeriod | null;
  /** Header paths from the outside in, as printed less footnote marks and trailing colons. */
  row: string[];
  column: string[];
  /** Cells of one printed row share a `rowIndex`, and cells of one column of numbers a `columnIndex`. */
  rowIndex: number;
  columnIndex: number;
  /** Covers the printed number. */
  span: Span;
  /** Signs such as `$`, `)` and `%` that belong to the number but stand in cells of their own. */
  fragments: Span[];
  /** The inline XBRL tag on the number, if it has one. It decides the scale, currency and period. */
  fact: Fact | null;
}

export interface Table {
  /** The table's own caption, or the heading right above it. */
  title: string | null;
  /** The headings that it stands under, farthest first, such as `["Note 12. Segments", "Americas"]`. */
  headings: string[];
  /** The last sentence before the table, such as "The following table shows net sales by region:". */
  leadIn: string | null;
  /** An index into `Document.parts`. */
  part: number;
  span: Span;
  /** Every row as printed, with its headings and words. Empty cells are left out. */
  grid: Cell[][];
  /** In reading order. */
  cells: TableCell[];
  /** Why a value, scale or period in this table is null, and how a scale that it does not declare was inferred. */
  warnings: string[];
}
