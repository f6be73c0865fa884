import { groupBy } from "../../collections.js";
import type { Piece } from "./pieces.js";
import { hasFullStop, isBroadCategory, isCategory, isSignpost, isStatement, NUMBER } from "./wording.js";

export type HeadingRole = "heading" | "subheading";

/** In characters. */
const LONGEST_PLAIN = 70;
const LONGEST_HEADING = 200;
/** A heading's own introduction has at most this many paragraphs. */
const INTRODUCTION_PIECES = 4;

const FEWEST_UNWORDED = 3;

interface Label extends Piece {
  at: number;
  /** Only other labels stand between it and a title. */
  leads: boolean;
}

function mayBeHeading(piece: Piece, before: Piece | undefined): boolean {
  const { text, look, listed, runIn } = piece;
  if (runIn || before?.runIn || text.length > LONGEST_HEADING || isSignpost(text)) return false;
  if (listed && !NUMBER.test(text)) return look !== "" && isCategory(text);
  if (look !== "") return !isStatement(text) || !hasFullStop(text);
  if (isCategory(text)) return /^\P{Ll}/u.test(text);
  const isInList = before !== undefined && (before.listed ? false : before.text.endsWith(":"));
  return text.length <= LONGEST_PLAIN && /^\p{Lu}[^\d]*\p{L}$/u.test(text) && !isStatement(text) && !isInList;
}

function labelsOf(pieces: readonly Piece[], titles: readonly number[]): Label[] {
  const isTitle = new Set(titles);
  const labels: Label[] = [];
  let leads = false;
  for (let at = titles.at(-1) ?? -1; at >= 0; at--) {
    const piece = pieces[at] as Piece;
    if (isTitle.has(at)) leads = true;
    // Before the first title, a label above a list is part of a summary.
    else if (at < (titles[0] ?? 0) && !leads && pieces[at + 1]?.listed) leads = false;
    else if (mayBeHeading(piece, pieces[at - 1])) labels.push({ ...piece, at, leads });
    else leads = false;
  }
  return labels.reverse();
}

/** The labels that head factors. The others are sub-captions, or belong to the introduction. */
function headingsAmong(labels: readonly Label[], firstTitle: number): Label[] {
  const isNear = ({ at }: Label): boolean => at >= firstTitle - 1 - INTRODUCTION_PIECES;
  const looksInBody = new Set(labels.filter(({ at }) => at > firstTitle).map(({ look }) => look));
  const lastBefore = labels.findLast(({ at }) => at < firstTitle);
  // Above the first heading, a label of a kind that never returns is left over from a list of contents.
  const isLeftOver = (label: Label): boolean =>
    label.at < (lastBefore?.at ?? 0) && !looksInBody.has(label.look) && looksInBody.has(lastBefore?.look ?? "");
  const inReach = labels.filter((label) => (label.leads || isNear(label)) && !isLeftOver(label));
  const groups = groupBy(inReach, ({ look }) => look);
  const headsFactors = (group: readonly Label[]): boolean =>
    group.some(({ at, text, look }) => at < firstTitle && (isCategory(text) || (look !== "" && group.length > 1))) ||
    group.filter(({ leads }) => leads).length >= group.length / 2;
  const looks = new Set([...groups].filter(([, group]) => headsFactors(group)).map(([look]) => look));
  const headings = inReach.filter(({ look, leads, text }) => {
    if (leads) return isCategory(text) || looks.has(look);
    return looks.has(look) && (isCategory(text) || (look !== "" && !isStatement(text)));
  });
  // Plain text has stray short lines, so one that does not name risks needs others like it.
  const isStray = ({ look, text }: Label): boolean => look === "" && !isCategory(text);
  return headings.filter(isStray).length >= FEWEST_UNWORDED ? headings : headings.filter((label) => !isStray(label));
}

const levelOf = ({ look, centred, text }: Label): string => `${look} ${centred} ${isBroadCategory(text)}`;
const typeOf = ({ look, centred }: Label): string => `${look} ${centred}`;

/** The headings by position. Of two levels the upper is reported, unless it has only one heading. */
export function findHeadings(pieces: readonly Piece[], titles: readonly number[]): Map<number, HeadingRole> {
  const headings = headingsAmong(labelsOf(pieces, titles), titles[0] ?? 0);
  const isTitle = new Set(titles);
  // A heading with no factor before the next heading stands above that one.
  const isAbove = headings.map(({ at }, index) => {
    const next = headings[index + 1]?.at ?? at;
    return next > at && !pieces.slice(at, next).some((_, offset) => isTitle.has(at + offset));
  });
  const pairs = headings.flatMap((upper, index) =>
    isAbove[index] ? { upper, lower: headings[index + 1] as Label } : [],
  );
  // Where type does not tell the levels apart, wording may.
  const keyOf = pairs.some(({ upper, lower }) => typeOf(upper) !== typeOf(lower)) ? typeOf : levelOf;
  const lowerLevels = new Set(
    pairs.filter(({ upper, lower }) => keyOf(upper) !== keyOf(lower)).map(({ lower }) => keyOf(lower)),
  );
  const upper = new Set(headings.filter((label) => !lowerLevels.has(keyOf(label))));
  const isNested = lowerLevels.size > 0 && upper.size > 1;
  const isReported = (label: Label, index: number): boolean =>
    isNested ? upper.has(label) && !(isAbove[index] && upper.has(headings[index + 1] as Label)) : !isAbove[index];
  return new Map(headings.map((label, index) => [label.at, isReported(label, index) ? "heading" : "subheading"]));
}
