import { sourceSpan } from "../document/passage.js";
import type { Span } from "../document/types.js";
import { type Candidate, keyOf, type LabelledLine } from "./candidates.js";
import { SHORT_ANSWER } from "./contents.js";
import type { ItemList, ItemSpec } from "./forms.js";
import { isAtPageEdge, type Line, passageOfLine, type Range, slicePassage } from "./lines.js";
import { findHeading, findSignatures, findStatements, opensExhibitIndex } from "./sections.js";
import { endsSentence } from "./text.js";
import type { FormPart } from "./types.js";

/** The place in the main document that answers for one Item or several. */
export interface Body {
  specs: ItemSpec[];
  title: string | null;
  headingSpan: Span | null;
  stretches: Line[][];
  /** The lines that it takes up, heading included. */
  ranges: Range[];
}

export interface Report {
  source: string;
  lines: readonly Line[];
  labelled: readonly LabelledLine[];
  list: ItemList;
}

const PART_ORDER: readonly (FormPart | null)[] = ["I", "II", "III", "IV"];
const SECTION_OF_8K = /^section\s+\d\b/i;
/** An issuer of asset-backed securities answers these between the form's own Items. */
const REGULATION_AB = /^(?:item 11[0-2]\d\b|substitute information provided)/i;
const SHORT_ANSWER_LENGTH = 20;
const LEAD_IN_LENGTH = 120;
const RESERVED = /reserved|omitted|applicable|none/i;
/** The most lines, such as the company's name, that stand above a heading at the top of its page. */
const LINES_ABOVE_HEADING = 3;
/** Items of a 10-K whose headings filers stack above one text. */
const ANSWERED_TOGETHER = /^(?:1 2|7 7A|1[0-3] 1[1-4])$/;

const isText = (line: Line): boolean => !line.block.furniture && !line.noise;

/** Where matter that is no part of an Item starts within it: signatures, an exhibit index or the F-pages. */
function backMatterStart(lines: readonly Line[], range: Range, spec: ItemSpec, isLast: boolean): number {
  const [from] = range;
  const signatures =
    isLast || spec.topic === "exhibits" || spec.part === "III" ? findSignatures(lines, range, isLast) : -1;
  const end = signatures < 0 ? range[1] : signatures;
  if (spec.topic !== undefined) return end;
  const starts = [lines.slice(from, end).findIndex(({ text }) => REGULATION_AB.test(text))].map((at) =>
    at < 0 ? at : from + at,
  );
  if (isLast) starts.push(findHeading(lines, [from, end], opensExhibitIndex));
  if (spec.part !== null && spec.part !== "I") {
    starts.push(findStatements(lines, [from + 1, end], !/controls/i.test(spec.title)));
    // After "None" and a page break comes whatever the filer chose to bind in there.
    const first = lines[from];
    const isAnswered = first && first.text.length < SHORT_ANSWER_LENGTH && SHORT_ANSWER.test(first.text);
    if (isAnswered && isAtPageEdge(lines, from, 1)) starts.push(from + 1);
  }
  return Math.min(end, ...starts.filter((at) => at >= 0));
}

