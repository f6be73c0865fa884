import { sourceSpan } from "../document/passage.js";
import type { Span } from "../document/types.js";
import { type Candidate, keyOf, keysOf, type Report } from "./candidates.js";
import { type ItemSpec, PART_ORDER } from "./forms.js";
import { endOf } from "./item-end.js";
import { isText, type Line, passageOfLine, type Range, slicePassage } from "./lines.js";
import { findHeading, findSignatures } from "./sections.js";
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

/** A longer preface to a Part is a section of its own. */
const PREFACE_LINES = 3;
const ANSWERS_PART_III = /proxy|omitted|reference/i;
const STATEMENT_TITLE = /statements?of|balancesheet/;
const RESERVED = /reserved|omitted|applicable|none/i;
/** Items of a 10-K whose headings filers stack above one text. */
const ANSWERED_TOGETHER = /^(?:1 2|7 7A|1[0-3] 1[1-4])$/;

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
    } else if (preface && preface[1] - preface[0] <= PREFACE_LINES) {
      filled[index] = { ...body, stretches: [report.lines.slice(...preface)] };
    }
  }
  return filled;
}

/** Items with no heading, for which a Part's heading stands: the report's first Item, or all of a 10-K's Part III. */
function underPartHeadings(
  report: Report,
  headings: readonly Candidate[],
  missing: readonly ItemSpec[],
  contentsEnd: number,
): Body[] {
  const { lines } = report;
  const firstAt = headings[0]?.at;
  if (firstAt === undefined) return [];
  const bodyOf = (specs: ItemSpec[], range: Range | null): Body[] =>
    range && specs.length > 0
      ? [{ specs, title: null, headingSpan: null, stretches: [lines.slice(...range)], ranges: [range] }]
      : [];

  const opening = missing.filter(({ id, part }) => id === "1" && part === "I");
  const statements =
    opening[0]?.topic === "statements"
      ? findHeading(lines, [contentsEnd + 1, firstAt], (title) => STATEMENT_TITLE.test(title))
      : -1;
  const partOne = prefaceOf(report, "I", headings, contentsEnd) ?? (statements < 0 ? null : [statements, firstAt]);

  const governance = missing.filter(({ part, topic }) => part === "III" && topic === undefined);
  const partThree = prefaceOf(report, "III", headings, contentsEnd);
  const isAnswered = partThree && lines.slice(...partThree).some(({ text }) => ANSWERS_PART_III.test(text));
  return [...bodyOf(opening, partOne), ...bodyOf(governance, isAnswered ? partThree : null)];
}

/** The text under each heading, and that of `expected` Items which a Part's heading stands for. */
export function bodiesUnder(
  report: Report,
  headings: readonly Candidate[],
  expected: readonly ItemSpec[],
  contentsEnd: number,
): Body[] {
  const bodies = headings.map((heading, index) => bodyUnder(report, heading, headings[index + 1]));
  const taken = keysOf(headings, report.list);
  const missing = expected.filter((spec) => !taken.has(keyOf(spec, report.list)));
  return [...fillEmpty(report, bodies, headings), ...underPartHeadings(report, headings, missing, contentsEnd)];
}
