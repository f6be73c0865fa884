import { styleShare } from "../document/passage.js";
import { type ItemList, type ItemSpec, squeeze } from "./forms.js";
import { type Label, type Reading, readLabel, readPart } from "./label.js";
import { type Line, neighbour, passageOfLine } from "./lines.js";
import { carriesOn, readsAsSentence, TITLE_LENGTH, titleEnd } from "./title.js";
import type { FormPart } from "./types.js";

/** A line that starts with an Item's number: a heading, a contents entry, a running header or a cross-reference. */
export interface Candidate {
  /** Several for a combined heading. */
  specs: [ItemSpec, ...ItemSpec[]];
  title: string;
  /** The heading's first and last lines. */
  at: number;
  last: number;
  /** Where the body starts in the last line's passage, if the heading runs into it. */
  bodyOffset: number | null;
  /** How the line names the Item: as "Item 7", by a bare number, or by its title alone. */
  label: "worded" | "number" | "none";
  /** The title is one that the form gives this number. */
  titled: boolean;
  emphasised: boolean;
  /** The line before it stops in the middle of a sentence. */
  interrupts: boolean;
  /** It reads on as a sentence, so it is no heading. */
  inSentence: boolean;
}

/** A line with a label, or with only a Part. */
export interface LabelledLine {
  at: number;
  label: Label | null;
  part: FormPart | null;
}

/** The main document, ready to be split. */
export interface Report {
  source: string;
  lines: readonly Line[];
  labelled: readonly LabelledLine[];
  list: ItemList;
}