function isLeadIn({ text, block }: Line): boolean {
  if (block.kind === "grid" || text.length > LEAD_IN_LENGTH || /^[^A-Z\d(]/.test(text) || SHORT_ANSWER.test(text))
    return false;
  return !endsSentence(text) || /\b(?:inc|corp|co|ltd|l\.p)\.$/i.test(text);
}

/** Gives up the lines at an Item's end that introduce the next heading. */
function withoutLeadIn(lines: readonly Line[], [from, to]: Range): number {
  const page = lines[to]?.block.page;
  if (to > from && SECTION_OF_8K.test(lines[to - 1]?.text ?? "") && (lines[to - 1]?.text.length ?? 0) < LEAD_IN_LENGTH)
    return to - 1;
  let top = to;
  while (top > from && lines[top - 1]?.block.page === page && to - top <= 2 * LINES_ABOVE_HEADING) top--;
  const above = lines.slice(top, to).filter(isText);
  const isAtTop = top > from && lines[top - 1]?.block.page !== page;
  return isAtTop && above.length <= LINES_ABOVE_HEADING && above.every(isLeadIn) ? top : to;
}

function endOf({ lines, labelled }: Report, heading: Candidate, next: Candidate | undefined): number {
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

function bodyUnder(report: Report, heading: Candidate, next: Candidate | undefined): Body {
  const { source, lines } = report;
  const end = endOf(report, heading, next);
  const [first, last] = [lines[heading.at] as Line, lines[heading.last] as Line];
  const own = lines.slice(heading.last + 1, end);
  const headingSpan: Span = [first.span[0], last.span[1]];
  if (heading.bodyOffset !== null) {
    const whole = passageOfLine(last);
    const rest = slicePassage(source, whole, heading.bodyOffset, whole.text.length);
    own.unshift({ ...last, text: rest.text, span: rest.span, passages: [rest] });
    headingSpan[1] = sourceSpan(source, whole, 0, whole.text.slice(0, heading.bodyOffset).trimEnd().length)[1];
  }
  return {
    specs: heading.specs,
    title: heading.title || null,
    headingSpan,
    stretches: [own],
    ranges: [[heading.at, end]],
  };
}

const isEmpty = (body: Body): boolean => !body.stretches.some((lines) => lines.some(isText));

/** The text between a Part's heading and the next heading. */
function prefaceOf(report: Report, part: FormPart | null, headings: readonly Candidate[], after: number): Range | null {
  const { lines, labelled } = report;
  const firstOwn = headings.find(({ specs }) => PART_ORDER.indexOf(specs[0].part) >= PART_ORDER.indexOf(part));
  const limit = firstOwn?.at ?? lines.length;
  const floor = Math.max(after, headings.findLast(({ at }) => at < limit)?.at ?? -1);
  const partLines = labelled.filter(
    ({ at, label }) => !label && at > floor && at < limit && !lines[at]?.block.furniture,
  );
  const opening = partLines.find((line) => line.part === part);
  if (!opening) return null;
  const end = partLines.find((line) => line.at > opening.at && line.part !== part)?.at ?? limit;
  const signatures = findSignatures(lines, [opening.at, end], false);
  const range: Range = [opening.at + 1, signatures < 0 ? end : signatures];
  return lines.slice(...range).some(isText) ? range : null;
}

/** A heading with nothing under it shares the next one's text where the two go together, or else its Part's preface. */
function fillEmpty(report: Report, bodies: Body[], headings: readonly Candidate[]): Body[] {
  const filled = [...bodies];
  for (let index = filled.length - 1; index >= 0; index--) {
    const [body, next] = [filled[index] as Body, filled[index + 1]];
    if (!isEmpty(body) || RESERVED.test(body.title ?? "")) continue;
    const pair = `${body.specs[0]?.id} ${next?.specs[0]?.id}`;
    const goTogether =
      report.list.kind === "current"
        ? next?.specs[0]?.topic !== "exhibits"
        : report.list.kind === "annual" && ANSWERED_TOGETHER.test(pair);
    const preface =
      report.list.kind === "current" ? null : prefaceOf(report, body.specs[0]?.part ?? null, headings, -1);
    if (next && goTogether && !isEmpty(next)) {
      filled[index] = { ...body, stretches: next.stretches };
    } else if (preface && preface[1] - preface[0] <= LINES_ABOVE_HEADING) {
      filled[index] = { ...body, stretches: [report.lines.slice(...preface)] };
    }
  }
  return filled;
}

/** Items with no heading, for which a Part's heading stands: a 10-Q's statements, or all of a 10-K's Part III. */
function underPartHeadings(
  report: Report,
  headings: readonly Candidate[],
  missing: readonly ItemSpec[],
  contentsEnd: number,
): Body[] {
  const { lines, list } = report;
  const opening = missing.filter((spec) => spec.id === "1" && spec.part === "I");
  const governance = missing.filter((spec) => spec.part === "III" && spec.topic === undefined);
  return [opening, governance].flatMap((specs) => {
    const [spec] = specs;
    if (!spec || headings.length === 0) return [];
    let range = prefaceOf(report, spec.part, headings, contentsEnd);
    if (!range && spec.topic === "statements") {
      const firstAt = headings[0]?.at ?? 0;
      const start = findHeading(lines, [contentsEnd + 1, firstAt], (title) => /statements?of|balancesheet/.test(title));
      range = start < 0 ? null : [start, firstAt];
    }
    if (
      !range ||
      (list.kind === "annual" &&
        specs === governance &&
        !lines.slice(...range).some(({ text }) => /proxy|omitted|reference/i.test(text)))
    )
      return [];
    return { specs, title: null, headingSpan: null, stretches: [lines.slice(...range)], ranges: [range] };
  });
}

/** The text under each heading, and that of `expected` Items which a Part's heading stands for. */
export function bodiesUnder(
  report: Report,
  headings: readonly Candidate[],
  expected: readonly ItemSpec[],
  contentsEnd: number,
): Body[] {
  const bodies = headings.map((heading, index) => bodyUnder(report, heading, headings[index + 1]));
  const taken = new Set(headings.flatMap(({ specs }) => specs.map((spec) => keyOf(spec, report.list))));
  const missing = expected.filter((spec) => !taken.has(keyOf(spec, report.list)));
  return [...fillEmpty(report, bodies, headings), ...underPartHeadings(report, headings, missing, contentsEnd)];
}
