import { z } from "@hono/zod-openapi";
import { Amount, Fiscal, Months, OwnedFiling, Span, Text, Warnings } from "./common.js";

export const Place = z
  .object({
    page: z.int(),
    box: z.tuple([z.number(), z.number(), z.number(), z.number()]).describe("Left, top, right, bottom, from 0 to 1000"),
  })
  .openapi("Place");

export const FilingContents = z
  .object({
    ...OwnedFiling.shape,
    parts: z.array(
      z.object({
        type: Text,
        filename: Text,
        description: Text,
        format: z.enum(["html", "text", "pdf", "image", "binary", "data"]),
        span: Span,
      }),
    ),
    items: z.array(
      z.object({
        id: z.string(),
        part: Text,
        title: z.string(),
        status: z.enum(["found", "by-reference", "not-located"]),
        spans: z.array(Span),
        headingSpan: Span.nullable(),
      }),
    ),
    pages: z
      .array(z.object({ number: z.int(), width: z.number(), height: z.number(), ocr: z.boolean(), span: Span }))
      .describe("Empty unless it is a PDF or an image"),
    warnings: Warnings,
  })
  .openapi("FilingContents");
export type FilingContents = z.infer<typeof FilingContents>;

export const TableCell = z
  .object({
    value: Amount.describe("Signed and fully scaled. Null if the table does not establish that"),
    printed: z.number(),
    scale: Amount,
    unit: z.enum(["money", "per-share", "shares", "percent", "other"]),
    currency: Text,
    periodEnd: Text,
    months: Months.nullable(),
    fiscal: Fiscal,
    table: Text,
    row: z.array(z.string()),
    column: z.array(z.string()),
    span: Span,
    places: z.array(Place),
  })
  .openapi("TableCell");
export type TableCell = z.infer<typeof TableCell>;
