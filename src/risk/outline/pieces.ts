import { endsSentence } from "../../items/text.js";
import type { TextRange } from "../../prose/paragraphs.js";
import { sentenceRanges } from "../../prose/sentences.js";
import { commonest, type Look, type Stretch } from "./looks.js";
import { BULLET, hasFullStop, isCapitals, isStatement, isUnfinished, NUMBER } from "./wording.js";

/** A paragraph, or the caption that opens one, or the rest of it. */
export interface Piece {
  /** In the Item's text. */
  range: TextRange;
  /** On one line. */
  text: string;
  look: Look;
  /** It opens with a bullet or a number. */
  listed: boolean;
  centred: boolean;
  /** The next piece is the rest of its paragraph. */
  runIn: boolean;
}

/** A name in italics within an italic title is set upright. */
const LONGEST_GAP = 30;
const SHORTEST_CAPITALS = 10;
const CLOSING = /^\s?[.:]["”’)]?|^\s?[-–—]{1,2}(?=\s|\p{Lu})/u;
const LONE_MARK = /^(?:\S|\(?\w{1,2}[.)])$/u;

const oneLine = (text: string): string => text.replace(/\s+/g, " ");
const markLength = (text: string): number => (BULLET.exec(text) ?? NUMBER.exec(text))?.[0].length ?? 0;

/** Each line of the text with its stretches. A mark that stands alone goes with the line after it. */
function* paragraphsOf(text: string, stretches: readonly Stretch[]): Generator<Stretch[]> {
  let open: Stretch[] = [];
  for (const stretch of stretches) {
    const [first, last] = [open[0], open.at(-1)];
    if (first && last) {
      const isMark = open.length === 1 && LONE_MARK.test(text.slice(...first.range));
      const ending = text.slice(Math.max(0, last.range[1] - 3), last.range[1]);
      // Unwrapping, or a table's cell, can run a caption on from the line before it.
      const isSetOff = stretch.opensLine && stretch.look !== "" && stretch.look !== last.look && hasFullStop(ending);
      if (!isMark && (isSetOff || text.slice(last.range[1], stretch.range[0]).includes("\n"))) {
        yield open;
        open = [];
      }
    }
    open.push(stretch);
  }
  if (open.length > 0) yield open;
}

/** The stretches in other type that open a paragraph, after its mark. */
function leadOf(text: string, paragraph: readonly Stretch[], from: number): Stretch[] {
  const lead: Stretch[] = [];
  for (const stretch of paragraph.filter(({ neutral, range }) => !neutral && range[1] > from)) {
    const last = lead.at(-1);
    if (!last && stretch.look === "") break;
    if (last && stretch.look !== last.look) {
      const ending = text.slice(Math.max(0, stretch.range[0] - 4), stretch.range[0]).trimEnd();
      const opensAnother =
        endsSentence(ending) || (stretch.opensLine && !/^\p{Ll}/u.test(text.charAt(stretch.range[0])));
      if (opensAnother || (stretch.look === "" && stretch.range[1] - last.range[1] > LONGEST_GAP)) break;
    }
    if (stretch.look !== "") lead.push(stretch);
  }
  return lead;
}

/** Where the caption that opens a paragraph ends, if emphasis up to `end` makes one. */
function captionEnd(text: string, [from, to]: TextRange, end: number): number | null {
  const rest = text.slice(end, to);
  if (!/\p{L}{2}/u.test(rest)) return to;
  const closing = CLOSING.exec(rest)?.[0];
  if (closing) return end + closing.length;
  const caption = text.slice(from, end);
  if (!/^\s/.test(rest) && !/^\p{Lu}/u.test(rest)) return null;
  if (/[.:?–—-]["”’)]?$/.test(caption.slice(-2))) return end;
  if (/^\s+["“]?\p{Lu}/u.test(rest) && !isUnfinished(caption)) return end;
  // The emphasis stops a word or two short of the paragraph's end.
  return rest.length < Math.min(LONGEST_GAP, caption.length / 2) ? to : null;
}

function capitalsEnd(paragraph: string): number | null {
  const [, end = 0] = sentenceRanges(paragraph).next().value ?? [];
  if (isCapitals(paragraph)) return paragraph.length;
  return end >= SHORTEST_CAPITALS && isCapitals(paragraph.slice(0, end)) ? end : null;
}

export function pieceOf(text: string, range: TextRange, like: Omit<Piece, "range" | "text">): Piece {
  const slice = text.slice(...range);
  const from = range[1] - slice.trimStart().length;
  return { ...like, range: [from, range[1]], text: oneLine(slice.trimStart()) };
}

function cut(text: string, paragraph: readonly Stretch[], mayRecur = true): Piece[] {
  const [from, to] = [paragraph[0]?.range[0] ?? 0, paragraph.at(-1)?.range[1] ?? 0];
  const mark = markLength(text.slice(from, to));
  const body = { look: "", listed: mark > 0, centred: paragraph[0]?.centred ?? false, runIn: false };
  const lead = leadOf(text, paragraph, from + mark);
  const styledEnd = lead.length > 0 ? captionEnd(text, [from, to], lead.at(-1)?.range[1] ?? to) : null;
  const end = styledEnd ?? from + (capitalsEnd(text.slice(from, to)) ?? 0);
  if (end === from) return [pieceOf(text, [from, to], body)];

  const type = styledEnd === null ? "" : (commonest(lead, ({ look }) => look)?.look ?? "");
  const look = isCapitals(text.slice(from, end)) ? `${type} capitals`.trim() : type;
  if (end === to) return [pieceOf(text, [from, to], { ...body, look })];
  const rest = paragraph.filter(({ range }) => range[0] >= end);
  const [next] = rest;
  // A heading, and the first title on the line below it.
  if (mayRecur && next?.opensLine && text.slice(end, next.range[0]).trim() === "")
    return [pieceOf(text, [from, end], { ...body, look }), ...cut(text, rest, false)];
  return [
    pieceOf(text, [from, end], { ...body, look, runIn: true }),
    pieceOf(text, [end, to], { ...body, listed: false }),
  ];
}

/** Whether a caption goes on in the next block. */
function isBroken(before: Piece, after: Piece): boolean {
  const type = ({ look }: Piece): string => look.replace(/ ?capitals/, "");
  if (before.look === "" || after.look === "" || type(before) !== type(after)) return false;
  if (before.runIn || after.listed || endsSentence(before.text)) return false;
  if (isUnfinished(before.text) || /^(?:\p{Ll}+|AND|OR)\b/u.test(after.text)) return true;
  return before.look === after.look && isStatement(before.text) && !/^(?:risks?|factors)\b/i.test(before.text);
}

/** An Item's text in pieces, which between them hold every word once. */
export function piecesOf(text: string, stretches: readonly Stretch[]): Piece[] {
  const chains: [Piece, ...Piece[]][] = [];
  for (const paragraph of paragraphsOf(text, stretches)) {
    for (const piece of cut(text, paragraph)) {
      const chain = chains.at(-1);
      if (chain && isBroken(chain.at(-1) as Piece, piece)) chain.push(piece);
      else chains.push([piece]);
    }
  }
  return chains.map(([first, ...others]) => {
    const last = others.at(-1);
    return last ? pieceOf(text, [first.range[0], last.range[1]], { ...first, runIn: last.runIn }) : first;
  });
}
