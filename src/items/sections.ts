import { styleShare } from "../document/passage.js";
import { SHORT_ANSWER } from "./contents.js";
import { squeeze } from "./forms.js";
import { isAtPageEdge, type Line, type Range } from "./lines.js";

const HEADING_LENGTH = 140;
/** How many lines after a heading its first paragraph is sought. */
const PROSE_REACH = 8;
/** What each adds to a heading's level, where half a point of size adds 1. */
const [BOLD, CAPITALS, UPRIGHT] = [0.5, 0.25, 0.125];

const SIGNATURES = /^signatures?(?:page)?$/;
const SIGNING =
  /^(?:pursuant to|in accordance with|under) (?:the requirements|section 13)[\s\S]{0,200}?\b(?:caused|signed)\b/i;
const EXHIBIT_INDEX = /^(?:exhibits?index|index(?:to|of)exhibits)/;
const STATEMENTS_INDEX = /^index(?:to|of)(?:the)?(?:consolidated|combined|audited){0,2}financial/;
const ASSURANCE =
  /^reports?of(?:the)?(?:independent|management(?:$|on|s))|^independent(?:auditors?|accountants?)report|^managements?(?:annual)?(?:report|responsibilit)/;
const STATEMENT =
  /^(?:consolidated|combined)?(?:statements?of(?!.*(?:analysis|review|data))|(?:balancesheets?|incomestatements?)(?!analysis|review|data|and|management))/;
/** The company's name can stand above a statement's title. */
const TITLE_DEPTH = 3;

/** A short line that stands alone and is not a sentence. */
export function isHeadingLike({ text, block, passages }: Line): boolean {
  if (text.length > HEADING_LENGTH || passages.length > 1 || !/^[A-Z]/.test(text) || SHORT_ANSWER.test(text))
    return false;
  if (block.kind === "grid" && block.rows.find((row) => row.length > 0) !== passages) return false;
  return !/[,;]$|\s\d{1,3}$|\.{3}/.test(text) && (!/[.:]$/.test(text) || prominenceOf({ passages }) % 1 > 0);
}

/** Larger for a heading of a higher level: by size, then weight, then capitals. The fraction is 0 for plain text. */
export function prominenceOf({ passages: [passage] }: Pick<Line, "passages">): number {
  if (!passage) return 0;
  const size = Math.round((passage.runs.at(-1)?.style.size ?? 0) * 2);
  const bold = styleShare(passage, "bold") > 0.5 ? BOLD : 0;
  const capitals = /[a-z]{2}/.test(passage.text.replace(/\(.*/s, "")) ? 0 : CAPITALS;
  const upright = bold + capitals > 0 && styleShare(passage, "italic") < 0.5 ? UPRIGHT : 0;
  return size + bold + capitals + upright;
}

type TitleTest = (title: string, at: number) => boolean;

/** The first heading or running header in a range whose squeezed text passes `test`, or -1. */
export function findTitle(lines: readonly Line[], [from, to]: Range, test: TitleTest): number {
  for (let at = from; at < to; at++) {
    const line = lines[at] as Line;
    if (isHeadingLike(line) && test(squeeze(line.text), at)) return at;
  }
  return -1;
}

/** As `findTitle`, but never a running header. */
export function findHeading(lines: readonly Line[], range: Range, test: TitleTest): number {
  return findTitle(lines, range, (title, at) => !lines[at]?.block.furniture && test(title, at));
}

function proseSizeAfter(lines: readonly Line[], at: number): number {
  const prose = lines.slice(at + 1, at + PROSE_REACH).find(({ text }) => text.length > HEADING_LENGTH);
  return Math.floor(prose ? prominenceOf(prose) : 0);
}

/** Whether a heading is larger than its text. Only then can it be told for sure from its own subheadings. */
export function isLarge(lines: readonly Line[], at: number): boolean {
  const heading = lines[at];
  return heading !== undefined && Math.floor(prominenceOf(heading)) > proseSizeAfter(lines, at);
}

/** Where the section headed at `at` ends: at the next heading in a range that is of its level or higher. */
export function sectionEnd(lines: readonly Line[], at: number, [from, to]: Range): number {
  const heading = lines[at] as Line;
  const [level, title] = [prominenceOf(heading), squeeze(heading.text)];
  const proseSize = proseSizeAfter(lines, at);
  const isPeer = (next: number): boolean => {
    const line = lines[next] as Line;
    const other = prominenceOf(line);
    if (line.block.kind === "grid" && heading.block.kind !== "grid") return false;
    if (Number.isInteger(other) && other <= proseSize && !Number.isInteger(level)) return false;
    // Filers are careless with capitals, so large type that opens a page is enough.
    return (
      other >= level ||
      (Math.floor(other) > proseSize && level - other <= CAPITALS + UPRIGHT && isAtPageEdge(lines, next, -1))
    );
  };
  const end = findHeading(
    lines,
    [Math.max(from, at + 2), to],
    (other, next) => isPeer(next) && !other.startsWith(title),
  );
  return end < 0 ? to : end;
}

/** The first heading in a range that opens the financial statements, or -1. `withReports` counts auditors' and management's reports. */
export function findStatements(lines: readonly Line[], range: Range, withReports: boolean): number {
  // A discussion has subheadings such as "Balance Sheet", but only a statement opens a page.
  const opensPage = (at: number): boolean =>
    Array.from({ length: TITLE_DEPTH }, (_, above) => at - above).some((line) => isAtPageEdge(lines, line, -1));
  return findHeading(
    lines,
    range,
    (title, at) =>
      STATEMENTS_INDEX.test(title) ||
      (withReports && ASSURANCE.test(title)) ||
      (STATEMENT.test(title) &&
        opensPage(at) &&
        lines.slice(at + 1, at + 2 + TITLE_DEPTH).some(({ block }) => block.kind === "grid")),
  );
}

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
