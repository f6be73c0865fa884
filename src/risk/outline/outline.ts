import type { Line } from "../../items/lines.js";
import { contentOf } from "../../items/text.js";
import { proseOf } from "../../prose/prose.js";
import { assemble } from "./assemble.js";
import { stretchesOf } from "./looks.js";
import { introductionLength, paragraphTitles, withOpeningTitles } from "./paragraph-titles.js";
import { piecesOf } from "./pieces.js";
import { withoutSummary } from "./summary.js";
import { findTitles } from "./titles.js";
import type { RiskOutline, RiskStatus } from "./types.js";
import { CITES_REPORT, NO_ANSWER, NO_CHANGE, PROMISES_MORE } from "./wording.js";

/** An Item that gives no risk factors says so in at most this many characters. */
const LONGEST_ANSWER = 2_500;
const CONTINUED = /^.{0,150}(?:\(cont(?:inued|['’]d|\.)?\)|[-–—,] ?continued)\.?$|^continue[sd] (?:on|from) \w+ page$/i;

export const UNTITLED = "no titles were recognised, so each paragraph is a factor with its first sentence as its title";

export function noOutline(status: Exclude<RiskStatus, "found">, warning: string): RiskOutline {
  return { status, headings: [], warnings: [warning] };
}

/** The outline of an Item that only says why it lists nothing, or null if it says more. */
function answerOf(text: string): RiskOutline | null {
  if (NO_ANSWER.test(text))
    return noOutline("not-applicable", "Item 1A is not applicable or not required, and lists no risks");
  if (PROMISES_MORE.test(text)) return null;
  if (NO_CHANGE.test(text))
    return noOutline("not-applicable", "Item 1A only says that the risk factors have not changed");
  return CITES_REPORT.test(text)
    ? noOutline("by-reference", "Item 1A only points to risk factors given elsewhere")
    : null;
}

/** The outline of an Item's lines, which point into `source`. */
export function outlineLines(source: string, stretches: readonly (readonly Line[])[]): RiskOutline {
  const lines = stretches.map((stretch) =>
    stretch.map((line) => (CONTINUED.test(line.text) ? { ...line, noise: true } : line)),
  );
  const prose = proseOf(source, contentOf(lines));
  const { text } = prose;
  const pieces = withoutSummary(piecesOf(text, stretchesOf(text, lines.flat())));

  const isShort = text.length <= LONGEST_ANSWER;
  const isAnswer = (words: string): boolean =>
    isShort && [NO_ANSWER, NO_CHANGE, CITES_REPORT].some((each) => each.test(words));
  const introduction = introductionLength(pieces, isAnswer);
  const answer = isShort && introduction === pieces.length ? answerOf(text) : null;
  if (answer) return answer;

  const titles = findTitles(pieces, introduction);
  if (titles)
    return { status: "found", headings: assemble(prose, withOpeningTitles(text, { pieces, titles })), warnings: [] };
  const headings = assemble(prose, paragraphTitles(text, pieces, introduction < pieces.length ? introduction : 0));
  return headings.length > 0
    ? { status: "found", headings, warnings: [UNTITLED] }
    : noOutline("not-located", "Item 1A has no text");
}
