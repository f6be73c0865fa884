import { sentenceRanges } from "../../prose/sentences.js";
import { type Piece, pieceOf } from "./pieces.js";
import { isCategory, isPreamble, isSignpost, isStatement, refersBack } from "./wording.js";

export interface Titled {
  pieces: readonly Piece[];
  /** Positions in `pieces`, in order. */
  titles: number[];
}

/** In characters. A shorter entry of a list is part of the sentence that opens the list. */
const SHORTEST_LISTED_FACTOR = 300;

/** A paragraph cut after its first sentence. */
function cutAtSentence(text: string, piece: Piece): Piece[] {
  const [from, to] = piece.range;
  const end = from + (sentenceRanges(text.slice(from, to)).next().value?.[1] ?? 0);
  if (end === to) return [piece];
  return [pieceOf(text, [from, end], { ...piece, runIn: true }), pieceOf(text, [end, to], { ...piece, listed: false })];
}

/** The last resort: each paragraph from `start` on is a factor, unless it only carries on from the one before. */
export function paragraphTitles(text: string, all: readonly Piece[], start: number): Titled {
  const pieces: Piece[] = [];
  const titles: number[] = [];
  const prose = all.slice(start).filter((piece) => isStatement(piece.text));
  const isList = prose.filter(({ listed }) => listed).length > 0.8 * prose.length;
  all.forEach((piece, at) => {
    const before = all[at - 1];
    const isLabel = !piece.runIn && (isCategory(piece.text) || isSignpost(piece.text));
    const opensGroup = titles.length === 0 || (before !== undefined && isCategory(before.text));
    const carriesOn =
      before?.runIn ||
      (piece.listed && !isList && piece.text.length < SHORTEST_LISTED_FACTOR) ||
      (!piece.runIn && !isStatement(piece.text)) ||
      /^\p{Ll}+\b/u.test(piece.text) ||
      refersBack(sentenceOpening(piece.text));
    if (at < start || isLabel || (carriesOn && !opensGroup)) {
      pieces.push(piece);
      return;
    }
    titles.push(pieces.length);
    pieces.push(...cutAtSentence(text, piece));
  });
  return { pieces, titles };
}

/** Gives a first factor to each category whose prose has no title, so that neither is lost in the factor before. */
export function withOpeningTitles(text: string, { pieces: all, titles: found }: Titled): Titled {
  const isTitle = new Set(found);
  const isHeading = (at: number): boolean =>
    !isTitle.has(at) && all[at]?.runIn === false && isCategory(all[at]?.text ?? "");
  const looks = new Set(found.filter((at) => isHeading(at - 1)).map((at) => all[at - 1]?.look));
  // Where titles have no type of their own, one may have been missed. Otherwise such prose introduces the titles after it.
  const arePlain = all[found[0] ?? 0]?.look === "";
  const hasTitleAhead: boolean[] = [];
  for (let at = all.length - 1; at >= 0; at--)
    hasTitleAhead[at] = isTitle.has(at) || (!isHeading(at) && (hasTitleAhead[at + 1] ?? false));

  const titled: { pieces: Piece[]; titles: number[] } = { pieces: [], titles: [] };
  all.forEach((piece, at) => {
    const isProse = piece.look === "" && !piece.listed && isStatement(piece.text) && !isTitle.has(at);
    const isUntitled = arePlain ? !isPreamble(sentenceOpening(piece.text)) : !hasTitleAhead[at] && at > (found[0] ?? 0);
    const opens = isProse && isHeading(at - 1) && isUntitled && (arePlain || looks.has(all[at - 1]?.look));
    if (opens || isTitle.has(at)) titled.titles.push(titled.pieces.length);
    titled.pieces.push(...(opens ? cutAtSentence(text, piece) : [piece]));
  });
  return titled;
}

function sentenceOpening(text: string): string {
  return text.slice(0, sentenceRanges(text).next().value?.[1]);
}

/** How many pieces the Item's introduction has, where no title marks its end. */
export function introductionLength(pieces: readonly Piece[], isIntroduction: (text: string) => boolean): number {
  const end = pieces.findIndex(
    ({ text }) => !isSignpost(text) && (isCategory(text) || !(isPreamble(text) || isIntroduction(text))),
  );
  return end < 0 ? pieces.length : end;
}
