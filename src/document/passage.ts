import { decodeHTML } from "entities/decode";
import type { Align, Block, Document, Paragraph, Passage, Run, Span, TextStyle } from "./types.js";

/** The size of text that states none, in points. */
export const BASE_SIZE = 10;
export const PLAIN: TextStyle = {
  bold: false,
  italic: false,
  underline: false,
  raised: false,
  link: false,
  size: BASE_SIZE,
  color: "",
};

// A byte that could not be decoded is most often a Windows no-break space, so it counts as white space.
const BLANKS = /[\s\u200b\ufffd]+/g;
const NEEDS_COLLAPSING = /[^\S ]|[\u200b\ufffd]| {2}/;
const IS_BLANK = /^[\s\u200b\ufffd]*$/;
const ENTITY = /&#?\w{1,31};?/y;

/** Gathers runs of text into a passage. It adds nothing between runs, and collapses white space without losing it. */
export class PassageBuilder {
  private text = "";
  private readonly runs: Run[] = [];
  private gap: "" | " " | "\n" = "";

  get isEmpty(): boolean {
    return this.runs.length === 0;
  }

  get atLineStart(): boolean {
    return this.gap === "\n";
  }

  space(): void {
    if (this.gap === "") this.gap = " ";
  }

  lineBreak(): void {
    this.gap = "\n";
  }

  /** `decoded` is the text of `[start, end)` in the source. */
  add(decoded: string, start: number, end: number, style: TextStyle): void {
    const collapsed = NEEDS_COLLAPSING.test(decoded) ? decoded.replace(BLANKS, " ") : decoded;
    const words = collapsed.trim();
    if (collapsed.startsWith(" ")) this.space();
    if (words === "") return;
    if (!this.isEmpty) this.text += this.gap;
    this.runs.push({ at: this.text.length, start, end, style });
    this.text += words;
    this.gap = collapsed.endsWith(" ") ? " " : "";
  }

  /** Hands over what was gathered, if anything, and starts afresh. */
  take(indent: number, align: Align): Passage | null {
    this.gap = "";
    const [first, last] = [this.runs[0], this.runs[this.runs.length - 1]];
    if (!first || !last) return null;
    const { text } = this;
    // An array that grew by pushes keeps spare room, and most passages have one run. `splice` gives one that fits.
    const runs = this.runs.splice(0);
    this.text = "";
    return { text, span: [first.start, last.end], runs, indent, align };
  }
}

export function paragraphOf({ text, span, runs, indent, align }: Passage, page: number): Paragraph {
  return { kind: "paragraph", text, span, runs, indent, align, page, furniture: false };
}

/** A paragraph itself, or a grid's cells in reading order. */
export function passagesOf(block: Block): Passage[] {
  return block.kind === "grid" ? block.rows.flat() : [block];
}

/** The paragraphs of every part, in order. */
export function paragraphsOf({ parts }: Document): Paragraph[] {
  return parts.flatMap(({ blocks }) => blocks.filter((block) => block.kind === "paragraph"));
}

/** One passage of several, placed as the first is. `passages` must not be empty. */
export function joinPassages(passages: readonly Passage[], separator: " " | "\n"): Passage {
  const first = passages[0] as Passage;
  if (passages.length === 1) return first;
  let text = "";
  let end = first.span[1];
  const runs: Run[] = [];
  for (const passage of passages) {
    if (text !== "") text += separator;
    for (const run of passage.runs)
      runs.push({ at: run.at + text.length, start: run.start, end: run.end, style: run.style });
    text += passage.text;
    end = Math.max(end, passage.span[1]);
  }
  return { text, span: [first.span[0], end], runs, indent: first.indent, align: first.align };
}

/** The share of a passage's characters, from 0 to 1, that have a style. */
export function styleShare(passage: Passage, style: Exclude<keyof TextStyle, "size" | "color">): number {
  const { runs, text } = passage;
  let styled = 0;
  runs.forEach((run, index) => {
    if (run.style[style]) styled += (runs[index + 1]?.at ?? text.length) - run.at;
  });
  return styled / text.length;
}

/** Where `passage.text.slice(from, to)` stands in the source. It must begin and end on visible characters. */
export function sourceSpan(source: string, passage: Passage, from = 0, to: number = passage.text.length): Span {
  return [characterSpan(source, passage, from)[0], characterSpan(source, passage, to - 1)[1]];
}

function characterSpan(source: string, { runs, text }: Passage, offset: number): Span {
  const run = runs.findLast((candidate) => candidate.at <= offset) as Run;
  const lead = text.slice(run.at, offset + 1);
  if (!lead.includes("&") && source.startsWith(lead, run.start)) {
    return [run.start + lead.length - 1, run.start + lead.length];
  }
  // Entities and collapsed white space shift positions, but the visible characters stay in step.
  let remaining = lead.replace(BLANKS, "").length;
  for (let position = run.start; position < run.end; ) {
    ENTITY.lastIndex = position;
    const entity = source[position] === "&" ? ENTITY.exec(source)?.[0] : undefined;
    const printed = entity && decodeHTML(entity).length <= 2 ? entity : source.charAt(position);
    const character = printed.length > 1 ? decodeHTML(printed) : printed;
    if (!IS_BLANK.test(character)) remaining -= character.length;
    if (remaining <= 0) return [position, position + printed.length];
    position += printed.length;
  }
  return [run.start, run.end];
}
