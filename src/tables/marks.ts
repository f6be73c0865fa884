import type { Passage, Run } from "../document/types.js";

const RAISED_MARK = /^(?:[\s,()[\]*†‡§#®™]|\d{1,2}(?!\d)|[a-z]{1,3}(?![a-z]))+$/i;
const LONGEST_RAISED_MARK = 24;
const SMALL_MARK = 0.8;
const SUPERSCRIPT = /[¹²³⁰⁴-⁹⁽⁾]/;
const SUPERSCRIPTS = new RegExp(SUPERSCRIPT, "g");
/** Raised, but part of the words or the number. */
const RAISED_TEXT = /^(?:st|nd|rd|th|\)|\()\s*$/;
const MAY_NEED_CLEANING = /[*†‡[\n]|\(\w{1,3}[),]|\. ?\.| [ :]/;
/** Two digits in parentheses are a mark, but not in "401(k)" or "$(12)". */
const PRINTED_MARK =
  /(?<!\b40[13]|\$ ?)\((?:\d{1,2}|[a-rt-z]|[A-H]|[ivx]{2,3})(?:, ?\w{1,2}){0,3}\),?|\[\w\]|[*†‡]+|\/\(\w\)\//g;
/** A label is repeated in the path of every number under it, so a page of text in one cell is cut short. */
const LONGEST_LABEL = 600;
const LEADER = /(?:\. ?){3,}/g;

/** "One- to four-family" leaves its hyphen hanging, and is no broken word. */
const BROKEN_WORD = /\b([a-z]{2,30})-\n(?!(?:to|and|or)\b)([a-z]{2,30})/gi;
const COMPOUND_START =
  /^(?:non|pre|post|long|short|year|quarter|full|part|one|three|six|nine|twelve|per|weighted|period|all)$/i;
const COMPOUND_END =
  /^(?:[A-Z]|(?:term|based|related|bearing|earning|owned|tax|time|date|end|over|party|line|up|off)$)/;

/** Joins a word that is hyphenated over two lines. A compound keeps its hyphen. */
export function mendHyphens(text: string): string {
  if (!text.includes("-\n")) return text;
  return text.replace(BROKEN_WORD, (_, start: string, end: string) =>
    COMPOUND_START.test(start) || COMPOUND_END.test(end) ? `${start}-${end}` : start + end,
  );
}

/** Some filers shrink a mark without raising it. */
function isSmallAfterDigit(text: string, run: Run, before: Run | undefined): boolean {
  return !!before && run.style.size <= SMALL_MARK * before.style.size && /\d/.test(text.charAt(run.at - 1));
}

/** A passage's text with its raised footnote marks turned into spaces, so that positions stay as they were. */
export function withoutRaisedMarks({ text, runs }: Passage): string {
  let result = "";
  for (let index = 0; index < runs.length; index++) {
    const run = runs[index];
    if (!run || !(run.style.raised || isSmallAfterDigit(text, run, runs[index - 1]))) continue;
    const mark = text.slice(run.at, runs[index + 1]?.at ?? text.length);
    if (mark.length > LONGEST_RAISED_MARK || !RAISED_MARK.test(mark)) continue;
    const inMark = runs[index - 1]?.style.raised || runs[index + 1]?.style.raised;
    if (inMark || !RAISED_TEXT.test(mark)) result += text.slice(result.length, run.at) + " ".repeat(mark.length);
  }
  const unmarked = result === "" ? text : result + text.slice(result.length);
  return SUPERSCRIPT.test(unmarked) ? unmarked.replace(SUPERSCRIPTS, " ") : unmarked;
}

/** A label on one line, less its footnote marks and dot leader. A trailing colon stays. */
export function cleanLabel(printed: string): string {
  const text = printed.length > LONGEST_LABEL ? printed.slice(0, LONGEST_LABEL) : printed;
  if (!MAY_NEED_CLEANING.test(text)) return text.trim();
  return mendHyphens(text)
    .replace(PRINTED_MARK, " ")
    .replace(LEADER, " ")
    .replace(/\s+/g, " ")
    .replace(/ :$/, ":")
    .trim();
}

/** Older filings end a heading with a dash where others put a colon. */
export function withoutColon(label: string): string {
  const last = label.at(-1);
  return last === ":" || last === "-" || last === "—" ? label.replace(/ ?(?::|-{1,2}|—)$/, "") : label;
}
