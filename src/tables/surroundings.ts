import { joinPassages, paragraphOf, styleShare } from "../document/passage.js";
import type { Block, Grid, Paragraph } from "../document/types.js";
import { isPeriodLabel, stripScaleNote } from "./labels.js";
import { cleanLabel, withoutColon, withoutRaisedMarks } from "./marks.js";

/** The text around a table. */
export interface Surroundings {
  /** Farthest first. */
  headings: string[];
  /** The heading, if no prose comes between it and the table. */
  title: string | null;
  leadIn: string | null;
  /** The paragraphs that introduce it, nearest first: short lines, and at most one of prose. */
  above: Paragraph[];
  /** The next paragraph, unless it introduces another table. */
  below: Paragraph | null;
}

interface Heading {
  text: string;
  /** Higher stands out more. */
  rank: number;
  /** Its place among the part's blocks. */
  index: number;
}

const LONGEST_HEADING = 130;
const LONGEST_PLAIN_HEADING = 70;
const MOST_HEADINGS = 4;
const MOST_LINES_ABOVE = 8;
const LONGEST_LEAD_IN = 600;
const NUMBERED_HEADING = /^(?:(?:note|item)\s+\d{1,2}[a-c]?\b|\(?\d{1,2}[.)]\s+[A-Z])/i;
const NOT_A_HEADING = /^(?:[•●·▪◦*†(]|\d{1,3}$|table of contents$|see\s|the accompanying|[-–—_=\s]+$)/i;
const SMALL_WORDS = /\b(?:and|of|the|for|by|in|to|from|on|per|with|at|vs)\b/g;
const SENTENCE_END = /(?<!\b(?:[A-Z]|Inc|Co|Corp|No|vs|Ltd))[.!?]["”]?\s+(?=[A-Z])/g;

const textOf = (paragraph: Paragraph): string => cleanLabel(withoutRaisedMarks(paragraph));

/** How much a paragraph stands out as a heading, or null if it is none. */
function headingRank(paragraph: Paragraph): number | null {
  const { text, runs, align } = paragraph;
  if (text.length > LONGEST_HEADING || NOT_A_HEADING.test(text) || !/[a-z]{2}/i.test(text)) return null;
  const bold = styleShare(paragraph, "bold") > 0.6;
  const italic = styleShare(paragraph, "italic") > 0.6;
  const underline = styleShare(paragraph, "underline") > 0.6;
  const capitals = text === text.toUpperCase();
  if (/\b(?:follow(?:s|ing)|below|was|were|is|are)\b/.test(text)) return null;
  if (!bold && !italic && !underline && !capitals) {
    const titleCase = !/(?:^|\s)[a-z]/.test(text.replace(SMALL_WORDS, ""));
    if (text.length > LONGEST_PLAIN_HEADING || /[.,;]$/.test(text) || !(titleCase || text.split(" ").length <= 4))
      return null;
  }
  const emphasis = (bold ? 4 : 0) + (capitals ? 2 : 0) + (underline ? 1 : 0) + (italic ? (bold ? -1 : 0.5) : 0);
  const numbered = /^item/i.test(text) ? 16 : 8;
  return (
    (runs[0]?.style.size ?? 0) * 2 +
    emphasis +
    (align === "center" ? 1 : 0) +
    (NUMBERED_HEADING.test(text) ? numbered : 0)
  );
}

/** A heading run into its paragraph, as in "*Americas.* Sales rose". */
function runInHeading({ runs, text }: Paragraph): string | null {
  const style = runs[0]?.style;
  if (!style || !(style.bold || style.italic || style.underline)) return null;
  const end = runs.find(({ style: { bold, italic, underline } }) => !bold && !italic && !underline)?.at ?? 0;
  if (end < 3 || end > LONGEST_PLAIN_HEADING || !/[.:–—-]/.test(text.slice(end - 2, end + 2))) return null;
  return text.slice(0, end).replace(/[\s.:–—-]+$/, "");
}

function lastSentence(text: string): string {
  const tail = text.slice(-LONGEST_LEAD_IN).replaceAll("\n", " ");
  let start = 0;
  for (const { 0: end, index } of tail.matchAll(SENTENCE_END)) start = index + end.length;
  return tail.slice(start);
}

/** Follows a part's blocks in order, keeping the headings that are open. */
export class Outline {
  private readonly open: Heading[] = [];
  private lines: { paragraph: Paragraph; heading: string | null; prose: boolean }[] = [];
  private seen = 0;

  constructor(private readonly blocks: readonly Block[]) {}

  add(paragraph: Paragraph): void {
    const index = this.seen++;
    const rank = headingRank(paragraph);
    const text = rank === null ? "" : withoutColon(stripScaleNote(textOf(paragraph)));
    const isHeading = rank !== null && text !== "" && !isPeriodLabel(text);
    const runIn = rank === null ? runInHeading(paragraph) : null;
    if (isHeading) this.openHeading({ text, rank, index });
    else if (runIn) this.openHeading({ text: runIn, rank: 0, index });
    const prose = rank === null && (paragraph.text.length > LONGEST_HEADING || /[a-z\d)][.:]$/.test(paragraph.text));
    if (prose && !paragraph.text.startsWith("(")) this.lines = [];
    this.lines.push({ paragraph, heading: isHeading ? text : null, prose: prose && !paragraph.text.startsWith("(") });
  }

  /** A few lines set in a grid, with no numbers, are a heading or a title. */
  addGrid({ rows, page }: Grid): void {
    const filled = rows.filter((row) => row.length > 0);
    if (filled.length > MOST_LINES_ABOVE || filled.some((row) => row.length > 2)) this.lines = [];
    else for (const row of filled) this.add(paragraphOf(joinPassages(row, " "), page));
  }

  /** What surrounds the table at an index. Paragraphs before it are not offered to the next table again. */
  take(index: number): Surroundings {
    const lines = this.lines.slice(-MOST_LINES_ABOVE).reverse();
    this.lines = [];
    this.seen++;
    const title = lines.find((line) => line.heading !== null)?.heading ?? null;
    const prose = lines.find((line) => line.prose)?.paragraph;
    // Prose that ends in a full stop, before a new heading, belongs to what came earlier.
    const introduces =
      prose && (title === null || prose.text.endsWith(":") || /following|below/.test(lastSentence(prose.text)));
    const [next, afterNext] = [this.blocks[index + 1], this.blocks[index + 2]];
    return {
      headings: this.open.slice(-MOST_HEADINGS).map((heading) => heading.text),
      title,
      leadIn: prose && introduces ? lastSentence(prose.text) : null,
      above: lines.filter((line) => !line.prose || introduces).map((line) => line.paragraph),
      below: next?.kind === "paragraph" && afterNext?.kind !== "grid" ? next : null,
    };
  }

  /** A heading closes those that stand out no more than it does, but the lines of one title stay together. */
  private openHeading(heading: Heading): void {
    const { open } = this;
    const follows = open.at(-1)?.index === heading.index - 1 && open.length < 2 * MOST_HEADINGS;
    while ((open.at(-1)?.rank ?? Infinity) < heading.rank || (!follows && open.at(-1)?.rank === heading.rank))
      open.pop();
    open.push(heading);
  }
}
