import { groupBy } from "../../collections.js";
import type { Document } from "../../document/types.js";
import { type CsvColumns, csvHeaderOf, csvRows } from "../../rows/write-csv.js";
import { readSegments } from "../../segments/read.js";
import type { Figure, UnscaledFigure } from "../../segments/types.js";
import type { Shown, Task } from "../job.js";
import { filingLine } from "./json.js";
import { alignColumns, fileHeading, formatAmount, formatPeriod, formatSpan, printable, shorten } from "./text.js";

type AnyFigure = Figure | UnscaledFigure;

const CSV_COLUMNS: CsvColumns<{ file: string; document: Document; figure: AnyFigure }> = {
  file: ({ file }) => file,
  company: ({ document }) => document.cover.company,
  publicAt: ({ document }) => document.cover.publicAt,
  segment: ({ figure }) => figure.segment,
  kind: ({ figure }) => figure.kind,
  metric: ({ figure }) => figure.metric,
  value: ({ figure }) => figure.value,
  printed: ({ figure }) => figure.printed,
  currency: ({ figure }) => figure.currency,
  periodEnd: ({ figure }) => figure.periodEnd,
  months: ({ figure }) => figure.months,
  fiscalYear: ({ figure }) => figure.fiscal?.year,
  fiscalQuarter: ({ figure }) => figure.fiscal?.quarter,
  confidence: ({ figure }) => figure.confidence,
  evidence: ({ figure }) => figure.evidence,
  spanStart: ({ figure }) => figure.span[0],
  spanEnd: ({ figure }) => figure.span[1],
};

export const csvHeader: string = csvHeaderOf(CSV_COLUMNS);

/** One table's figures: segments down, under their metric, and periods across. */
function pivot(figures: readonly AnyFigure[]): string {
  const periods = [...new Set(figures.map(formatPeriod))];
  const rows = [["Metric", "Segment", "Kind", ...periods, "Source"]];
  for (const [metric, ofMetric] of groupBy(figures, (figure) => figure.metric ?? "(not stated)")) {
    let label = shorten(metric, 40);
    for (const [segment, ofSegment] of groupBy(ofMetric, (figure) => figure.segment)) {
      const byPeriod = groupBy(ofSegment, formatPeriod);
      // Two figures under one name and period each get a line.
      for (let line = 0; ; line++) {
        const shown = periods.map((period) => byPeriod.get(period)?.[line]);
        const first = shown.find(Boolean);
        if (!first) break;
        const amounts = shown.map((figure) => (figure ? formatAmount(figure) : ""));
        rows.push([label, shorten(segment, 45), first.kind, ...amounts, formatSpan(first.span)]);
        label = "";
      }
    }
  }
  return alignColumns(rows, 3);
}

/** Filings repeat their tables. One that adds no new number for a segment is shown once. */
function readable(figures: readonly AnyFigure[]): string {
  const seen = new Set<string>();
  const sections: string[] = [];
  for (const group of groupBy(figures, (figure) => `${figure.table?.span[0]} ${figure.currency}`).values()) {
    const keys = group.map(
      (figure) => `${figure.segment.toLowerCase()} ${formatPeriod(figure)} ${formatAmount(figure)}`,
    );
    if (keys.every((key) => seen.has(key))) continue;
    for (const key of keys) seen.add(key);
    const [{ table, currency }] = group;
    const title = table ? (table.title ?? "Untitled table") : "Tagged in the text";
    sections.push(`${printable(shorten(title, 100))}${currency ? ` (${currency})` : ""}\n${pivot(group)}`);
  }
  return sections.join("\n");
}

export function show(document: Document, { file, format }: Task): Shown {
  const result = readSegments(document);
  const warnings = [...document.warnings, ...result.warnings];
  if (format === "json") return { output: filingLine(file, document, { ...result, warnings }), warnings };

  const figures = [...result.figures, ...result.unscaled].sort((a, b) => a.span[0] - b.span[0]);
  if (format === "csv")
    return {
      output: csvRows(
        CSV_COLUMNS,
        figures.map((figure) => ({ file, document, figure })),
      ),
      warnings,
    };
  return {
    output: [`${fileHeading(file, document.cover)}\n${readable(figures) || "No segment figures.\n"}\n`],
    warnings,
  };
}
