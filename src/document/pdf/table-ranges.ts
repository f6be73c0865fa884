import { isBareFolio } from "../page-numbers.js";
import { findTables } from "../text/fixed-width.js";
import type { Line as TextLine } from "../text/lines.js";
import { amountsIn, plainText } from "./figures.js";
import { centreOf, extentOf } from "./geometry.js";
import { BLANK_PITCH, columnAt, OVERLAPPING_PITCH } from "./grids.js";
import { CURRENCY, type Line } from "./lines.js";
import { pitchOf } from "./paragraphs.js";
import type { Extent } from "./types.js";

type Range = [from: number, to: number];

// In points.
const CENTRE_SLACK = 4;
/** How far left of the figures a heading that is centred in a wide column can begin. */
const HEADING_OVERHANG = 70;

/** In ems. */
const FOOTER_PITCH = 3;

const endsInFolio = (line: Line): boolean =>
  amountsIn(line).length === 1 && isBareFolio(line.phrases.at(-1)?.text ?? "");

/** Too short to reach the figures, it could pass for a label. */
const isSentence = ({ phrases: [first, second] }: Line): boolean =>
  !second && /^(?:The|This|These|A|An|Our) (?:\S+ ){5,}\S+[.:]$/.test(first?.text ?? "");

/** By the rules for fixed-width text, with a blank line for each gap. */
function typedRanges(lines: readonly Line[], margins: Extent): Range[] {
  const typed: TextLine[] = [];
  const origins: number[] = [];
  lines.forEach((line, index) => {
    const above = lines[index - 1];
    const chunks = line.phrases.map((phrase) => ({
      text: plainText(phrase),
      column: columnAt(phrase.left - margins.left),
      width: columnAt(phrase.right - phrase.left),
    }));
    for (const each of above && pitchOf(above, line) > BLANK_PITCH ? [[], chunks] : [chunks]) {
      typed.push({ chunks: each.map((chunk) => ({ ...chunk, span: [0, 0] })), mark: null });
      origins.push(index);
    }
  });
  return findTables(typed).map(([first, end]) => [origins[first] as number, (origins[end - 1] as number) + 1]);
}

/** Which stretches of a column's lines are tables. Titles stay outside, as paragraphs. */
export function tableRanges(lines: readonly Line[], margins: Extent): Range[] {
  const isTitle = (line: Line): boolean =>
    line.phrases.length === 1 && Math.abs(centreOf(line) - centreOf(margins)) < CENTRE_SLACK;
  const gapAbove = (index: number): number => {
    const [above, line] = [lines[index - 1], lines[index]];
    return above && line ? pitchOf(above, line) : Infinity;
  };
  const ranges: Range[] = [];
  for (let [from, to] of typedRanges(lines, margins)) {
    if (to === lines.length && gapAbove(to - 1) > FOOTER_PITCH && endsInFolio(lines[to - 1] as Line)) to--;
    const rows = lines.slice(from, to).filter((line) => line.phrases.length > 1);
    const amounts = rows.flatMap(amountsIn);
    if (amounts.length === 0) continue;
    const floor = ranges.at(-1)?.[1] ?? 0;
    const leftmost = Math.max(extentOf(amounts).left - HEADING_OVERHANG, centreOf(margins));
    // In a wide table, the first column of figures and its currency signs lie left of the page's centre.
    const signs = rows.flatMap(({ phrases }) => phrases.filter(({ text }) => CURRENCY.test(text)));
    const { left: figuresLeft } = extentOf([...signs, ...amounts]);
    const isOverFigures = (line: Line): boolean => line.left >= figuresLeft && !isTitle(line);
    const isHeading = (line: Line): boolean => (line.phrases.at(-1)?.left ?? 0) > leftmost || isOverFigures(line);
    from = Math.max(from, floor);
    while (from > floor && gapAbove(from) < BLANK_PITCH && isHeading(lines[from - 1] as Line)) from--;
    for (let at = from; at < to && isTitle(lines[at] as Line); at++) if (gapAbove(at + 1) > BLANK_PITCH) from = at + 1;
    if (gapAbove(to) < OVERLAPPING_PITCH) to++;
    for (let at = from + 1; at < to - 1; at++) {
      if (!isSentence(lines[at] as Line) || Math.min(gapAbove(at), gapAbove(at + 1)) < BLANK_PITCH) continue;
      if (!lines.slice(from, at).some((line) => amountsIn(line).length > 0)) continue;
      ranges.push([from, at]);
      from = at + 1;
    }
    ranges.push([from, to]);
  }
  return ranges;
}
