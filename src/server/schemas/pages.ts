import { z } from "@hono/zod-openapi";
import { Text } from "./common.js";

export const Page = z
  .object({
    id: z.string(),
    file: z.string(),
    page: z.int().nullable(),
    row: Text,
    excerpt: z.string(),
    hasPicture: z.boolean(),
    model: z.string(),
    label: z.string().describe("The classifier's"),
    confidence: z.number(),
    novelty: z.number(),
    unfamiliar: z.boolean(),
    nearest: z.array(z.object({ id: z.string(), label: z.string(), similarity: z.number() })),
    corrected: Text.describe("The user's label. Null until it is reviewed"),
    sortedAt: z.string(),
  })
  .openapi("Page");
export type Page = z.infer<typeof Page>;

export const PageQueue = z
  .object({
    pages: z.array(Page),
    summary: z.object({
      pages: z.int(),
      waiting: z.int(),
      reviewed: z.int(),
      labels: z.array(z.object({ label: z.string(), pages: z.int() })),
    }),
  })
  .openapi("PageQueue");
export type PageQueue = z.infer<typeof PageQueue>;
