import { groupBy } from "../../collections.js";
import { isBareFolio } from "../../document/page-numbers.js";
import { paragraphOf } from "../../document/passage.js";
import { Reading } from "../../document/reading.js";
import { passageOf } from "../../document/text/lines.js";
import { parseText } from "../../document/text/parse.js";
import type { Block } from "../../document/types.js";
import { type Line, linesOf } from "../../items/lines.js";
import { endsSentence } from "../../items/text.js";
import { outlineLines } from "./outline.js";
import type { RiskOutline } from "./types.js";

/** Text with a line longer than this was not wrapped, and each of its lines is a paragraph. */
const WRAPPED_LENGTH = 160;
const LONGEST_FOOTER = 70;
const FOOTER_REPEATS = 3;

const CONTENTS_LINK = /^(?:(?:back|return) to )?tables? of contents$/i;
const OWN_HEADING = /^(?:part\s+i+\W*)?item\s*1\s*a\b\W*(?:risk\s+factors\W*)?$/i;
const NEXT_HEADING = /^item\s*(?:1\s*[bc]|2)\b\W*(?:(?:unresolved|cybersecurity|properties|unregistered).{0,80})?$/i;
/** The Item's heading is among the first lines, after the page's header. */
const HEADING_REACH = 5;

function blocksOf(text: string): Block[] {
  const lines = [...text.matchAll(/\S[^\r\n]*/g)];
  const isWrapped = /\n\s*?\n/.test(text) && lines.every(([line]) => line.length <= WRAPPED_LENGTH);
  if (isWrapped) return parseText(text, [0, text.length], new Reading());
  return lines.flatMap(({ 0: line, index }) => {
    const passage = passageOf([[{ text: line, column: 0, span: [index, index + line.length] }]]);
    return passage ? paragraphOf(passage, 0) : [];
  });
}

/** Bare text marks no pages, so their headers and footers are known by their words, or by repeating. */
function markFurniture(lines: readonly Line[]): void {
  const short = lines.filter(({ text }) => text.length <= LONGEST_FOOTER);
  for (const group of groupBy(short, ({ text }) => text.replace(/\d+/g, "0")).values()) {
    const { text } = group[0];
    const repeats =
      group.length >= FOOTER_REPEATS &&
      /^[A-Z\d].*[A-Za-z]{2}/.test(text) &&
      (!endsSentence(text) || /\b(?:Inc|Corp|Ltd)\.$/.test(text));
    for (const line of group) {
      const isFolio = /\d/.test(line.text) && !line.text.endsWith(".") && isBareFolio(line.text);
      if (line.block.kind === "paragraph" && (repeats || isFolio || CONTENTS_LINK.test(text)))
        line.block.furniture = true;
    }
  }
}

/** The lines between the Item's own heading and the next Item's, where those are present. */
export function withinItem(lines: readonly Line[]): readonly Line[] {
  const start = lines.slice(0, HEADING_REACH).findIndex(({ text }) => OWN_HEADING.test(text)) + 1;
  const end = lines.findIndex(({ text }, at) => at >= start && NEXT_HEADING.test(text));
  return lines.slice(start, end < 0 ? undefined : end);
}

/** The outline of an Item 1A given as bare text, wrapped or with a paragraph on each line. Spans point into `text`. */
export function outlineRiskText(text: string): RiskOutline {
  const lines = linesOf(blocksOf(text));
  markFurniture(lines);
  return outlineLines(text, [withinItem(lines)]);
}
