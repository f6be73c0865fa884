import { type Candidate, keyOf, rankOf } from "./candidates.js";
import type { ItemList } from "./forms.js";
import { readPart } from "./label.js";
import type { Line } from "./lines.js";
import { endsSentence } from "./text.js";

export interface Sorted {
  /** Entries of a contents page or a cross-reference index. */
  entries: Candidate[];
  headings: Candidate[];
  /** The headings that have text of their own before the next. */
  withBody: ReadonlySet<Candidate>;
}

/** An entry of a contents page is shorter than this. */
const ENTRY_LENGTH = 300;
const PROSE_LENGTH = 140;
/** This many headings with nothing between them are a list, if the body has them too. */
const LIST_LENGTH = 3;

const PAGE_AT_END = /(?:\s|\.\.)(?:[A-Z]{1,3}-?)?\d{1,3}(?:\s?[-–—]\s?(?:[A-Z]{1,3}-?)?\d{1,3})?\*?(?:,? ?\([a-z]\))?$/;
const OTHER_NUMBER = /\b(?:notes?|items?|exhibits?|rule|section|no\.|and|through|on pages?|part)\s+\S+$/i;
export const SHORT_ANSWER = /^\W?(?:none|not applicable|n\/a|omitted|inapplicable|not required)\b/i;

function endsInPage(text: string): boolean {
  const end = text.slice(-30);
  return PAGE_AT_END.test(end) && !OTHER_NUMBER.test(end);
}

function isPaged(lines: readonly Line[], { at, last }: Candidate): boolean {
  return lines.slice(at, last + 1).some(({ text }) => text.length < ENTRY_LENGTH && endsInPage(text));
}

function isProse({ text, block }: Line): boolean {
  if (block.furniture || endsInPage(text) || (text.length < PROSE_LENGTH && readPart(text))) return false;
  return text.length > PROSE_LENGTH || endsSentence(text) || SHORT_ANSWER.test(text);
}

function hasBody(lines: readonly Line[], candidate: Candidate, until: number): boolean {
  const line = lines[candidate.last] as Line;
  const paged = isPaged(lines, candidate);
  if (candidate.bodyOffset !== null && !paged) {
    // "Not applicable" in a table's last column is what an index prints in place of a page.
    if (line.block.kind === "paragraph" || line.text.length > ENTRY_LENGTH) return true;
  }
  for (let at = candidate.last + 1; at < until; at++) {
    const next = lines[at] as Line;
    const isSameTable = next.block === line.block && next.block.kind === "grid";
    if (!(isSameTable && paged) && isProse(next)) return true;
  }
  return false;
}

/** Groups candidates that follow one another in the form's order, with no prose between them. */
function denseRuns(candidates: readonly Candidate[], withBody: ReadonlySet<Candidate>, list: ItemList): Candidate[][] {
  const runs: Candidate[][] = [];
  candidates.forEach((candidate, index) => {
    const previous = candidates[index - 1];
    const follows =
      previous && !withBody.has(previous) && rankOf(previous.specs[0], list) < rankOf(candidate.specs[0], list);
    if (!follows) runs.push([]);
    runs.at(-1)?.push(candidate);
  });
  return runs;
}

/** Tells the entries of contents pages and indexes from the headings of the body. */
export function sortCandidates(lines: readonly Line[], all: readonly Candidate[], list: ItemList): Sorted {
  const candidates = all.filter((candidate) => !candidate.inSentence);
  const inFlow = candidates.filter(({ at }) => !lines[at]?.block.furniture);
  const withBody = new Set(
    inFlow.filter((candidate, index) => hasBody(lines, candidate, inFlow[index + 1]?.at ?? lines.length)),
  );
  const bodies = new Map<string, number>();
  const keyFor = (candidate: Candidate): string => keyOf(candidate.specs[0], list);
  for (const candidate of withBody) bodies.set(keyFor(candidate), (bodies.get(keyFor(candidate)) ?? 0) + 1);
  const hasBodyElsewhere = (candidate: Candidate): boolean =>
    (bodies.get(keyFor(candidate)) ?? 0) > (withBody.has(candidate) ? 1 : 0);

  const paged = new Set(inFlow.filter((candidate) => isPaged(lines, candidate)));
  const entries = new Set<Candidate>();
  for (const run of denseRuns(inFlow, withBody, list)) {
    const pagedCount = run.filter((candidate) => paged.has(candidate)).length;
    const isList = run.length >= LIST_LENGTH && run.filter(hasBodyElsewhere).length > run.length / 2;
    const isContents = isList || (pagedCount > 1 && pagedCount >= run.length / 3);
    for (const candidate of run) {
      const isRow = lines[candidate.at]?.block.kind === "grid";
      if (isContents || (paged.has(candidate) && (isRow || hasBodyElsewhere(candidate)))) entries.add(candidate);
    }
  }
  return { entries: [...entries], headings: candidates.filter((candidate) => !entries.has(candidate)), withBody };
}
