import type { Passage } from "../document/types.js";
import { type ItemSpec, squeeze } from "./forms.js";

/** No title is longer. */
export const TITLE_LENGTH = 260;

const BREAKS = new RegExp(
  [
    "\\n",
    "(?<!\\b(?:Inc|INC|Co|CO|Corp|CORP|No|Ltd|[A-Z]|(?:Item|ITEM) \\d\\d?))[.:](?=\\s)",
    "\\s[-–—]{1,2}\\s|--|—",
    "\\s(?=\\(?(?:None|NONE|Not [Aa]pplicable|NOT APPLICABLE|N/A|Omitted|Inapplicable|Not [Rr]equired)\\b)",
    // Capitals give way to a sentence.
    "(?<=[A-Z]{4})\\s(?=[A-Z][a-z]+\\s)",
  ].join("|"),
  "g",
);
const LINKING_WORD = "(?:and|of|on|or|for|to|with|about|in|that|under)";
const ENDS_UNFINISHED = new RegExp(`(?:\\b${LINKING_WORD}|[,;&])$`, "i");
const STARTS_UNFINISHED = new RegExp(`^(?:and|of|or|AND|OF|OR|And|Of|${LINKING_WORD})\\s`);
const SENTENCE_WORD =
  /\b(?:is|are|was|were|has|have|will|may|should|see|above|below|herein|hereof|contains?|includes?|included|describes?|discusses|provides?|sets? forth|(?:of|in|to) (?:this|our|the company.s) (?:annual|quarterly|current|report|form|\d{4})|for (?:a|an|more|further|additional)|(?:in|of) part [iv]+)\b/i;
const PROSE = /^[^(]*? [a-z]+ \S+ [a-z]+\b/;
/** Words that filers use in titles besides the form's own. */
const VARIANT_WORDS =
  "the our company companys shareholder stock consolidated disclosures accounting unaudited control persons promoters reports form k".split(
    " ",
  );

function wordsOf(text: string): string[] {
  return text
    .split(/[\s/-]+/)
    .map(squeeze)
    .filter(Boolean);
}

/** Whether `next` carries on an unfinished `title`, rather than starting the Item's body. */
export function carriesOn(title: string, next: string, spec: ItemSpec, sameBlock: boolean): boolean {
  if (next.length > TITLE_LENGTH / 2 || SENTENCE_WORD.test(next)) return false;
  if (ENDS_UNFINISHED.test(title) || STARTS_UNFINISHED.test(next)) return true;
  const added = squeeze(next);
  if (added !== "" && squeeze(spec.title).startsWith(squeeze(title) + added)) return true;
  const [known, used, words] = [wordsOf(spec.title), wordsOf(title), wordsOf(next)];
  return (
    sameBlock &&
    words.every((word) => known.includes(word) || VARIANT_WORDS.includes(word)) &&
    words.some((word) => known.includes(word) && !used.includes(word))
  );
}

/** Where bold, underlined or italic text that opens the title gives way to plainer text. */
function emphasisEnd({ runs }: Passage, from: number): number[] {
  const first = runs.findLastIndex((run) => run.at <= from);
  const style = (["bold", "underline", "italic"] as const).find((name) => runs[first]?.style[name]);
  const plain = style && runs.find((run, index) => index > first && !run.style[style]);
  return plain && plain.at < from + TITLE_LENGTH ? [plain.at - from] : [];
}

/** How many characters at the start of `text` spell the form's own title, or 0. */
function officialLength(text: string, spec: ItemSpec): number {
  const official = squeeze(spec.title);
  const lower = text.toLowerCase();
  let matched = 0;
  for (let at = 0; at < lower.length; at++) {
    const character = lower.charAt(at);
    if (character < "a" || character > "z") continue;
    if (character !== official[matched++]) return 0;
    if (matched === official.length) return at + 1;
  }
  return 0;
}

/** Where the title that starts at `from` ends. A heading can run into its first paragraph. */
export function titleEnd(passage: Passage, from: number, spec: ItemSpec): number {
  const rest = passage.text.slice(from, from + TITLE_LENGTH);
  const breaks = [...Array.from(rest.matchAll(BREAKS), (match) => match.index), ...emphasisEnd(passage, from)]
    .filter((at) => at > 0 && !/^\w\w$/.test(rest.slice(at - 1, at + 1)))
    .sort((a, b) => a - b);
  const between = (start: number, end?: number): string =>
    rest
      .slice(start, end)
      .replace(/^[\s.:–—-]+/, "")
      .trim();
  const firstBreak = breaks.find((at, index) => {
    const next = between(at, breaks[index + 1]);
    return next !== "" && !carriesOn(between(0, at), next, spec, true);
  });
  const end = firstBreak ?? rest.length;
  // With nothing to set the title off, a sentence that starts right after the form's own words ends it.
  const official = officialLength(rest, spec);
  const after = rest.slice(official, end);
  const runsOn = official > 0 && /^ [A-Z(]/.test(after) && (SENTENCE_WORD.test(after) || PROSE.test(after));
  return from + (runsOn ? official : end);
}

/** Whether what stands in a title's place is part of a sentence, as in a cross-reference. */
export function readsAsSentence(title: string, after: string, titled: boolean): boolean {
  const [outsideBrackets = ""] = title.split("(");
  if (title.length >= TITLE_LENGTH || SENTENCE_WORD.test(outsideBrackets) || /.["”]/.test(outsideBrackets)) return true;
  return (
    (!titled && /^[a-z]{2,}\b/.test(title)) ||
    (outsideBrackets === title && /^(?:[,"”)]|\.["”]| ?[a-z]{2})/.test(after))
  );
}
