import type { Line } from "../../items/lines.js";
import { findHeading, sectionEnd } from "../../items/sections.js";
import { outlineLines } from "./outline.js";
import type { RiskOutline } from "./types.js";
import { isCategory } from "./wording.js";

const SQUEEZED_TITLE =
  /^(?:(?:certain|additional|business)?riskfactors|(?:certain|additional|risk)?factors(?:that|which)(?:may|could)affect\w*)$/;
/** Fewer under such a heading are a notice about forecasts, or a section whose end was misjudged. */
const FEWEST_FACTORS = 5;

function outlineSection(source: string, lines: readonly Line[]): RiskOutline | null {
  const at = findHeading(lines, [0, lines.length], (title) => SQUEEZED_TITLE.test(title));
  if (at < 0) return null;
  let end = sectionEnd(lines, at, [0, lines.length]);
  // Its categories can be in the same type as its own heading.
  while (isCategory(lines[end]?.text ?? "")) end = sectionEnd(lines, at, [end + 1, lines.length]);
  const { headings, warnings } = outlineLines(source, [lines.slice(at + 1, end)]);
  if (warnings.length > 0 || headings.flatMap(({ factors }) => factors).length < FEWEST_FACTORS) return null;
  const warning = `the risk factors are not in an Item 1A, but in the section "${lines[at]?.text}" of another Item`;
  return { status: "found", headings, warnings: [warning] };
}

/** A clearly headed section of risk factors inside another Item, as was usual before Item 1A began in December 2005. */
export function outlineOtherSection(source: string, stretches: readonly (readonly Line[])[]): RiskOutline | null {
  for (const lines of stretches) {
    const outline = outlineSection(source, lines);
    if (outline) return outline;
  }
  return null;
}
