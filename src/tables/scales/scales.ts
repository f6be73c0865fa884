import { sourceSpan } from "../../document/passage.js";
import type { Block, Paragraph, Passage, Span } from "../../document/types.js";
import { stripScaleNote } from "../labels.js";
import type { Words } from "../layout/entries.js";
import { LEAD_IN_REACH, type Surroundings } from "../layout/surroundings.js";
import { memoize } from "../memoize.js";
import { findScaleNote } from "./scale-notes.js";

/** A scale note and where it stands. Scales are powers of ten. */
export interface Scale {
  money: number | null;
  shares: number | null;
  counts: number | null;
  currency: string | null;
  span: Span | null;
}

const noteOf = memoize(findScaleNote);
const LONGEST_FOOTNOTE = 160;
const STANDING_STATEMENT =
  /\btabular\b|\btables\b|\b(?:all|dollar) (?:\w+ ){0,3}(?:amounts|figures|dollars)\b|\bunless (?:otherwise|noted|stated|indicated)|\bexcept (?:as|where) (?:otherwise )?(?:noted|indicated)|\bthroughout\b|\bas otherwise\b|\bamounts (?:\w+ ){0,5}are\b/i;
/** A note under such a heading covers all that follows. */
const LONG_SECTION = /\bnotes to\b.{0,50}\bstatements|\bdiscussion and analysis\b/is;
const SENTENCE_REACH = 120;

export class ScaleReader {
  constructor(private readonly source: string) {}

  inPassage(passage: Passage, from = 0): Scale | null {
    const note =
      from === 0 && passage.text.length < LONGEST_FOOTNOTE
        ? noteOf(passage.text)
        : findScaleNote(passage.text.slice(from));
    if (!note) return null;
    const span = sourceSpan(this.source, passage, from + note.from, from + note.to);
    return { money: note.money, shares: note.shares, counts: note.counts, currency: note.currency, span };
  }

  /** The scale that some labels declare. Later labels come first. */
  inLabels(labels: readonly Words[]): Scale | null {
    let scale: Scale | null = null;
    for (const { text, cell } of labels) {
      const note = noteOf(text);
      if (note)
        scale = mergeScales(
          { ...note, span: (cell.text.length <= LEAD_IN_REACH && this.inPassage(cell)?.span) || cell.span },
          scale,
        );
    }
    return scale;
  }

  /** From the lines that introduce a table, or from a footnote that is only a note of scale. */
  around({ above, below }: Surroundings): Scale | null {
    for (const paragraph of above) {
      const scale = this.inPassage(paragraph, Math.max(0, paragraph.text.length - LEAD_IN_REACH));
      if (scale) return scale;
    }
    const isFootnote =
      below &&
      below.text.length < LONGEST_FOOTNOTE &&
      stripScaleNote(below.text.replace(/^\W*\w?\)|^\W*note\W*/i, "")).length < 20;
    return isFootnote ? this.inPassage(below) : null;
  }

  /** A statement that holds for the tables after it, such as "Tabular amounts are in millions". */
  standing(paragraph: Paragraph, before: Block | undefined): Scale | null {
    const { text } = paragraph;
    if (!/llions|ousands|LLIONS|OUSANDS/.test(text)) return null;
    const note = findScaleNote(text);
    if (!note) return null;
    const sentence = text.slice(Math.max(0, note.from - SENTENCE_REACH), note.to + SENTENCE_REACH);
    const heading = before?.kind === "paragraph" && before.text.length < LONGEST_FOOTNOTE ? before.text : "";
    const opensSection = text.length < 2 * LONGEST_FOOTNOTE && LONG_SECTION.test(`${heading} ${text}`);
    // A note in a table's lead-in is that table's own, unless it speaks of others.
    const stands = STANDING_STATEMENT.test(sentence) && (!text.endsWith(":") || /tables|tabular/i.test(sentence));
    return opensSection || stands ? this.inPassage(paragraph) : null;
  }
}

/** `inner` with its gaps filled from `outer`. */
export function mergeScales(inner: Scale | null, outer: Scale | null): Scale | null {
  if (!inner || !outer) return inner ?? outer;
  return {
    money: inner.money ?? outer.money,
    shares: inner.shares ?? outer.shares,
    counts: inner.money === null ? (inner.counts ?? outer.counts) : inner.counts,
    currency: inner.currency ?? outer.currency,
    span: inner.money === null && outer.money !== null ? outer.span : inner.span,
  };
}
