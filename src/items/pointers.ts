import type { Part } from "../document/types.js";
import { type ItemSpec, squeeze, type Topic } from "./forms.js";
import { type Line, linesOf, type Range } from "./lines.js";
import { locatePages, mapPages, mergeRanges, type PageMap, readPageRanges } from "./page-ranges.js";
import { findHeading, findSignatures, findStatements, findTitle, opensExhibitIndex, sectionEnd } from "./sections.js";

/** Where a pointer may lead: an exhibit, or a stretch of the main document. */
export interface Scope {
  lines: readonly Line[];
  range: Range;
  pages: () => PageMap;
}

/** A pointer is at most this long. One that lists the financial statements can be longer. */
const POINTER_LENGTH = 1_200;
const STATEMENTS_POINTER_LENGTH = 3_000;
/** Sentences that point nowhere can add this much before the Item is an answer in its own right. */
const OWN_CONTENT_LENGTH = 200;

const POINTS = new RegExp(
  [
    "\\bproxy statement\\b|\\bincorporate[sd]?\\b.{0,60}\\breference\\b|\\breference is (?:hereby )?made\\b",
    '\\b(?:see|refer to)\\b.{0,200}(?:\\b(?:item|note|page|index|exhibit|section|part)s?\\b|["“])',
    "\\b(?:set forth|included|contained|appears?|appearing|found|presented|provided|submitted|filed|listed|located|begins?|beginning|attached|annexed|follows?|described|discussed|disclosed)\\b.{0,200}" +
      '(?:\\b(?:(?:item|note)s? \\d|pages?\\b|exhibit 13|annual report|separate section|financial section|under the (?:caption|heading)|part [iv]+\\b|this report|hereto\\b)|["“]management)',
  ].join("|"),
  "i",
);
const ANSWERS =
  /^\W?(?:none|not applicable)\b|\b(?:no|not been any|not) material(?:ly)? change|\bnot changed materially|\bshould (?:carefully )?(?:consider|review)/i;
