import type { Document } from "../../document/types.js";
import { readRiskOutline } from "../../risk/outline/read.js";
import type { RiskFactor, RiskHeading } from "../../risk/outline/types.js";
import type { Shown, Task } from "../job.js";
import { filingLine } from "./json.js";
import { noFactors } from "./risk.js";
import { alignColumns, fileHeading, formatNumber, formatSpan, shorten } from "./text.js";

const TITLE_WIDTH = 90;

const wordsIn = ({ title, text }: RiskFactor): number => `${title} ${text}`.match(/\S+/g)?.length ?? 0;

function rowsOf({ title, span, factors }: RiskHeading): string[][] {
  const words = factors.reduce((sum, factor) => sum + wordsIn(factor), 0);
  return [
    [shorten(title ?? "(no heading)", TITLE_WIDTH), formatNumber(words), span ? formatSpan(span) : ""],
    ...factors.map((factor) => [
      shorten(`  ${factor.title}`, TITLE_WIDTH),
      formatNumber(wordsIn(factor)),
      formatSpan(factor.span),
    ]),
  ];
}

export function show(document: Document, { file, format }: Task): Shown {
  const outline = readRiskOutline(document);
  const warnings = [...document.warnings, ...outline.warnings];
  if (format === "json") return { output: filingLine(file, document, { ...outline, warnings }), warnings };
  const listing =
    outline.status === "found"
      ? alignColumns([["Heading or risk factor", "Words", "Source"], ...outline.headings.flatMap(rowsOf)], 1)
      : noFactors(outline.status);
  return { output: [`${fileHeading(file, document.cover)}\n${listing}\n`], warnings };
}
