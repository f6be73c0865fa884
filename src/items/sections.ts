import { styleShare } from "../document/passage.js";
import { SHORT_ANSWER } from "./contents.js";
import { squeeze } from "./forms.js";
import type { Line, Range } from "./lines.js";

const HEADING_LENGTH = 140;
const SIGNATURES = /^signatures?(?:page)?$/;
const SIGNING =
  /^(?:pursuant to|in accordance with|under) (?:the requirements|section 13)[\s\S]{0,200}?\b(?:caused|signed)\b/i;
const EXHIBIT_INDEX = /^(?:exhibits?index|index(?:to|of)exhibits)/;
const STATEMENTS_START = new RegExp(
  [
    "^indexto(?:the)?(?:consolidated|combined|audited)*financial",
    "^reports?of(?:the)?(?:independent|management)|^independent(?:auditors?|accountants?)report",
    "^managements?(?:annual)?(?:report|responsibilit)",
    "^(?:consolidated|combined)(?:statements?of|balancesheets?|incomestatements?)",
    "^statements?ofconsolidated",
  ].join("|"),
);

/** A short line that stands alone and is not a sentence. */
export function isHeadingLike({ text, block, passages }: Line): boolean {
  if (text.length > HEADING_LENGTH || passages.length > 1 || !/^[A-Z]/.test(text) || SHORT_ANSWER.test(text))
    return false;
  if (block.kind === "grid" && block.rows.length > 3) return false;
  return !/[,;]$|\s\d{1,3}$|\.{3}/.test(text) && (!/[.:]$/.test(text) || prominenceOf({ passages }) % 1 > 0);
}

/** Larger for a heading of a higher level: by size, then weight, then capitals. The fraction is 0 for plain text. */
export function prominenceOf({ passages: [passage] }: Pick<Line, "passages">): number {
  if (!passage) return 0;
  const size = Math.round((passage.runs.at(-1)?.style.size ?? 0) * 2);
  const bold = styleShare(passage, "bold") > 0.5 ? 0.5 : 0;
  const capitals = /[a-z]{2}/.test(passage.text.replace(/\(.*/s, "")) ? 0 : 0.25;
  const upright = bold + capitals > 0 && styleShare(passage, "italic") < 0.5 ? 0.125 : 0;
  return size + bold + capitals + upright;
}

/** The first heading in a range whose squeezed text passes `test`, or -1. */
export function findHeading(lines: readonly Line[], [from, to]: Range, test: (title: string) => boolean): number {
  for (let at = from; at < to; at++) {
    const line = lines[at] as Line;
    if (!line.block.furniture && isHeadingLike(line) && test(squeeze(line.text))) return at;
  }
  return -1;
}

/** Where the section headed at `at` ends: at the next heading in `within` of its level or higher. */
export function sectionEnd(lines: readonly Line[], at: number, [from, to]: Range): number {
  const heading = lines[at] as Line;
  const [level, title] = [prominenceOf(heading), squeeze(heading.text)];
  for (let next = Math.max(from, at + 2); next < to; next++) {
    const line = lines[next] as Line;
    if (line.block.furniture || !isHeadingLike(line) || prominenceOf(line) < level) continue;
    if (!squeeze(line.text).startsWith(title)) return next;
  }
  return to;
}

export const opensStatements = (title: string): boolean => STATEMENTS_START.test(title);
export const opensExhibitIndex = (title: string): boolean => EXHIBIT_INDEX.test(title);

/** Where the signatures begin in a range, or -1. Unless `alone` is enough, the heading needs its formula after it. */
export function findSignatures(lines: readonly Line[], [from, to]: Range, alone: boolean): number {
  const formulaReach = 4;
  for (let at = from; at < to; at++) {
    const { text, block } = lines[at] as Line;
    if (!/^[SPIU]/i.test(text)) continue;
    if (SIGNING.test(text.slice(0, 300).replaceAll("\n", " "))) return at;
    if (!/^s ?i ?g/i.test(text)) continue;
    const [firstLine = "", ...rest] = text.slice(0, 300).split("\n");
    if (!SIGNATURES.test(squeeze(firstLine)) || /\d/.test(firstLine)) continue;
    const following = [
      rest.join(" "),
      ...lines.slice(at + 1, at + formulaReach).map((line) => line.text.slice(0, 300)),
    ];
    if (
      (alone && block.kind === "paragraph") ||
      following.some((line) => /^(?:pursuant to|in accordance with)/i.test(line))
    )
      return at;
  }
  return -1;
}
