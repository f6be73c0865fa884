import type { PlacedFactor } from "../../risk/changes/compare.js";
import type { RiskExplanation } from "../../risk/explain.js";
import type { RiskStatus } from "../../risk/outline/types.js";
import type { Pair } from "../risk/filings.js";
import { barsOf, margin, signed } from "./bars.js";
import { alignColumns, fileHeading, formatSpan, printable, shorten } from "./text.js";

export const TITLE_WIDTH = 80;
const EVIDENCE_WIDTH = 160;
/** Below this, a factor's worst sentence states nothing that has happened. */
const NOTABLE_SEVERITY = 0.5;

export const headingName = (title: string | null): string => shorten(title ?? "(no heading)");
export const noFactors = (status: RiskStatus): string => `No risk factors (${status}).\n`;
export const sourceOf = ({ span, baselineSpan }: PlacedFactor): string =>
  span ? formatSpan(span) : `baseline ${formatSpan(baselineSpan ?? [0, 0])}`;

export function pairHeading({ fields, baseline }: Pair): string {
  return `${fileHeading(fields.file, fields)}${baseline ? `against ${fileHeading(baseline.fields.file, baseline.fields)}` : ""}`;
}

function topFactors({ attributions }: RiskExplanation, format: (value: number) => string, count: number): string {
  const lines = attributions
    .flatMap(({ factors }) => factors)
    .flatMap((factor) => (factor.value ? { ...factor, value: factor.value } : []))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, count)
    .flatMap((factor) => {
      const { value, change, title } = factor;
      // A fall is explained by what is no longer said.
      const earlier = value < 0 ? factor.baselineReading : undefined;
      const { evidence = "", severity = 0 } = earlier ?? factor;
      const notes = [change, sourceOf(factor)].filter(Boolean).join(", ");
      const isTelling = severity >= NOTABLE_SEVERITY && evidence !== title;
      const quote = isTelling ? [`        ${earlier ? "was: " : ""}“${shorten(evidence, EVIDENCE_WIDTH)}”`] : [];
      return [`${format(value).padStart(6)}  ${shorten(title, TITLE_WIDTH)} (${notes})`, ...quote];
    });
  return lines.length > 0 ? `\nTop factors\n${lines.map(printable).join("\n")}\n` : "";
}

export function explanationText(result: RiskExplanation, isChange: boolean, top = 8): string {
  const { score, baselineScore, attributions, fidelity, runs } = result;
  const format = (value: number): string => (isChange ? signed(value, 2) : value.toFixed(2));
  const change = isChange ? `, from ${baselineScore.toFixed(2)} (${format(score - baselineScore)})` : "";
  const bars = barsOf(attributions.map(({ value }) => value));
  const rows = attributions.map(({ heading, value, interval, consistency }, index) => [
    headingName(heading),
    bars[index] as string,
    `${format(value)} ${margin(interval, 2)}`.trim(),
    ...(runs > 1 ? [consistency.toFixed(2)] : []),
  ]);
  const table = alignColumns([["Heading", "", "Value", ...(runs > 1 ? ["Rank drift"] : [])], ...rows], 2);
  const curves = [
    ["Headings removed", ...fidelity.plus.map((_, index) => String(index + 1))],
    ["Fi+, largest first", ...fidelity.plus.map((value) => value.toFixed(2))],
    ["Fi−, smallest first", ...fidelity.minus.map((value) => value.toFixed(2))],
  ];
  const faithful = fidelity.plus.length > 1 ? `\n${alignColumns(curves, 1)}` : "";
  return `Risk ${score.toFixed(2)} of 10${change}\n\n${table}${topFactors(result, format, top)}${faithful}`;
}

/** For results under the same unified headings. */
export function sideBySide(results: readonly [name: string, RiskExplanation][]): string {
  const rows = (results[0]?.[1].attributions ?? []).map(({ heading }, index) => [
    headingName(heading),
    ...results.map(([, { attributions }]) => attributions[index]?.value.toFixed(2) ?? ""),
  ]);
  const names = results.map(([name]) => shorten(name.trim(), 24));
  return alignColumns(
    [["Heading", ...names], ...rows, ["Score", ...results.map(([, { score }]) => score.toFixed(2))]],
    1,
  );
}
