import type { Candidate, LabelledLine, Report } from "./candidates.js";
import { SHORT_ANSWER } from "./contents.js";
import { type ItemSpec, PART_ORDER } from "./forms.js";
import { isAtPageEdge, isText, type Line, type Range } from "./lines.js";
import { findHeading, findSignatures, findStatements, opensExhibitIndex, prominenceOf } from "./sections.js";
import { endsSentence } from "./text.js";

/** The heading of an 8-K's Section, or of a 10-Q's Part II without its number. */
const GROUP_HEADING = /^(?:section\s+\d\b|other information$)/i;
/** An issuer of asset-backed securities answers these between the form's own Items. */
const REGULATION_AB = /^(?:item 11[0-2]\d\b|substitute information provided)/i;
const SHORT_ANSWER_LENGTH = 20;
const LEAD_IN_LENGTH = 120;
/** The most lines, such as the company's name, that stand above a heading at the top of its page. */
const LINES_ABOVE_HEADING = 3;

/** After "None" and a page break comes whatever the filer chose to bind in there. */
function afterShortAnswer(lines: readonly Line[], from: number): number {
  const text = lines[from]?.text ?? "";
  return text.length < SHORT_ANSWER_LENGTH && SHORT_ANSWER.test(text) && isAtPageEdge(lines, from, 1) ? from + 1 : -1;
}

/** Where matter that is no part of an Item starts within it: signatures, an exhibit index or the F-pages. */
function backMatterStart(lines: readonly Line[], [from, to]: Range, spec: ItemSpec, isLast: boolean): number {
  const maySign = isLast || spec.topic === "exhibits" || spec.part === "III";
  const signatures = maySign ? findSignatures(lines, [from, to], isLast) : -1;
  const end = signatures < 0 ? to : signatures;
  if (spec.topic !== undefined) return end;
  const regulationAb = lines.slice(from, end).findIndex(({ text }) => REGULATION_AB.test(text));
  const starts = regulationAb < 0 ? [] : [from + regulationAb];
  if (isLast) starts.push(findHeading(lines, [from, end], opensExhibitIndex));
  if (spec.part !== null && spec.part !== "I") {
    // The auditors' report on controls belongs to the Item on controls.
    starts.push(findStatements(lines, [from + 1, end], !/controls/i.test(spec.title)), afterShortAnswer(lines, from));
  }
  return Math.min(end, ...starts.filter((at) => at >= 0));
}

function isLeadIn(line: Line): boolean {
  const { text, block } = line;
  if (block.kind === "grid" || text.length > LEAD_IN_LENGTH || SHORT_ANSWER.test(text)) return false;
  const isDisplayed = block.align === "center" || !Number.isInteger(prominenceOf(line));
  return isDisplayed && (!endsSentence(text) || /\b(?:inc|corp|co|ltd|l\.p)\.$/i.test(text));
}

/** Gives up the lines at an Item's end that introduce the next heading. */
function withoutLeadIn(lines: readonly Line[], [from, to]: Range): number {
  const page = lines[to]?.block.page;
  const last = lines[to - 1]?.text ?? "";
  if (to > from && last.length < LEAD_IN_LENGTH && GROUP_HEADING.test(last)) return to - 1;
  let top = to;
  while (top > from && lines[top - 1]?.block.page === page && to - top <= 2 * LINES_ABOVE_HEADING) top--;
  const above = lines.slice(top, to).filter(isText);
  const isAtTop = top > from && lines[top - 1]?.block.page !== page;
  return isAtTop && above.length <= LINES_ABOVE_HEADING && above.every(isLeadIn) ? top : to;
}

/** The line before which the Item under `heading` ends. */
export function endOf({ lines, labelled }: Report, heading: Candidate, next: Candidate | undefined): number {
  const [spec] = heading.specs;
  const from = heading.last + 1;
  const limit = Math.max(from, next?.at ?? lines.length);
  const followingPart = PART_ORDER[PART_ORDER.indexOf(spec.part) + 1];
  const endsItem = ({ at, label, part }: LabelledLine): boolean => {
    const block = lines[at]?.block;
    if (label || at < from || at >= limit || block?.furniture) return false;
    if (at === limit - 1) return true;
    return (
      part !== spec.part && (part === next?.specs[0].part || (part === followingPart && block?.kind === "paragraph"))
    );
  };
  const end = backMatterStart(lines, [from, labelled.find(endsItem)?.at ?? limit], spec, next === undefined);
  return withoutLeadIn(lines, [from, end]);
}
