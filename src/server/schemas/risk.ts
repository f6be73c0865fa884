import { z } from "@hono/zod-openapi";
import { Amount, CompanyName, Engine, Filing, FilingId, Interval, Name, Span, Text, Warnings } from "./common.js";

export const Baseline = z.union([z.literal("previous"), FilingId]).describe("An earlier filing, or the 10-K before");

export const RiskChoice = z.object({
  baseline: Baseline.optional(),
  headings: z.enum(["general", "bank"]).optional().describe("Default: the filer's own"),
  forecaster: Name.optional().describe("Score with this forecaster. Default: the local scorer"),
});

const Change = z.enum(["unchanged", "reworded", "moved", "new", "dropped"]);
const placed = { title: z.string(), span: Span.nullable(), baselineSpan: Span.nullable() };
const Reading = z.object({ severity: z.number(), evidence: z.string() });

export const RiskOutline = z
  .object({
    status: z.enum(["found", "not-applicable", "by-reference", "not-located"]),
    headings: z.array(
      z.object({
        title: Text,
        span: Span.nullable(),
        introduction: z.string().optional(),
        factors: z.array(
          z.object({ title: z.string(), text: z.string(), span: Span, subheading: z.string().optional() }),
        ),
      }),
    ),
    warnings: Warnings,
  })
  .openapi("RiskOutline");
export type RiskOutline = z.infer<typeof RiskOutline>;

export const RiskExplanation = z
  .object({
    score: z.number(),
    baselineScore: z.number(),
    attributions: z.array(
      z.object({
        heading: Text,
        value: z.number(),
        interval: Interval,
        consistency: z.number(),
        factors: z.array(
          z.object({
            ...placed,
            change: Change.nullable(),
            value: Amount,
            interval: Interval.nullable(),
            ...Reading.partial().shape,
            baselineReading: Reading.optional(),
          }),
        ),
      }),
    ),
    fidelity: z.object({ plus: z.array(z.number()), minus: z.array(z.number()) }),
    exact: z.object({ headings: z.boolean(), factors: z.boolean().nullable() }),
    runs: z.int(),
    evaluations: z.int(),
    scorer: z.object({ kind: z.string(), engine: Engine.optional(), model: z.string().optional() }),
    warnings: Warnings,
  })
  .openapi("RiskExplanation");
export type RiskExplanation = z.infer<typeof RiskExplanation>;

export const FilingRisk = z
  .object({
    outline: RiskOutline,
    previous: Filing.nullable().describe("The company's 10-K before this one"),
    explanation: RiskExplanation.nullable().describe("Null until a risk job with the same choices has run"),
  })
  .openapi("FilingRisk");
export type FilingRisk = z.infer<typeof FilingRisk>;

export const RiskChange = z
  .object({
    ...placed,
    heading: Text,
    change: Change,
    movedFrom: Text,
    similarity: Amount,
    redline: z.array(z.object({ kind: z.enum(["same", "added", "removed"]), text: z.string() })),
  })
  .openapi("RiskChange");
export type RiskChange = z.infer<typeof RiskChange>;

export const RiskComparison = z
  .object({
    headings: z.array(z.string()),
    companies: z.array(
      z.object({
        company: CompanyName,
        filing: Filing.nullable().describe("Its latest 10-K"),
        status: z.enum(["scored", "unscored", "no-report", "no-factors"]),
        explanation: RiskExplanation.nullable(),
      }),
    ),
  })
  .openapi("RiskComparison");
export type RiskComparison = z.infer<typeof RiskComparison>;
