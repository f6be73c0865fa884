import type { Span } from "../document/types.js";

export type FormPart = "I" | "II" | "III" | "IV";

/** `by-reference`: the Item's own place in the report only says where its content is. */
export type ItemStatus = "found" | "by-reference" | "not-located";

/** The words that send the reader elsewhere. */
export interface Pointer {
  text: string;
  spans: Span[];
  /** What they lead to, if it was found in the file. */
  target: Span[];
}

export interface Item {
  /** Such as `1A` or `2.02`. A 10-Q's two Parts reuse the same numbers. */
  id: string;
  /** Null in an 8-K. */
  part: FormPart | null;
  /** As printed or, where none is printed, as the form words it. */
  title: string;
  status: ItemStatus;
  /** The body, without its heading, page numbers or running headers. */
  text: string;
  /** Where `text` comes from. */
  spans: Span[];
  /** True when `text` only points to content in another Item or file, or to content not found. Do not analyse such text. */
  pointerOnly: boolean;
  /** Set for an Item that is `by-reference`. */
  pointer: Pointer | null;
  /** Null where the Item has no heading of its own in the body. */
  headingSpan: Span | null;
  /** The other Items under the same heading, as in "Items 1 and 2". */
  combinedWith: string[];
}

export interface ItemsResult {
  /** As the file states it or, failing that, as its headings show. */
  form: string | null;
  /** True for an 8-K, or an exhibit saved alone, that reports results. */
  earnings: boolean;
  /** In the form's order. */
  items: Item[];
  warnings: string[];
}
