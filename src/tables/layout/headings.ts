import { styleShare } from "../../document/passage.js";
import type { Paragraph, Passage } from "../../document/types.js";
import { isPeriodLabel, stripScaleNote } from "../labels.js";
import { cleanLabel, withoutColon, withoutRaisedMarks } from "../marks.js";

export const LONGEST_HEADING = 130;
const LONGEST_PLAIN_HEADING = 70;
const MOST_TITLE_LINES = 5;
const MOST_PLAIN_WORDS = 4;
const STYLED_SHARE = 0.6;
const NUMBERED = /^(?:note\s+\d{1,2}\b|\(?\d{1,2}[.)]\s+[A-Z])/i;
const ITEM = /^(?:item\s+\d{1,2}[a-c]?\b|part\s+i+v?\b)/i;
const NOT_A_HEADING =
  /^(?:[•●·▪◦*†(]|table of contents$|see\s|the accompanying|[^a-z]*$|page\b|for immediate release$|(?:news|press) release$)/i;
const SENTENCE = /\b(?:follow(?:s|ing)|below|was|were|is|are)\b/;
const SMALL_WORDS = /\b(?:and|of|the|for|by|in|to|from|on|per|with|at|vs)\b/g;

/** A line break that does not fall in mid-phrase. */
const TITLE_BREAK = /\n(?<!(?:,|&|\b(?:and|of|to|by|for|AND|OF|TO|BY|FOR))\n)(?![a-z]|AND )/;
/** Nothing, a remark in parentheses, a page's label, or a sentence. */
const NOT_A_NAME = /^$|^\([^()]*\)$|^(?:[Ee]xhibit|EXHIBIT|Page|Schedule) \d\S*$| [a-z]{4,}\.$/;

/** What each trait adds to a heading's rank. A point of type size adds 2. */
const WEIGHTS = { item: 16, numbered: 8, bold: 4, capitals: 2, underline: 1, centred: 1, italic: 0.5, boldItalic: -1 };

/** With no style to go by, a heading is short, has no closing stop, and is in title case or very short. */
function readsAsHeading(text: string): boolean {
  if (text.startsWith("(") || !/[a-z]/.test(text)) return true;
  if (text.length > LONGEST_PLAIN_HEADING || /(?<!Inc|Co|Corp|Ltd|\d)[.,;]$/.test(text)) return false;
  return text.split(" ").length <= MOST_PLAIN_WORDS || !/(?:^|\s)[a-z]/.test(text.replace(SMALL_WORDS, ""));
}

/** How much a paragraph stands out as a heading, or null if it is none. */
export function headingRank(paragraph: Paragraph): number | null {
  const { text, runs, align } = paragraph;
  if (text.length > MOST_TITLE_LINES * LONGEST_PLAIN_HEADING) return null;
  const lines = text.split("\n");
  if (
    /^[a-z]+ /.test(text) ||
    lines.some((line) => line.length > LONGEST_HEADING) ||
    NOT_A_HEADING.test(text) ||
    SENTENCE.test(text)
  )
    return null;
  const bold = styleShare(paragraph, "bold") > STYLED_SHARE;
  const italic = styleShare(paragraph, "italic") > STYLED_SHARE;
  const underline = styleShare(paragraph, "underline") > STYLED_SHARE;
  const capitals = !/[a-z]/.test(lines[0] ?? "");
  const styled = bold || italic || underline || capitals;
  if (!(styled && text.length <= LONGEST_HEADING) && !lines.every(readsAsHeading)) return null;
  let rank = (runs[0]?.style.size ?? 0) * 2;
  if (ITEM.test(text)) rank += WEIGHTS.item;
  if (NUMBERED.test(text)) rank += WEIGHTS.numbered;
  if (bold) rank += WEIGHTS.bold;
  if (capitals) rank += WEIGHTS.capitals;
  if (underline) rank += WEIGHTS.underline;
  if (italic) rank += bold ? WEIGHTS.boldItalic : WEIGHTS.italic;
  return align === "center" ? rank + WEIGHTS.centred : rank;
}

/** A heading run into its paragraph, as in "*Americas.* Sales rose". */
export function runInHeading({ runs, text }: Paragraph): string | null {
  const style = runs[0]?.style;
  if (!style || !(style.bold || style.italic || style.underline)) return null;
  const end = runs.find(({ style: { bold, italic, underline } }) => !bold && !italic && !underline)?.at ?? 0;
  if (end < 3 || end > LONGEST_PLAIN_HEADING || !/[.:–—-]/.test(text.slice(end - 2, end + 2))) return null;
  return text.slice(0, end).replace(/[\s.:–—-]+$/, "");
}

/** A text less its note of scale, if it then names something. A period does not. */
export function nameIn(text: string): string | null {
  const name = withoutColon(stripScaleNote(text));
  return name.length > LONGEST_HEADING || NOT_A_NAME.test(name) || isPeriodLabel(name) ? null : name;
}

/** The names in a title, whose lines can be one passage: company, statement, period and scale. */
export function titleLines(passage: Passage): string[] {
  const text = withoutRaisedMarks(passage);
  return (text.includes("\n") ? text.split(TITLE_BREAK) : [text]).flatMap((line) => nameIn(cleanLabel(line)) ?? []);
}