const MAY_BE_LABELLED = /^(?:i ?t ?e ?m|p ?a ?r ?t|\d{1,2}[a-c]?[.)]?\s+[a-z[])/i;
const MID_SENTENCE = /(?:\b(?:in|see|under|to|and|of|our|the|also|within|at|with|entitled|captioned)|[,“("])$/;
const SECOND_LABEL = /(?:\band|&|;|\/)\s+(?=item\s)/i;
const MOST_TITLE_LINES = 4;

/** What tells one Item from another in a form. */
export function keyOf({ id, part }: ItemSpec, list: ItemList): string {
  return list.kind === "quarterly" ? `${part}-${id}` : id;
}

export function keysOf(holders: readonly { specs: readonly ItemSpec[] }[], list: ItemList): Set<string> {
  return new Set(holders.flatMap(({ specs }) => specs.map((spec) => keyOf(spec, list))));
}

export function nameOf(spec: ItemSpec, list: ItemList): string {
  return list.kind === "quarterly" ? `Part ${spec.part} Item ${spec.id}` : `Item ${spec.id}`;
}

/** Sorts Items into the form's order. */
export function rankOf({ id, part }: ItemSpec, list: ItemList): number {
  const letter = /[A-Z]$/.test(id) ? id.charCodeAt(id.length - 1) - 64 : 0;
  return (list.kind === "quarterly" && part === "II" ? 100 : 0) + Number.parseFloat(id) + letter / 10;
}

export function labelledLines(lines: readonly Line[]): LabelledLine[] {
  const labelled: LabelledLine[] = [];
  lines.forEach((line, at) => {
    if (!MAY_BE_LABELLED.test(line.text)) return;
    const { text } = passageOfLine(line);
    const label = readLabel(text);
    const part = readPart(text);
    if (label || part?.end === text.length) labelled.push({ at, label, part: part?.part ?? null });
  });
  return labelled;
}

/** The form's Item with this number. Filers also insert their own, such as "4A. Executive Officers". */
function specFor(id: string, list: ItemList, part: FormPart | null): ItemSpec | undefined {
  const numbered = list.specs.filter((spec) => spec.id === id);
  const listed = numbered.find((spec) => spec.part === part) ?? numbered[0];
  const base = listed || !/[A-Z]$/.test(id) ? undefined : specFor(id.slice(0, -1), list, part);
  if (!base || base.topic === "exhibits" || list.kind === "current") return listed;
  return { id, part: base.part, title: "", pattern: /^executiveofficers/ };
}

function isEmphasised(line: Line): boolean {
  const [first] = line.passages;
  const style = first?.runs[0]?.style;
  return Boolean(
    first && (style?.bold || style?.underline || first.text.startsWith("ITEM") || styleShare(first, "bold") > 0.5),
  );
}

function interrupts(lines: readonly Line[], at: number): boolean {
  const before = lines[neighbour(lines, at, -1)];
  if (before?.block.kind !== "paragraph") return false;
  return (
    MID_SENTENCE.test(before.text.slice(-12)) ||
    (before.block === lines[at]?.block && /[a-z] [a-z]+$/.test(before.text.slice(-30)))
  );
}

type Extent = Pick<Candidate, "title" | "last" | "bodyOffset" | "inSentence">;

/** Reads the title that starts at `from` in line `at`, and in the lines after it while they carry it on. */
function readTitle(lines: readonly Line[], at: number, from: number, spec: ItemSpec): Extent {
  const passage = passageOfLine(lines[at] as Line);
  const end = titleEnd(passage, from, spec);
  const after = passage.text.slice(end, end + TITLE_LENGTH);
  const gap = /^[\s.:–—-]*/.exec(after)?.[0].length ?? 0;
  const bodyOffset = gap < after.length ? end + gap : null;
  let title = passage.text.slice(from, end).trim();
  const titled = spec.pattern.test(squeeze(title));
  const inSentence = readsAsSentence(title, after, titled);
  // "Item 3. There are none." has no title, and is all body.
  if (inSentence && !titled && /[.:] [A-Z]/.test(passage.text.slice(from - 2, from + 1))) {
    return { title: "", last: at, bodyOffset: from, inSentence: false };
  }
  let last = at;
  while (bodyOffset === null && last - at < MOST_TITLE_LINES) {
    const next = lines[last + 1];
    if (!next || MAY_BE_LABELLED.test(next.text) || !carriesOn(title, next.text, spec, false)) break;
    title += ` ${next.text}`;
    last++;
  }
  return { title: title.replace(/\s+/g, " ").replace(/[\s.:]$/, ""), last, bodyOffset, inSentence };
}

function candidateOf(
  lines: readonly Line[],
  { at, label }: { at: number; label: Label },
  reading: Reading,
  list: ItemList,
  part: FormPart | null,
): Candidate | null {
  const line = lines[at] as Line;
  const own = passageOfLine(line).text.slice(reading.end, reading.end + TITLE_LENGTH);
  const isApart = own === "" && !MAY_BE_LABELLED.test(lines[at + 1]?.text ?? "");
  const opening = squeeze((isApart ? (lines[at + 1]?.text ?? "") : own).slice(0, 80));
  const [id = "", ...otherIds] = reading.ids;
  const matching = list.specs.filter((spec) => spec.id === id && spec.pattern.test(opening));
  const spec = matching.find((match) => match.part === part) ?? matching[0] ?? specFor(id, list, part);
  if (!spec) return null;
  const titled = spec.pattern.test(opening);
  if (!titled && (reading.needsTitle || !label.worded)) return null;

  const extent = isApart && titled ? readTitle(lines, at + 1, 0, spec) : readTitle(lines, at, reading.end, spec);
  const second = SECOND_LABEL.exec(extent.title);
  const secondIds = second && readLabel(extent.title.slice(second.index + second[0].length))?.readings.at(-1)?.ids;
  const others = [...otherIds, ...(secondIds ?? [])].filter((other) => other !== id);
  return {
    ...extent,
    specs: [spec, ...others.flatMap((other) => specFor(other, list, spec.part) ?? [])],
    at,
    label: label.worded ? "worded" : "number",
    titled,
    emphasised: isEmphasised(line),
    interrupts: interrupts(lines, at),
  };
}

/** Reads each labelled line against a form's list. A 10-Q's Part comes from the title or, failing that, from what went before. */
export function findCandidates(lines: readonly Line[], labelled: readonly LabelledLine[], list: ItemList): Candidate[] {
  const candidates: Candidate[] = [];
  let current: FormPart | null = null;
  for (const { at, label, part } of labelled) {
    current = part ?? current;
    for (const reading of label?.readings ?? []) {
      const candidate: Candidate | null = label && candidateOf(lines, { at, label }, reading, list, current);
      if (!candidate) continue;
      candidates.push(candidate);
      if (candidate.titled && !candidate.inSentence) current = candidate.specs[0].part;
      break;
    }
  }
  return candidates;
}
