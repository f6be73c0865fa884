import { sentenceRanges } from "../../prose/sentences.js";
import type { Piece } from "./pieces.js";
import {
  hasFullStop,
  isCategory,
  isPreamble,
  isSignpost,
  isStatement,
  NUMBER,
  refersBack,
  unmarked,
} from "./wording.js";

/** In characters. */
const LONGEST_TITLE = 650;
const LONGEST_UNSTOPPED = 260;
const USUAL_TITLE = 150;
/** Where this many titles have no full stop, that is the filer's style, and sentences that have one are body. */
const STYLE_COUNT = 6;
const LEAST_SCORE = -0.3;

const WARNS = /\b(?:may|could|might|risks?|harm\w*|advers\w+|fail\w*|subject|depend\w*|face|unable|if|cannot)\b/i;
const DETAIL = /\b(?:19|20)\d\d\b|[$%]|\(|\bsuch as\b|\bfor example\b/;
const ANAPHOR = /\b(?:also|these|such(?! as)|this|further|other (?:factors|risks))\b/i;

const sentenceCount = (text: string): number => [...sentenceRanges(text)].length;
const stemsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\b[a-z]{5}/g));

function overlap(stems: ReadonlySet<string>, others: readonly Piece[]): number {
  const theirs = stemsOf(others.map(({ text }) => text).join(" "));
  return [...stems].filter((stem) => theirs.has(stem)).length / Math.max(1, stems.size);
}

/** Higher for a short paragraph that reads like a title. The weights were fitted on the titles of styled filings. */
function titleScore(pieces: readonly Piece[], at: number): number {
  const { text } = pieces[at] as Piece;
  const [before, stems] = [pieces[at - 1], stemsOf(text)];
  const looksAhead =
    overlap(stems, pieces.slice(at + 1, at + 3)) - overlap(stems, pieces.slice(Math.max(0, at - 2), at));
  return (
    (WARNS.test(text) ? 0.7 : 0) +
    (before && isCategory(before.text) ? 3 : 0) +
    (DETAIL.test(text) ? -0.7 : 0) +
    (ANAPHOR.test(text) ? -1 : 0) +
    (refersBack(text) ? -3 : 0) +
    (sentenceCount(unmarked(text)) > 1 ? -0.5 : 0) +
    ((pieces[at + 1]?.text.length ?? 0) > text.length ? 0.3 : 0) +
    3.5 * looksAhead -
    Math.max(0, text.length - USUAL_TITLE) / 250
  );
}

/** Whether a paragraph stands where a title can: above prose, and outside a list that a body opened. */
function isPlacedAsTitle(pieces: readonly Piece[], at: number): boolean {
  const [before, piece, next] = [pieces[at - 1], pieces[at] as Piece, pieces[at + 1]];
  if (!next || next.listed || /^\p{Ll}+\b/u.test(next.text) || isCategory(next.text)) return false;
  if (piece.runIn || before?.runIn || (piece.listed && before?.listed)) return false;
  if (before?.text.endsWith(":") && !isPreamble(before.text) && !isCategory(before.text)) return false;
  return !piece.listed || NUMBER.test(piece.text) || (isStatement(piece.text) && next.text.length > piece.text.length);
}

function isWordedAsTitle(text: string): boolean {
  if (text.length > (hasFullStop(text) ? LONGEST_TITLE : LONGEST_UNSTOPPED) || /[:;,]$/.test(text)) return false;
  const mostSentences = hasFullStop(text) ? 2 : 1;
  return (
    /^["“]?\p{Ll}?\p{Lu}.*\p{L}{3}/u.test(text) &&
    sentenceCount(text) <= mostSentences &&
    !isCategory(text) &&
    !isSignpost(text)
  );
}

/** The positions of the titles in text whose type shows none: short paragraphs of one sentence or two, with prose after them. */
export function plainTitles(pieces: readonly Piece[]): number[] {
  const all = [...pieces.keys()].filter(
    (at) => isPlacedAsTitle(pieces, at) && isWordedAsTitle(unmarked(pieces[at]?.text ?? "")),
  );
  const textAt = (at: number): string => pieces[at]?.text ?? "";
  const first = all.findIndex((at) => !isPreamble(textAt(at)));
  const candidates = first < 0 ? [] : all.slice(first);
  const isCandidate = new Set(candidates);
  // A label above a title is a heading.
  const isAboveTitle = (at: number): boolean =>
    !isStatement(textAt(at)) && isCandidate.has(at + 1) && isStatement(textAt(at + 1));
  const unstopped = candidates.filter((at) => !hasFullStop(textAt(at)) && !isAboveTitle(at));
  const stopped = candidates.filter((at) => hasFullStop(textAt(at)) && titleScore(pieces, at) > LEAST_SCORE);
  if (
    unstopped.length >= Math.min(STYLE_COUNT, 2 * stopped.length + 2) &&
    unstopped.length > stopped.filter((at) => sentenceCount(textAt(at)) === 1).length
  )
    return unstopped;

  // Of two in a row, one is the last sentence of a body or the first of the next.
  const titles: number[] = [];
  const forgotten = unstopped.filter((at) => isStatement(textAt(at)) && titleScore(pieces, at) > 0);
  for (const at of [...stopped, ...forgotten].sort((a, b) => a - b)) {
    if (titles.at(-1) !== at - 1) titles.push(at);
    else if (titleScore(pieces, at) > titleScore(pieces, at - 1)) titles[titles.length - 1] = at;
  }
  return titles;
}
