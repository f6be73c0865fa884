export const LIMITS = {
  /** After unzipping. A JavaScript string holds about 536 million characters. */
  bytes: 400_000_000,
  /** Paragraphs and table cells that hold text. A megabyte of 10-K has about 2,000 as inline XBRL, and 12,000 as plain text. */
  passages: 750_000,
  /** Old filings leave thousands of `<font>` and `<div>` tags unclosed. */
  elementDepth: 50_000,
  /** Real filings reach 26. */
  tableDepth: 100,
  /** A larger colspan or rowspan is a typing error, and counts as this, as colspan does in a browser. */
  cellSpan: 1_000,
  /** The sum of the colspans in one row. */
  tableColumns: 10_000,
  /** Of a PDF or a TIFF. */
  pages: 5_000,
  /** Of one image. A letter page at 600 dots an inch has 34 million. */
  pixels: 100_000_000,
  /** On one page of a PDF. A page of small print has 2,000. */
  pageWords: 20_000,
} as const;
