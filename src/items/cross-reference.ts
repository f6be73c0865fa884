import type { Body } from "./bodies.js";
import { type Candidate, keyOf, type Report } from "./candidates.js";
import { type ItemSpec, squeeze } from "./forms.js";
import { readPart } from "./label.js";
import type { Line, Range } from "./lines.js";
import { locatePages, mergeRanges, type PageMap, type PageRange, readPageRanges } from "./page-ranges.js";
import { findSignatures, isHeadingLike, isLarge, prominenceOf, sectionEnd } from "./sections.js";

/** Pages that the index gives for an Item, under the Item's title or a subject of its own. */
interface Citation {
  subject: string;
  pages: PageRange;
}

interface Entry {
  candidate: Candidate;
  citations: Citation[];
  /** What the index says in place of pages, such as "None" or a footnote. */
  remark: Line | null;
}

const PAGE_LIST_CHARACTER = /[\d\s,;*–—-]/;
const FOOTNOTE_MARK = /(\([a-z\d]\)|\*{1,4})$/;
const REMARK = /\b(?:none|not applicable|n\/a|omitted)\W?$/i;
const MOST_ENTRY_LINES = 30;
const MOST_CITATIONS = 30;
const FOOTNOTE_REACH = 12;

/** Splits a row into its subject and the list of pages that ends it. */
function splitRow(text: string): [subject: string, pages: string] {
  const row = text
    .slice(0, 400)
    .replace(/,? ?\([a-z]\)$/, "")
    .replace(/(?<=\d,?) (?:and|through|to) (?=\d|[A-Z]-)/g, (word) => (word === " and " ? ", " : "-"));
  let start = row.length;
  while (
    start > 0 &&
    (PAGE_LIST_CHARACTER.test(row.charAt(start - 1)) ||
      /(?:^|[\s,–-])[A-Z]-?\d/.test(row.slice(Math.max(0, start - 2), start + 2)))
  )
    start--;
  return [row.slice(0, start).replace(/\bpages?$/i, ""), row.slice(start)];
}

function cellAsLine(row: Line): Line | null {
  const cell = row.passages.at(-1);
  return cell && row.passages.length > 1 ? { ...row, text: cell.text, span: cell.span, passages: [cell] } : null;
}

function remarkOf(lines: readonly Line[], row: Line, indexEnd: number): Line | null {
  if (REMARK.test(row.text.slice(-20))) return cellAsLine(row);
  const mark = FOOTNOTE_MARK.exec(row.text.slice(-6))?.[1];
  const isFootnote = ({ text }: Line): boolean =>
    mark !== undefined && text.startsWith(mark) && text[mark.length] !== "*";
  return lines.slice(indexEnd, indexEnd + FOOTNOTE_REACH).find(isFootnote) ?? null;
}

function readEntry(lines: readonly Line[], candidate: Candidate, nextAt: number, indexEnd: number): Entry {
  const first = lines[candidate.at] as Line;
  const citations: Citation[] = [];
  for (const line of lines.slice(candidate.at, Math.min(nextAt, candidate.at + MOST_ENTRY_LINES))) {
    if (line !== first && (line.block !== first.block || readPart(line.text) || /^signature/i.test(line.text))) break;
    const [subject, pages] = splitRow(line.text);
    if (line === first && !/[a-z]{3}/i.test(subject.replace(/^item/i, ""))) continue;
    const name = squeeze(line === first ? splitRow(candidate.title)[0] : subject);
    for (const range of readPageRanges(pages)) citations.push({ subject: name, pages: range });
  }
  return {
    candidate,
    citations: citations.slice(0, MOST_CITATIONS),
    remark: remarkOf(lines, lines[candidate.last] as Line, indexEnd),
  };
}

/** An index may word a subject a little differently from its heading. */
function isAlike(title: string, subject: string): boolean {
  const stem = 6;
  return subject.length > 2 * stem && title.startsWith(subject.slice(0, stem)) && title.endsWith(subject.slice(-stem));
}

/** The most prominent heading on a page that names the Item or the cited subject, or -1. */
function headingOn(lines: readonly Line[], [from, to]: Range, spec: ItemSpec, subject: string): number {
  let best = { at: -1, fit: 0 };
  for (let at = from; at < to; at++) {
    const line = lines[at] as Line;
    if (line.block.furniture || !isHeadingLike(line)) continue;
    const title = squeeze(line.text);
    const isNear =
      spec.pattern.test(title) ||
      isAlike(title, subject) ||
      (spec.topic === "market-risk" && title.endsWith("marketrisk"));
    const fit = title === subject ? 1_000 + prominenceOf(line) : isNear ? prominenceOf(line) : 0;
    if (fit > best.fit) best = { at, fit };
  }
  return best.at;
}

