import type { Span } from "../../document/types.js";

export interface RiskFactor {
  /** The caption that states the risk. */
  title: string;
  /** The body, without the title. Paragraphs are on lines of their own. */
  text: string;
  /** From the start of the title to the end of the body. */
  span: Span;
  /** A heading of a level that is not reported, if one stands directly above this factor. */
  subheading?: string;
}

export interface RiskHeading {
  /** Null for factors that the filer put under no category. */
  title: string | null;
  /** Of the title. */
  span: Span | null;
  /** Prose between the title and the first factor, if there is any. */
  introduction?: string;
  factors: RiskFactor[];
}

/** Only an outline that is `found` has headings. */
export type RiskStatus = "found" | "not-applicable" | "by-reference" | "not-located";

export interface RiskOutline {
  status: RiskStatus;
  headings: RiskHeading[];
  warnings: string[];
}
