import { joinPassages, paragraphOf } from "../../document/passage.js";
import type { Block, Grid, Paragraph } from "../../document/types.js";
import { headingRank, LONGEST_HEADING, runInHeading, titleLines } from "./headings.js";

/** The text around a table. */
export interface Surroundings {
  /** Farthest first. */
  headings: string[];
  /** The heading, if no prose comes between it and the table. */
  title: string | null;
  leadIn: string | null;
  /** Prose stands between it and the table before. */
  afterProse: boolean;
  /** The paragraphs that introduce it, nearest first: short lines, and at most one of prose. */
  above: Paragraph[];
  /** The text of those lines, and the sentence of that prose which speaks of the table. */
  notes: string[];
  /** The next paragraph, unless it introduces another table. */
  below: Paragraph | null;
}

interface Heading {
  paragraph: Paragraph;
  /** Higher stands out more. */
  rank: number;
  /** Its place among the part's paragraphs and tables. */
  index: number;
  /** Its lines as printed. Most headings have no table under them, so these are read only when needed. */
  texts: string[] | null;
}

/** A footnote that ends in a colon, or in "ended" and a date with no full stop, heads a table of its own. */
const HEADS_TABLE = /(?:ended .*\d{4}|:)$/;
const DATE_LENGTH = 30;
/** The rank of a heading run into its paragraph, which is the lowest. */
const RUN_IN = 0;
const MOST_HEADINGS = 4;
const MOST_LEAD_IN_SENTENCES = 3;
const MOST_LINES_ABOVE = 8;
/** How much of the end of a paragraph can introduce a table. */
export const LEAD_IN_REACH = 600;
const SENTENCE_END = / (?=[A-Z])(?<=(?<!\b(?:[A-Z]|Inc|Co|Corp|No|vs|Ltd))[.!?]["”]? )/;
const INTRODUCES = /\b(?:the following|as follows|follows?\.|below|tables?)(?!\w)|:$/i;
const FOOTNOTE = /^(?:\(\w{1,2}\)|\[\w\]|[*†‡]|The accompanying notes|See (?:the )?(?:accompanying )?notes)/i;
/** Only text like this can be all period or all scale, and so no heading. */
const MAY_BE_NOTE = /\d{4}|^(?:page|exhibit) \d|illion|housand|audited|ended|quarter|months|year/i;

const isFootnote = ({ text, runs }: Paragraph): boolean => FOOTNOTE.test(text) || runs[0]?.style.raised === true;

function textsOf(heading: Heading): string[] {
  heading.texts ??= titleLines(heading.paragraph);
  return heading.texts;
}

/** A long paragraph of short lines is a title, not prose. */
function isProse({ text }: Paragraph): boolean {
  if (text.startsWith("(")) return false;
  if (text.endsWith(".") || text.endsWith(":")) return true;
  return text.length > LONGEST_HEADING && !text.endsWith(")") && !text.includes("\n");
}

/** Follows a part's blocks in order, keeping the headings that are open. */
export class Outline {
  private readonly open: Heading[] = [];
  private lines: Paragraph[] = [];
  private prose: Paragraph | null = null;
  private title: Heading | null = null;
  private seen = 0;

  constructor(private readonly blocks: readonly Block[]) {}

  /** Takes a block that is not a table of numbers. */
  add(block: Block): void {
    if (block.kind === "grid") this.addGrid(block);
    else if (!isFootnote(block) || HEADS_TABLE.test(block.text.slice(-DATE_LENGTH))) this.addParagraph(block);
  }

  /** What surrounds the table at an index. Paragraphs before it are not offered to the next table again. */
  take(index: number): Surroundings {
    const { prose } = this;
    const lines = this.lines.slice(-MOST_LINES_ABOVE).reverse();
    const title = (this.title && textsOf(this.title).at(-1)) ?? null;
    const sentences = prose?.text.slice(-LEAD_IN_REACH).replaceAll("\n", " ").split(SENTENCE_END) ?? [];
    const introduction = sentences.slice(-MOST_LEAD_IN_SENTENCES).findLast((sentence) => INTRODUCES.test(sentence));
    // Prose before a new heading belongs to what came earlier, unless it announces a table.
    const leads = prose !== null && (title === null || introduction !== undefined);
    const [next, afterNext] = [this.blocks[index + 1], this.blocks[index + 2]];
    [this.lines, this.prose, this.title] = [[], null, null];
    this.seen++;
    return {
      headings: this.open.slice(-MOST_HEADINGS).flatMap(textsOf).slice(-MOST_HEADINGS),
      title,
      leadIn: leads ? (sentences.at(-1) ?? null) : null,
      afterProse: prose !== null,
      above: leads ? [...lines, prose] : lines,
      notes: [...lines.map(({ text }) => text.slice(-LEAD_IN_REACH)), ...(introduction ? [introduction] : [])],
      below: next?.kind === "paragraph" && afterNext?.kind !== "grid" ? next : null,
    };
  }

  private addParagraph(paragraph: Paragraph): void {
    const index = this.seen++;
    const rank = headingRank(paragraph);
    if (rank === null && isProse(paragraph)) {
      [this.lines, this.prose, this.title] = [[], paragraph, null];
      const runIn = runInHeading(paragraph);
      const top = this.open.at(-1);
      // A run-in heading covers its own paragraph and the next.
      if (top?.rank === RUN_IN && (runIn || top.index < index - 1)) this.open.pop();
      if (runIn) this.open.push({ paragraph, rank: RUN_IN, index, texts: [runIn] });
      return;
    }
    this.lines.push(paragraph);
    if (rank === null) return;
    const heading: Heading = { paragraph, rank, index, texts: null };
    if (MAY_BE_NOTE.test(paragraph.text) && textsOf(heading).length === 0) return;
    this.title = heading;
    this.openHeading(heading);
  }

  /** A few lines set in a grid are a heading, a title or footnotes. */
  private addGrid({ rows, page }: Grid): void {
    const filled = rows.filter((row) => row.length > 0);
    if (filled.length > MOST_LINES_ABOVE || filled.some((row) => row.length > 2)) this.lines = [];
    else for (const row of filled) this.add(paragraphOf(joinPassages(row, " "), page));
  }

  /** A heading closes those that stand out no more than it does, but the lines of one title stay together. */
  private openHeading(heading: Heading): void {
    const { open } = this;
    const follows = open.at(-1)?.index === heading.index - 1 && open.length < 2 * MOST_HEADINGS;
    const closes = ({ rank }: Heading): boolean => rank < heading.rank || (!follows && rank === heading.rank);
    for (let top = open.at(-1); top && closes(top); top = open.at(-1)) open.pop();
    open.push(heading);
  }
}