interface Placed {
  entry: Entry;
  first: Range;
  last: Range;
  heading: number;
}

/** An index gives either whole ranges of pages or, as a contents page does, only the page where each Item starts. */
function rangeOf(
  lines: readonly Line[],
  place: Placed,
  all: readonly Placed[],
  givesRanges: boolean,
  bodyEnd: number,
): Range {
  const { entry, first, last, heading } = place;
  const start = heading < 0 ? first[0] : heading + 1;
  const others = all.filter((other) => other.entry !== entry);
  const level = heading < 0 ? 0 : prominenceOf(lines[heading] as Line);
  const headings = others.map((other) => other.heading).filter((at) => at >= start);
  if (givesRanges) {
    const from = Math.max(start, last[0]);
    // Whole pages are cited, so only a heading on the last of them can end the Item early.
    const end = isLarge(lines, heading) ? sectionEnd(lines, heading, [from, last[1]]) : last[1];
    const isPeer = (at: number): boolean => at > from && heading >= 0 && prominenceOf(lines[at] as Line) >= level;
    return [start, Math.min(end, ...headings.filter(isPeer))];
  }
  // Market risk is often a subsection of the discussion, which goes on after it.
  const following = others.filter(
    (other) =>
      other.entry.candidate.specs[0].topic !== "market-risk" ||
      (other.heading >= 0 && prominenceOf(lines[other.heading] as Line) >= level),
  );
  const peers = following.map((other) => other.heading).filter((at) => at >= start);
  const pageTops = following
    .filter((other) => other.heading < 0 && other.first[0] > start)
    .map((other) => other.first[0]);
  const limit = Math.min(bodyEnd > start ? bodyEnd : lines.length, ...peers);
  const { topic } = entry.candidate.specs[0];
  // The statements and the exhibits have headings as large as their own.
  const endsAtHeading =
    topic === "market-risk" ? heading >= 0 : isLarge(lines, heading) && topic !== "statements" && topic !== "exhibits";
  const end = endsAtHeading ? sectionEnd(lines, heading, [start, limit]) : limit;
  return [start, endsAtHeading && end < limit ? end : Math.min(end, ...pageTops)];
}

/** The Items of a report that has headings of its own, and an index that says which pages answer each Item. */
export function bodiesFromIndex({ lines, list }: Report, candidates: readonly Candidate[], pages: PageMap): Body[] {
  const read = candidates.map((candidate, index) => {
    const indexEnd = (candidates.slice(index, index + MOST_ENTRY_LINES).at(-1)?.last ?? 0) + 1;
    return readEntry(lines, candidate, candidates[index + 1]?.at ?? lines.length, indexEnd);
  });
  const byKey = new Map<string, Entry>();
  for (const entry of read) {
    const key = keyOf(entry.candidate.specs[0], list);
    if (entry.citations.length >= (byKey.get(key)?.citations.length ?? 0)) byKey.set(key, entry);
  }
  const entries = [...byKey.values()];
  const places = entries.flatMap((entry) =>
    entry.citations.flatMap(({ subject, pages: cited }): Placed | [] => {
      const located = locatePages(pages, cited);
      return located
        ? { entry, ...located, heading: headingOn(lines, located.first, entry.candidate.specs[0], subject) }
        : [];
    }),
  );
  const givesRanges = entries.some(({ citations }) => citations.some(({ pages: { first, last } }) => last > first));
  const lastStart = Math.max(0, ...places.map(({ first }) => first[0]));
  const indexAt = candidates.find(({ at }) => at > lastStart)?.at;
  const indexTop =
    indexAt === undefined ? -1 : lines.findIndex(({ block }) => block.page === lines[indexAt]?.block.page);
  const ends = [indexTop, findSignatures(lines, [lastStart, lines.length], true)].filter((at) => at > lastStart);
  const bodyEnd = Math.min(lines.length, ...ends);

  return entries.flatMap((entry): Body | [] => {
    const { candidate, citations, remark } = entry;
    const own = places.filter((place) => place.entry === entry);
    if (own.length < citations.length) return [];
    const ranges = mergeRanges(own.map((place) => rangeOf(lines, place, places, givesRanges, bodyEnd)));
    const stretches = ranges.length === 0 && remark ? [[remark]] : ranges.map((range) => lines.slice(...range));
    if (stretches.length === 0 && !/reserved/i.test(candidate.title)) return [];
    const title = splitRow(candidate.title)[0]
      .replace(FOOTNOTE_MARK, "")
      .replace(/[\s.:]+$/, "");
    const headingSpan = lines[own.find(({ heading }) => heading >= 0)?.heading ?? -1]?.span ?? null;
    return { specs: candidate.specs, title, headingSpan, stretches, ranges };
  });
}