const SENTENCE_BREAK = /(?<=[a-z\d)]{2}[.]["”]?)\s+(?=[A-Z])|\n\n/;
const ELSEWHERE = /\b(?:proxy|information) statement\b/i;
const ANNUAL_REPORT = /\bannual report\b(?! on form)|\bexhibit 13\b|\breport to (?:share|stock)/i;
const EXHIBIT_NUMBER = /\bexhibit\s+(13(?:\.\d+)?)/i;
const CITED_PAGES = /\bpages? ((?:(?:[A-Z]{1,2}-?)?\d{1,3}(?!\d)(?:[\s,–—-]|and |through |to ){0,6}){1,20})/g;
const CURRENCY_SIGN = /[$€£¥]/;
const QUOTED = /["“]([^"“”]{4,200})["”]/g;

const MOST_SECTIONS = 20;

const DISCUSSION_TITLE = /^managements?discussion|^financialreview$/;
/** How a report to shareholders heads what the form asks for. */
const SECTION_TITLES: Partial<Record<Topic, RegExp>> = {
  risks: /^riskfactors$/,
  selected:
    /^(?:(?:five|six|ten|eleven)year)?(?:summaryof)?selected(?:consolidated)?financial|^(?:five|six|ten|eleven)year(?:financial)?summary/,
  discussion: DISCUSSION_TITLE,
  "market-risk": /^qua[nl]t?itativeandqua|marketrisks?(?:management|disclosures?)?$/,
};

/** Whether an Item's text only says where its content is. */
export function isPointer(text: string, { topic }: ItemSpec): boolean {
  if (topic === "exhibits" || text.length > (topic === "statements" ? STATEMENTS_POINTER_LENGTH : POINTER_LENGTH))
    return false;
  if (ANSWERS.test(text)) return false;
  const sentences = text.split(SENTENCE_BREAK).map((sentence) => sentence.replace(/\s+/g, " "));
  const own = sentences.filter((sentence) => !POINTS.test(sentence));
  if (topic === "statements") return own.length < sentences.length || /\bF-\d|\bindex to\b/i.test(text);
  const ownLength = own.join("").length;
  return own.length < sentences.length && ownLength <= Math.min(OWN_CONTENT_LENGTH, text.length / 2);
}

export function scopeOf({ blocks }: Part, lines: readonly Line[] = linesOf(blocks)): Scope {
  let pages: PageMap | undefined;
  return { lines, range: [0, lines.length], pages: () => (pages ??= mapPages(blocks, lines)) };
}

/** The discussion and the statements have many headings of their own, so only another main section ends them. */
function sectionAt({ lines, range }: Scope, at: number, topic: Topic | undefined): Range {
  if (topic !== "discussion" && topic !== "statements") return [at + 1, sectionEnd(lines, at, range)];
  const rest: Range = [at + 1, range[1]];
  const ends = [
    findSignatures(lines, rest, false),
    findHeading(lines, rest, opensExhibitIndex),
    topic === "statements"
      ? findTitle(lines, rest, (title) => DISCUSSION_TITLE.test(title))
      : findStatements(lines, rest, true),
  ];
  return [topic === "statements" ? at : at + 1, Math.min(range[1], ...ends.filter((end) => end >= 0))];
}

function byPages(pointer: string, scope: Scope, { topic, pattern }: ItemSpec): Range[] {
  const cited = Array.from(pointer.matchAll(CITED_PAGES), (match) => readPageRanges(match[1] ?? "")).flat();
  // One page is where a long section starts, not all of it.
  const isLong = topic === "statements" || topic === "discussion";
  if (isLong && cited.every(({ first, last }) => first === last)) return [];
  const captions = captionsIn(pointer);
  const names = (title: string): boolean =>
    captions.includes(title) || (SECTION_TITLES[topic ?? "exhibits"] ?? pattern).test(title);
  const ranges: Range[] = [];
  for (const pages of cited) {
    const located = locatePages(scope.pages(), pages);
    if (!located || located.first[1] <= scope.range[0] || located.last[0] >= scope.range[1]) return [];
    const heading = topic === "statements" ? -1 : findHeading(scope.lines, located.first, names);
    const end = heading < 0 || isLong ? located.last[1] : sectionEnd(scope.lines, heading, located.last);
    ranges.push([Math.max(heading + 1, located.first[0], scope.range[0]), Math.min(end, scope.range[1])]);
  }
  return ranges;
}

/** Each quoted caption, squeezed. Of a path such as "Financial Review – Market Risk", the last step. */
function captionsIn(pointer: string): string[] {
  return Array.from(pointer.matchAll(QUOTED), (match) => squeeze(match[1]?.split(/\s[-–]\s|--|—/).at(-1) ?? "")).filter(
    Boolean,
  );
}

function byCaption(pointer: string, scope: Scope, { topic }: ItemSpec): Range[] {
  if (topic === "statements") return [];
  // Further captions in a pointer to a main section name its neighbours or its notes.
  return captionsIn(pointer)
    .slice(0, topic === undefined ? undefined : 1)
    .map((caption) => findTitle(scope.lines, scope.range, (title) => title === caption))
    .filter((at) => at >= 0)
    .map((at) => sectionAt(scope, at, topic));
}

/** The longest section with the Item's usual heading, since a list of contents can have that heading too. */
function byTopic(_pointer: string, scope: Scope, { topic }: ItemSpec): Range[] {
  const titles = topic && SECTION_TITLES[topic];
  const find = (from: number): number =>
    topic === "statements"
      ? findStatements(scope.lines, [from, scope.range[1]], true)
      : findTitle(scope.lines, [from, scope.range[1]], (title) => titles?.test(title) ?? false);
  const sections: Range[] = [];
  for (let at = find(scope.range[0]); at >= 0 && sections.length < MOST_SECTIONS; ) {
    const section = sectionAt(scope, at, topic);
    sections.push(section);
    at = find(Math.max(section[1], at + 1));
  }
  const holdsMoney = (section: Range): boolean =>
    scope.lines.slice(...section).some(({ text }) => CURRENCY_SIGN.test(text));
  return sections
    .filter((section) => topic !== "statements" || holdsMoney(section))
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]))
    .slice(0, 1);
}

/** The lines that a pointer leads to within a scope: by its pages, by its captions, or by the Item's usual heading. */
export function followPointer(pointer: string, scope: Scope, spec: ItemSpec): Range[] {
  if (ELSEWHERE.test(pointer)) return [];
  for (const find of [byPages, byCaption, byTopic]) {
    const ranges = mergeRanges(find(pointer, scope, spec));
    if (ranges.length > 0) return ranges;
  }
  return [];
}

/** The exhibits of the submission that hold the report which a pointer cites. */
export function citedExhibits(pointer: string, parts: readonly Part[]): { exhibits: Part[]; isOwnExhibit: boolean } {
  const reports = ANNUAL_REPORT.test(pointer)
    ? parts.slice(1).filter(({ type }) => /^EX-13(?!\d)/.test(type ?? ""))
    : [];
  const number = EXHIBIT_NUMBER.exec(pointer)?.[1];
  const named = reports.filter(({ type }) => type === `EX-${number}`);
  return { exhibits: named.length > 0 ? named : reports, isOwnExhibit: named.length === 1 && reports.length > 1 };
}

export function citesShareholdersReport(pointer: string): boolean {
  return /\breport to (?:share|stock)|\bexhibit 13\b/i.test(pointer);
}
