/** `[start, end)` in `Document.source`, as JavaScript counts string positions. */
export type Span = [start: number, end: number];

/** `YYYY-MM-DD`. */
export type IsoDate = string;

export interface TextStyle {
  bold: boolean;
  italic: boolean;
  underline: boolean;
  /** Superscript, as footnote marks are. */
  raised: boolean;
  link: boolean;
  /** In points. */
  size: number;
  /** As the file writes it, in lower case. Empty where it states none. */
  color: string;
}

/** A stretch of a passage that has one style and comes from one place in the source. */
export interface Run {
  /** Where it begins in the passage's text. It lasts until the next run begins. */
  at: number;
  start: number;
  end: number;
  style: TextStyle;
}

export type Align = "left" | "center" | "right";

/** Visible text, trimmed, with each stretch of white space reduced to one space or one `\n`. */
export interface Passage {
  text: string;
  span: Span;
  runs: Run[];
  /** Of the first line, in points, from margins, padding and leading spaces. */
  indent: number;
  align: Align;
}

interface Placed {
  span: Span;
  /** How many page breaks come before it in its part. */
  page: number;
  /** A page number, or a running header or footer. */
  furniture: boolean;
}

export interface Paragraph extends Passage, Placed {
  kind: "paragraph";
}

export interface Cell extends Passage {
  /** The first grid column that it covers. In a fixed-width table, each character position is a column. */
  column: number;
  colspan: number;
  rowspan: number;
}

/** A table as printed. Empty cells are left out, so a spacer row is an empty array. */
export interface Grid extends Placed {
  kind: "grid";
  rows: Cell[][];
  /** Laid out with spaces, so that a heading's cell covers only its own letters. */
  fixedWidth: boolean;
  /** Its cells are placed as in fixed-width text, but each heading already covers the columns that it heads. */
  headingsSpan?: boolean;
}

export type Block = Paragraph | Grid;

/** The main document of a filing, or one exhibit. */
export interface Part {
  /** As the submission names it, such as `10-K` or `EX-99.1`. Null for a loose file. */
  type: string | null;
  filename: string | null;
  description: string | null;
  /** Parts that are `binary` (uuencoded) or `data` (XBRL schemas, viewer pages) have no blocks. */
  format: "html" | "text" | "pdf" | "image" | "binary" | "data";
  span: Span;
  blocks: Block[];
}

/** Who filed what, and when. Whatever the file does not state is null. */
export interface Cover {
  /** Such as `10-K`, `10-K/A` or `8-K`; an exhibit saved alone has its own type, such as `EX-99.1`. */
  form: string | null;
  company: string | null;
  /** Ten digits. */
  cik: string | null;
  /** The first that the XBRL cover or a release's opening gives. */
  ticker: string | null;
  /** The four digits of its industry, from the header. */
  sic: string | null;
  accession: string | null;
  /** The end of the period reported; for an 8-K, the date of the event. */
  period: IsoDate | null;
  /** `MM-DD`. For a 52/53-week year it can be a week off. */
  fiscalYearEnd: string | null;
  /** The fiscal year of `period`, as the filer's XBRL cover numbers it. */
  fiscalYear: number | null;
  filed: IsoDate | null;
  /** When EDGAR accepted the filing: an ISO instant in UTC. */
  acceptedAt: string | null;
  /** The later of `acceptedAt` and 6:00 am in New York on the filing date. */
  publicAt: string | null;
  /** The 8-K Items that the header lists: numbers in `.nc` files, titles in `.txt` files. */
  reportedItems: string[];
}

/** A number tagged in inline XBRL. */
export interface Fact {
  /** With its prefix, such as `us-gaap:Revenues`. */
  concept: string;
  /** Scaled, and signed as the concept defines it, which can differ from the printed sign. */
  value: number;
  /** The power of ten by which the printed number is multiplied. */
  scale: number;
  /** Measures without their prefixes, such as `USD`, `shares`, `pure` or `USD/shares`. */
  unit: string;
  /** The ISO 4217 code, if the unit is money or money per something. */
  currency: string | null;
  /** Null for an instant. */
  start: IsoDate | null;
  end: IsoDate;
  /** Axis to member, both without prefixes. */
  dimensions: Record<string, string>;
  span: Span;
}

/** On the page as it is shown, from 0 to 1000 each way, with the origin at the top left. */
export type Box = [left: number, top: number, right: number, bottom: number];

/** One page of a PDF or an image. */
export interface PageLayout {
  /** From 1. */
  number: number;
  /** In points for a PDF, and in pixels for an image. */
  width: number;
  height: number;
  ocr: boolean;
  span: Span;
  /** Six numbers for each word, in source order: its span, then its box. */
  words: Int32Array;
}

export interface Document {
  /** The decoded text of the file, or the text read from its pages. Every span points into it. */
  source: string;
  cover: Cover;
  /** The main document comes first. */
  parts: Part[];
  /** The visible numeric facts of every part, in source order. */
  facts: Fact[];
  warnings: string[];
  /** Only for a PDF or an image. */
  layout?: PageLayout[];
}
