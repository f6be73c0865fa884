import type { Piece } from "./pieces.js";
import { plainTitles } from "./plain-titles.js";
import { styledTitles } from "./styled-titles.js";
import { isStatement } from "./wording.js";

/** Titles that stand further apart than this on average, in characters, are strays. */
const WIDEST_SPACING = { styled: 25_000, plain: 6_500 };
/** So few titles are believed only if the first is within as many pieces of the introduction. */
const FEW = 3;
/** More titles are believed unless this share of the text comes before the first. */
const LATEST_START = 0.4;

const lengthOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { text }) => sum + text.length, 0);

/** Whether titles are spread through the text after the introduction, as a filer's are. */
function areSpread(
  pieces: readonly Piece[],
  titles: readonly number[],
  introduction: number,
  spacing: number,
): boolean {
  const [first] = titles;
  const length = lengthOf(pieces.slice(Math.min(introduction, first ?? 0)));
  if (first === undefined || length / titles.length > spacing) return false;
  if (first <= introduction + FEW) return true;
  return titles.length > FEW && lengthOf(pieces.slice(introduction, first)) <= LATEST_START * length;
}

/** The positions of the filer's own titles, known by their type or else by their shape. Null if there seem to be none. */
export function findTitles(pieces: readonly Piece[], introduction: number): number[] | null {
  const styled = styledTitles(pieces);
  const isStyled = areSpread(pieces, styled, introduction, WIDEST_SPACING.styled);
  const labels = styled.filter((at) => !isStatement(pieces[at]?.text ?? ""));
  if (isStyled && labels.length <= styled.length / 2) return styled;

  const plain = plainTitles(pieces);
  if (!areSpread(pieces, plain, introduction, WIDEST_SPACING.plain)) return isStyled ? styled : null;
  // Labels that each stand above a plain title are its headings.
  const isPlain = new Set(plain);
  const areHeadings =
    labels.filter((at) => isPlain.has(at + 1)).length > labels.length / 2 && plain.length > 2 * labels.length;
  return isStyled && !areHeadings ? styled : plain;
}
