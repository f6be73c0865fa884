import { z } from "@hono/zod-openapi";
import {
  Amount,
  Company,
  CompanyName,
  Day,
  FigureKind,
  Filing,
  FilingId,
  Fiscal,
  Months,
  Name,
  Period,
  SegmentKind,
  Span,
  Text,
  Warnings,
} from "./common.js";

const Citation = z.object({ filing: FilingId, span: Span });
export const Revision = z.int().min(0).describe("The revision of the series that you were looking at");

export const Printed = z
  .object({
    ...Citation.shape,
    segment: z.string(),
    metric: Text,
    value: z.number(),
    printed: z.number(),
    confidence: z.number(),
    evidence: z.enum(["xbrl", "classifier"]),
  })
  .openapi("Printed", { description: "A figure as one filing prints it" });
export type Printed = z.infer<typeof Printed>;

export const Cell = z
  .object({
    ...Period.shape,
    fiscal: Fiscal,
    value: z.number(),
    derived: z.boolean(),
    preliminary: z.boolean(),
    recast: z.boolean(),
    corrected: z.boolean(),
    superseded: z.boolean(),
    doubtful: z.boolean(),
    growth: Amount,
    margin: Amount,
    share: Amount.describe("For revenue: its share of the sum of the segments of its kind"),
    sources: z.array(Printed).describe("The figure or, if it is derived, the year and what was taken from it"),
    versions: z.array(Printed).describe("Every filing's, oldest first"),
    scaleConflicts: z.array(Printed),
    picked: Citation.nullable().describe("The cell that a user picked its value from"),
    corrections: z.array(z.int()).describe("Their ids, with those that were undone"),
  })
  .openapi("Cell");
export type Cell = z.infer<typeof Cell>;

const Part = z.object({ segment: z.string(), value: z.number() });

export const Reconciliation = z
  .object({
    ...Period.shape,
    metric: Text,
    currency: Text,
    kind: SegmentKind,
    parts: z.array(Part),
    subtotals: z.array(z.string()),
    reconciling: z.array(Part),
    total: Amount,
    gap: Amount,
    reconciles: z.boolean(),
  })
  .openapi("Reconciliation");
export type Reconciliation = z.infer<typeof Reconciliation>;

export const Block = z
  .object({
    metric: Text,
    currency: Text,
    measure: z.enum(["revenue", "profit", "other"]),
    rows: z.array(
      z.object({
        segment: z.string(),
        kind: FigureKind,
        printedSegments: z.array(z.string()),
        cells: z.array(Cell.nullable()),
      }),
    ),
    gaps: z.array(z.object({ kind: SegmentKind, sums: z.array(Reconciliation.nullable()) })),
  })
  .openapi("Block", { description: "One metric. Each row has a place for each period" });
export type Block = z.infer<typeof Block>;

const ofSegment = { segments: z.array(z.string()), kind: FigureKind };
const ofFigure = { ...ofSegment, ...Period.shape, metrics: z.array(z.string()), currency: Text };

export const LoggedCorrection = z
  .object({
    id: z.int(),
    madeAt: z.string(),
    undoneAt: Text,
    madeIn: z.int(),
    undoneIn: z.int().nullable(),
    source: Citation.nullable(),
    correction: z.discriminatedUnion("action", [
      z.object({ action: z.literal("correct"), ...ofFigure, from: z.number(), value: z.number() }),
      z.object({ action: z.literal("reject-figure"), ...ofFigure, from: z.number() }),
      z.object({ action: z.literal("add"), ...ofFigure, value: z.number() }),
      z.object({ action: z.literal("reject-series"), ...ofSegment, metrics: z.array(z.string()) }),
      z.object({ action: z.literal("rename"), ...ofSegment, name: z.string() }),
    ]),
  })
  .openapi("LoggedCorrection");
export type LoggedCorrection = z.infer<typeof LoggedCorrection>;

export const Sheet = z
  .object({
    company: Company,
    filings: z.array(Filing),
    months: Period.shape.months,
    lengths: z.array(Period.shape.months),
    periods: z.array(z.object({ ...Period.shape, fiscal: Fiscal })),
    blocks: z.array(Block),
    corrections: z.array(LoggedCorrection),
    revision: z.int().describe("Send it with an edit"),
    warnings: Warnings,
  })
  .openapi("Sheet");
export type Sheet = z.infer<typeof Sheet>;

const selector = {
  revision: Revision,
  asOf: Day.optional().describe("The day as of which you were looking at it"),
  segment: Name,
  kind: FigureKind.optional(),
  metric: Name.optional(),
  periodEnd: Day.optional(),
  months: Months.nullable().optional(),
};

export const Edit = z
  .discriminatedUnion("action", [
    z.strictObject({ action: z.literal("set"), ...selector, value: z.number(), source: Citation.optional() }),
    z.strictObject({ action: z.literal("reject"), ...selector }),
    z.strictObject({ action: z.literal("rename"), ...selector, name: Name }),
  ])
  .openapi("Edit");
export type Edit = z.infer<typeof Edit>;

const SegmentSnapshot = z
  .object({
    segment: z.string(),
    revenue: z.number(),
    share: Amount,
    growth: Amount,
    margin: Amount,
    profitMetric: Text,
    sources: z.array(Printed),
  })
  .openapi("SegmentSnapshot");

export const Snapshot = z.object({
  periodEnd: Day,
  months: Months,
  currency: Text,
  kind: SegmentKind,
  segments: z.array(SegmentSnapshot),
  total: SegmentSnapshot.nullable(),
});
export type Snapshot = z.infer<typeof Snapshot>;

export const Comparison = z
  .object({
    companies: z.array(z.object({ company: CompanyName, snapshot: Snapshot.nullable() })),
    median: z.object({ growth: Amount, margin: Amount }),
  })
  .openapi("Comparison");
export type Comparison = z.infer<typeof Comparison>;
