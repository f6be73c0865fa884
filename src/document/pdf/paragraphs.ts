import type { Align } from "../types.js";
import { extentOf, quantile } from "./geometry.js";
import { groupLines, type Line, tokensIn, WIDEST_JUSTIFIED_GAP } from "./lines.js";
import type { Extent, Token } from "./types.js";

/** A paragraph or a cell, before it has a place in the source. */
export interface Draft {
  tokens: Token[];
  indent: number;
  align: Align;
}

/** What the lines of one column are measured against. */
export interface Measure extends Extent {
  /** The distance from one line of a paragraph to the next, in ems. */
  pitch: number;
}

const USUAL_PITCH = 1.2;
const DOUBLE_SPACING = 2.5;
/** Lines this much further apart than usual have a gap between them. */
const GAP = 1.22;
const BULLET = /^[•●▪■◦○·‣➢]/;
const MARKER = /^(?:\W|\(?\w{1,4}[.)]|[\d.]{1,8})$/;
const LIST_NUMBER = /^(?:\(?\w{1,3}\)|\w\.|[\d.]{1,8})$/;
const SENTENCE_END = /[.:;?!]["”’)]?$/;

const opening = ({ phrases }: Line): string => phrases[0]?.text ?? "";
/** Whether it has no gap that justifying could not make, after its first `skipped` phrases. */
const isUnbroken = ({ phrases, size }: Line, skipped = 0): boolean =>
  phrases.every(({ left }, at) => at <= skipped || left - (phrases[at - 1]?.right ?? 0) < WIDEST_JUSTIFIED_GAP * size);
const isOnePhrase = (line: Line): boolean => isUnbroken(line, MARKER.test(opening(line)) ? 1 : 0);
export const pitchOf = (above: Line, below: Line): number =>
  (below.baseline - above.baseline) / Math.max(above.size, below.size);

export function measureOf(lines: readonly Line[]): Measure {
  const pitches = lines.flatMap((line, index) => {
    const above = lines[index - 1];
    const runsOn = above && isOnePhrase(above) && line.phrases.length === 1 && /^\p{Ll}/u.test(opening(line));
    return runsOn && pitchOf(above, line) < DOUBLE_SPACING ? pitchOf(above, line) : [];
  });
  return { ...extentOf(lines), pitch: Math.max(1.1, quantile(pitches, 0.5) ?? USUAL_PITCH) };
}

/** The slack grows as a line shortens, because ragged text stops short of the true right margin. */
function alignOf({ left, right }: Extent, measure: Measure): Align {
  const [before, after, width] = [left - measure.left, measure.right - right, measure.right - measure.left];
  if (before > width / 16 && Math.abs(before - after) < Math.max(width / 25, before / 4)) return "center";
  return before > width / 2 && after < width / 50 ? "right" : "left";
}

const isAll = (line: Line, style: "bold" | "italic"): boolean =>
  tokensIn(line).every((token) => token.style[style] || !/\p{L}/u.test(token.text));

/** Whether `line` goes on from `above` because that had no room for its first word. */
function wraps(above: Line, line: Line, measure: Measure): boolean {
  const pitch = pitchOf(above, line);
  if (Math.abs(above.size - line.size) > 0.12 * line.size || BULLET.test(opening(line))) return false;
  if (!isOnePhrase(above) || !isUnbroken(line) || (line.phrases.length > 1 && LIST_NUMBER.test(opening(line))))
    return false;
  const [first, last] = [tokensIn(line)[0] as Token, tokensIn(above).at(-1) as Token];
  const isUnfinished = !SENTENCE_END.test(last.text);
  if (isUnfinished && /^\p{Ll}/u.test(first.text) && pitch < Math.max(1.7, measure.pitch * GAP)) return true;
  if (pitch > measure.pitch * GAP) return false;
  if (isAll(above, "bold") !== isAll(line, "bold") && last.style.bold !== first.style.bold) return false;
  if (!isUnfinished && isAll(above, "italic") && !first.style.italic) return false;
  const isCentred = alignOf(above, measure) === "center" && alignOf(line, measure) === "center";
  const room = (measure.right - above.right) * (isCentred ? 2 : 1);
  const slack = isUnfinished ? (measure.right - measure.left) / 10 : line.size;
  const isIndented = !isUnfinished && above.phrases.length === 1 && line.left > above.left + line.size && !isCentred;
  return room < first.right - first.left + slack && !isIndented;
}

/** The tokens of several lines of one passage. A word that breaks at a hyphen keeps it, and gains no space. */
export function runOn(lines: readonly (readonly Token[])[]): Token[] {
  return lines.flatMap((tokens, index) => {
    const isBroken = /\p{L}-$/u.test(lines[index - 1]?.at(-1)?.text ?? "");
    return tokens.map((token, at) => (at === 0 ? { ...token, spaced: !isBroken } : token));
  });
}

export function paragraphsOf(lines: readonly Line[], measure: Measure): Draft[] {
  const groups = groupLines(lines, (above, line) => wraps(above, line, measure));
  return groups.map((group) => {
    const align = alignOf(extentOf(group), measure);
    const indent = align === "left" ? Math.round((group[0] as Line).left - measure.left) : 0;
    return { tokens: runOn(group.map(tokensIn)), indent, align };
  });
}
