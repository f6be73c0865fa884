import type { Document, Part } from "../document/types.js";
import type { Body } from "./bodies.js";
import type { ItemList, ItemSpec } from "./forms.js";
import { readPart } from "./label.js";
import type { Line, Range } from "./lines.js";
import { mergeRanges } from "./page-ranges.js";
import { citedExhibits, citesShareholdersReport, followPointer, type Scope, scopeOf } from "./pointers.js";
import { type Content, contentOf } from "./text.js";

export interface Target {
  content: Content;
  /** The content already is part of another Item's text, so it does not become this one's too. */
  inOtherItem: boolean;
}

const LAST_ANNUAL_REPORT = /\b10-K\b|\bannual report\b/i;
/** Content this short is another pointer or a line of a contents page. */
const SHORTEST_CONTENT = 80;
const NOTES = /^notes to (?:the )?(?:consolidated )?financial statements\W*$/im;
const NOTES_LENGTH = 200;

function withoutPartHeading(lines: Line[]): Line[] {
  const last = lines.findLastIndex(({ block }) => !block.furniture);
  const text = lines[last]?.text ?? "";
  return readPart(text)?.end === text.length ? lines.slice(0, last) : lines;
}

/** Follows the pointers of one document, reading each exhibit once. */
export class Resolver {
  private readonly exhibits = new Map<Part, Scope>();
  /** The stretches of the main document that already are some Item's text. */
  private readonly claimed: Range[];

  constructor(
    private readonly document: Document,
    private readonly main: Scope,
    private readonly list: ItemList,
    bodies: readonly Body[],
  ) {
    // Filers append whole sections to the last Items, so those claim nothing.
    const own = bodies.filter(({ specs }) => specs.every(({ topic, part }) => topic !== "exhibits" && part !== "IV"));
    this.claimed = own.flatMap((body) => body.ranges);
  }

  /** What a pointer leads to, or null if that is not in the file or cannot be found. */
  resolve(pointer: string, spec: ItemSpec, body: Body): Target | null {
    const plain = pointer.replace(/\s+/g, " ");
    if (this.list.kind === "quarterly" && LAST_ANNUAL_REPORT.test(plain)) return null;
    const target = (stretches: Line[][] | null, inOtherItem: boolean): Target | null => {
      const content = contentOf(stretches ?? []);
      return content.text.length >= SHORTEST_CONTENT ? { content, inOtherItem } : null;
    };
    return (
      target(this.inExhibits(plain, spec), false) ??
      target(this.laterInReport(plain, spec, body), false) ??
      target(this.inOtherItem(plain, spec), true)
    );
  }

  private inOtherItem(pointer: string, spec: ItemSpec): Line[][] | null {
    if (spec.topic !== "market-risk" || citesShareholdersReport(pointer)) return null;
    return followPointer(pointer, this.main, spec).map((range) => this.main.lines.slice(...range));
  }

  private inExhibits(pointer: string, spec: ItemSpec): Line[][] | null {
    const { exhibits, isOwnExhibit } = citedExhibits(pointer, this.document.parts);
    for (const part of exhibits) {
      const scope = this.exhibits.get(part) ?? scopeOf(part);
      this.exhibits.set(part, scope);
      // A report filed in pieces has one exhibit to an Item, but a note or a subsection is only part of its exhibit.
      const isWhole =
        isOwnExhibit && spec.topic !== "market-risk" && (spec.topic === "statements" || !/\bnotes?\b/i.test(pointer));
      if (isWhole) return [scope.lines.filter((line, at) => at > 0 || !/^exhibit\s+\S+$/i.test(line.text))];
      const ranges = followPointer(pointer, scope, spec);
      if (ranges.length > 0) return ranges.map((range) => scope.lines.slice(...range));
    }
    return null;
  }

  /** The stretches after `from` that no Item has taken. */
  private unclaimed(from: number): Range[] {
    const end = this.main.lines.length;
    const taken = mergeRanges([[0, from], ...this.claimed]);
    return taken
      .map(([, start], index): Range => [start, taken[index + 1]?.[0] ?? end])
      .filter(([start, to]) => start < to);
  }

  private laterInReport(pointer: string, spec: ItemSpec, body: Body): Line[][] | null {
    const from = body.ranges.at(-1)?.[1];
    if (spec.topic === undefined || from === undefined) return null;
    const size = (ranges: Range[]): number => ranges.reduce((sum, [start, end]) => sum + end - start, 0);
    const found = this.unclaimed(from).map((range) => followPointer(pointer, { ...this.main, range }, spec));
    const [ranges = []] = found.sort((a, b) => size(b) - size(a));
    const stretches = ranges.map((range) => withoutPartHeading(this.main.lines.slice(...range)));
    // Where the statements are in a report that is not here, what follows the signatures is only their schedules.
    const hasNotes = stretches.some((lines) =>
      lines.some(({ text }) => text.length < NOTES_LENGTH && NOTES.test(text)),
    );
    if (spec.topic === "statements" && citesShareholdersReport(pointer) && !hasNotes) return null;
    this.claimed.push(...ranges);
    return stretches;
  }
}
