import type { Document, Part } from "../../document/types.js";
import { isEarningsRelease } from "../../items/earnings.js";
import { type Line, linesOf } from "../../items/lines.js";
import { locateItems } from "../../items/read.js";
import { outlineOtherSection } from "./other-section.js";
import { noOutline, outlineLines } from "./outline.js";
import { outlineRiskText, withinItem } from "./text.js";
import type { RiskOutline } from "./types.js";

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

/** The headings and risk factors of a 10-K's or 10-Q's Item 1A, or of a file that holds only that Item. */
export function readRiskOutline(document: Document): RiskOutline {
  const { source, cover, parts } = document;
  const located = locateItems(document);
  const risks = located.find(({ item }) => item.id === "1A");
  const [main] = parts;
  const isLoose = cover.form === null && parts.length === 1 && located.every(({ item }) => /^1[AB]$/.test(item.id));
  if (main && isLoose && (!risks || main.format === "text")) return outlineLoose(source, main, risks !== undefined);

  if (risks && !risks.item.pointerOnly) return outlineLines(source, risks.content.stretches);
  const isReport = risks !== undefined || cover.form?.startsWith("10") === true;
  const section = isReport
    ? outlineOtherSection(
        source,
        located.flatMap(({ content }) => content.stretches),
      )
    : null;
  if (section) return section;
  return risks
    ? noOutline("by-reference", "Item 1A only points to risk factors that were not found in this file")
    : noOutline("not-located", "no Item 1A was found");
}
