import type { Document, Part } from "../../document/types.js";
import { isEarningsRelease } from "../../items/earnings.js";
import { type Line, linesOf } from "../../items/lines.js";
import { locateItems } from "../../items/read.js";
import { findHeading, sectionEnd } from "../../items/sections.js";
import { noOutline, outlineLines } from "./outline.js";
import { outlineRiskText, withinItem } from "./text.js";
import type { RiskOutline } from "./types.js";

const EARLY_TITLE =
  /^(?:(?:certain|additional|business)?riskfactors|(?:certain|additional|risk)?factors(?:that|which)(?:may|could)affect\w*)$/;
/** Fewer under such a heading are a notice about forecasts, or a section whose end was misjudged. */
const FEWEST_EARLY_FACTORS = 5;

const RISK_HEADING = /^(?:item\s*1\s*a\b|risk factors\W*$)/i;
const HEDGE = /\b(?:may|could|might|risks?|adverse(?:ly)?|harm(?:ed)?)\b/gi;
/** Per character. Risk factors have one such word in about 200, and other prose far fewer. */
const LEAST_HEDGING = 1 / 400;
const HEADING_REACH = 5;

function readsAsRisks(lines: readonly Line[]): boolean {
  if (lines.slice(0, HEADING_REACH).some(({ text }) => RISK_HEADING.test(text))) return true;
  const text = lines.map((line) => line.text).join(" ");
  return (text.match(HEDGE)?.length ?? 0) >= Math.max(3, text.length * LEAST_HEDGING);
}

/** A file with no form and no other Item, which may be a saved Item 1A. */
function outlineLoose(source: string, { blocks, format }: Part, hasHeading: boolean): RiskOutline {
  const lines = linesOf(blocks);
  if (!hasHeading && (isEarningsRelease(blocks) || !readsAsRisks(lines)))
    return noOutline("not-located", "the file has no Item 1A, and does not read as risk factors");
  return format === "text" ? outlineRiskText(source) : outlineLines(source, [withinItem(lines)]);
}

/** Before December 2005 there was no Item 1A, and some filers listed their risks inside another Item. */
function outlineEarlySection(source: string, lines: readonly Line[]): RiskOutline | null {
  const at = findHeading(lines, [0, lines.length], (title) => EARLY_TITLE.test(title));
  if (at < 0) return null;
  const outline = outlineLines(source, [lines.slice(at + 1, sectionEnd(lines, at, [0, lines.length]))]);
  if (outline.warnings.length > 0 || outline.headings.flatMap(({ factors }) => factors).length < FEWEST_EARLY_FACTORS)
    return null;
  return { ...outline, warnings: [`the filing has no Item 1A, so its section "${lines[at]?.text}" was outlined`] };
}

/** The headings and risk factors of a 10-K's or 10-Q's Item 1A, or of a file that holds only that Item. */
export function readRiskOutline(document: Document): RiskOutline {
  const { source, cover, parts } = document;
  const located = locateItems(document);
  const risks = located.find(({ item }) => item.id === "1A");
  const [main] = parts;
  const isLoose = cover.form === null && parts.length === 1 && located.every(({ item }) => /^1[AB]$/.test(item.id));
  if (main && isLoose && (!risks || main.format === "text")) return outlineLoose(source, main, risks !== undefined);

  if (risks?.item.pointerOnly)
    return noOutline("by-reference", "Item 1A only points elsewhere, and its text is not there to outline");
  if (risks) return outlineLines(source, risks.content.stretches);
  for (const lines of cover.form?.startsWith("10") ? located.flatMap(({ content }) => content.stretches) : []) {
    const outline = outlineEarlySection(source, lines);
    if (outline) return outline;
  }
  return noOutline("not-located", "no Item 1A was found");
}
