import { z } from "@hono/zod-openapi";
import { type ServerErrorCode, STATUSES } from "../errors.js";

export const Text = z.string().nullable();
export const Amount = z.number().nullable();
export const Warnings = z.array(z.string());
export const Day = z.iso.date();
export const Name = z.string().trim().min(1).max(300);

export const Span = z
  .tuple([z.int().min(0), z.int().min(0)])
  .openapi("Span", { description: "[start, end) in the filing's decoded text, in UTF-16 code units" });
export const Interval = z.tuple([z.number(), z.number()]).openapi("Interval");
export const Months = z.literal([3, 6, 9, 12]);
export const Period = z.object({ periodEnd: Day, months: Months.nullable().describe("Null for a balance") });
export const Fiscal = z.object({ year: z.int(), quarter: z.literal([1, 2, 3, 4]) }).nullable();
export const SegmentKind = z.enum(["business", "product", "geography"]);
export const FigureKind = z.enum([...SegmentKind.options, "reconciling", "total"]);
export const FilingId = z.string().regex(/^[0-9a-f]{64}$/, "give a filing's whole id, of 64 hexadecimal digits");

export const Failure = z
  .object({
    code: z.enum(Object.keys(STATUSES) as ServerErrorCode[]),
    message: z.string().describe("One line, with the cause and the remedy"),
  })
  .openapi("Failure");
export type Failure = z.infer<typeof Failure>;

export const CompanyName = z
  .object({ id: z.string(), name: Text, tickers: z.array(z.string()) })
  .openapi("CompanyName");
export type CompanyName = z.infer<typeof CompanyName>;

export const Company = z
  .object({ ...CompanyName.shape, cik: Text, sic: Text, followed: z.boolean(), filingCount: z.int() })
  .openapi("Company");
export type Company = z.infer<typeof Company>;

export const Cover = z
  .object({
    form: Text,
    company: Text,
    cik: Text,
    ticker: Text,
    sic: Text,
    accession: Text,
    period: Text,
    fiscalYearEnd: Text,
    fiscalYear: Amount,
    filed: Text,
    acceptedAt: Text,
    publicAt: Text,
    reportedItems: z.array(z.string()),
  })
  .openapi("Cover");
export type Cover = z.infer<typeof Cover>;

export const Filing = z
  .object({
    id: z.string(),
    cover: Cover,
    origin: z.string().describe("The file's name, or the accession number"),
    url: Text.describe("Its page on the SEC's site"),
    analyser: z.string(),
  })
  .openapi("Filing");
export type Filing = z.infer<typeof Filing>;

export const OwnedFiling = z.object({ ...Filing.shape, company: CompanyName }).openapi("OwnedFiling");
export type OwnedFiling = z.infer<typeof OwnedFiling>;

export const Engine = z
  .object({
    model: z.object({
      name: z.string(),
      revision: Text,
      fingerprint: z.string(),
      tokenizer: z.string(),
      trainedUntil: Text,
      dataHash: Text,
      seed: Amount,
    }),
    device: z.string(),
    precision: z.enum(["fp32", "int8"]),
  })
  .openapi("Engine");

// A query holds only text.

export const count = (least: number, most: number) => z.coerce.number<number | string>().int().min(least).max(most);
export const Flag = z.enum(["true", "false"]).transform((text) => text === "true");
export const MonthsInQuery = z.enum(["3", "6", "9", "12"]).transform((text) => Number(text) as z.infer<typeof Months>);

export const Selection = z.object({
  companies: z
    .union([Name, z.array(Name).max(500)])
    .transform((names) => [names].flat())
    .optional()
    .describe("Repeat it for each company. With none and no sector, all"),
  sector: z.string().max(4).optional().describe("A SIC code, or its first digits"),
  asOf: Day.optional(),
});
