import { z } from "@hono/zod-openapi";
import { CompanyName, FigureKind, OwnedFiling, Period, Span, Text } from "./common.js";

export const Status = z
  .object({
    version: z.string(),
    demo: z.boolean(),
    contact: Text.describe("What is sent to the SEC"),
    watching: z.object({
      state: z.enum(["off", "waiting", "watching"]).describe("It waits until a company is followed and a contact set"),
      checkedAt: Text,
      problems: z.array(z.string()),
    }),
    limits: z.object({
      uploadBytes: z.number(),
      bodyBytes: z.int(),
      jobs: z.int(),
      batch: z.int(),
      sentence: z.int(),
    }),
  })
  .openapi("Status");
export type Status = z.infer<typeof Status>;

export const Doubt = z
  .object({
    reason: z
      .enum(["segment", "scale", "gap"])
      .describe("It may not be a segment; filings differ by a power of 1,000; or revenue does not add up"),
    company: CompanyName,
    segment: Text,
    kind: FigureKind,
    metric: Text,
    currency: Text,
    ...Period.shape,
    value: z.number().describe("The latest figure, or gap"),
    count: z.int(),
  })
  .openapi("Doubt");
export type Doubt = z.infer<typeof Doubt>;

export const Review = z
  .object({ doubts: z.array(Doubt), pages: z.int().describe("Unfamiliar pages that nobody has reviewed") })
  .openapi("Review");
export type Review = z.infer<typeof Review>;

export const Hit = z
  .object({
    filing: OwnedFiling,
    item: Text,
    title: Text,
    span: Span,
    snippet: z.array(z.object({ text: z.string(), matches: z.boolean() })),
  })
  .openapi("Hit");
export type Hit = z.infer<typeof Hit>;

export const SearchResult = z
  .object({
    hits: z.array(Hit),
    hasMore: z.boolean(),
    unindexed: z.int().describe("Filings that were not searched, because they are still being indexed"),
  })
  .openapi("SearchResult");
export type SearchResult = z.infer<typeof SearchResult>;
