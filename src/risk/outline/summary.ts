import { squeeze } from "../../items/forms.js";
import { sentenceRanges } from "../../prose/sentences.js";
import type { Piece } from "./pieces.js";
import { isCategory, isStatement, isSummaryTitle } from "./wording.js";

/** In characters. An entry of a summary is a title, or little more. */
const LONGEST_ENTRY = { listed: 900, plain: 450 };
/** The list starts within this many pieces of the summary's title. */
const LIST_REACH = 6;
/** A summary is at most this share of the Item. */
const LARGEST_SHARE = 0.4;

function isEntry({ text, listed, look }: Piece): boolean {
  if (listed || look !== "") return text.length <= LONGEST_ENTRY.listed;
  return text.length <= LONGEST_ENTRY.plain && [...sentenceRanges(text)].length === 1;
}

/** Where the summary's first category is printed again, or -1. */
function endByRepeat(pieces: readonly Piece[], start: number): number {
  const first = pieces.findIndex(({ text }, at) => at > start && at <= start + LIST_REACH && isCategory(text));
  if (first < 0) return -1;
  const title = squeeze(pieces[first]?.text ?? "");
  const limit = (pieces[start]?.range[0] ?? 0) + LARGEST_SHARE * (pieces.at(-1)?.range[1] ?? 0);
  return pieces.findIndex(({ text, range }, at) => at > first && range[0] < limit && squeeze(text) === title);
}

/** Where the list after the summary's title gives way to prose, less the captions of that prose. */
function endOfList(pieces: readonly Piece[], start: number): number {
  const opensList = (at: number): boolean => pieces.slice(at, at + 4).every(isEntry);
  let end = start + 1;
  while (end <= start + LIST_REACH && !opensList(end)) end++;
  if (end > start + LIST_REACH) return start + 1;
  const first = end;
  const isRestOfEntry = (at: number): boolean =>
    pieces[at - 1]?.runIn === true &&
    pieces[at - 1]?.listed === true &&
    (pieces[at]?.text.length ?? 0) <= LONGEST_ENTRY.plain;
  while (end < pieces.length && (isEntry(pieces[end] as Piece) || isRestOfEntry(end))) end++;
  if (end >= pieces.length) return pieces.length;

  // A first factor can open with short paragraphs and a list of its own.
  const isSentence = (at: number): boolean => pieces[at]?.listed === false && isStatement(pieces[at]?.text ?? "");
  const firstListed = pieces.findIndex(({ listed }, at) => listed && at >= first);
  const title = pieces.findIndex(
    ({ look }, at) =>
      at > firstListed &&
      at < end &&
      isSentence(at) &&
      isSentence(at + 1) &&
      (look !== "" ? pieces[at + 1]?.look === "" : pieces[at + 1]?.text.endsWith(":")),
  );
  if (title >= 0) end = title + 1;
  const lastListed = pieces.findLastIndex(({ listed }, at) => listed && at >= first && at < end - 1);
  if (lastListed >= 0) return lastListed + (pieces[lastListed]?.runIn ? 2 : 1);
  end--;
  while (end > first && !isStatement(pieces[end - 1]?.text ?? "")) end--;
  return end;
}

/** The pieces after a risk summary that opens the Item, or before one that closes it. */
export function withoutSummary(pieces: readonly Piece[]): readonly Piece[] {
  // Further in, a bare "Summary" is a factor's sub-caption.
  const start = pieces.findIndex(
    ({ text, runIn }, at) => !runIn && isSummaryTitle(text) && (at <= LIST_REACH || /risk/i.test(text)),
  );
  if (start < 0) return pieces;
  const opens = (pieces[start]?.range[0] ?? 0) < (pieces.at(-1)?.range[1] ?? 0) * LARGEST_SHARE;
  const repeat = endByRepeat(pieces, start);
  const end = repeat >= 0 ? repeat : endOfList(pieces, start);
  if (end === pieces.length) return opens ? pieces.slice(start + 1) : pieces.slice(0, start);
  // With no list under it, "Summary" is a caption like any other.
  return end === start + 1 ? pieces : pieces.toSpliced(start, end - start);
}
