import type { Document, Part } from "../document/types.js";
import type { Body } from "./bodies.js";
import type { ItemSpec } from "./forms.js";
import type { Line, Range } from "./lines.js";
import { citedExhibits, followPointer, type Scope, scopeOf } from "./pointers.js";
import { type Content, contentOf } from "./text.js";

/** Content this short is another pointer or a line of a contents page. */
const SHORTEST_CONTENT = 80;

/** Follows the pointers of one document, reading each exhibit once. */
export class Resolver {
  private readonly exhibits = new Map<Part, Scope>();
  /** The stretches of the main document that already are some Item's text. */
  private readonly claimed: Range[];

  constructor(
    private readonly document: Document,
    private readonly main: Scope,
    bodies: readonly Body[],
  ) {
    // Filers append whole sections to the last Items, so those claim nothing.
    const own = bodies.filter(({ specs }) => specs.every(({ topic, part }) => topic !== "exhibits" && part !== "IV"));
    this.claimed = own.flatMap((body) => body.ranges);
  }

  /** What a pointer leads to, unless that is missing from the file or is part of another Item. */
  resolve(pointer: string, spec: ItemSpec, body: Body): Content | null {
    const plain = pointer.replace(/\s+/g, " ");
    const stretches = this.inExhibits(plain, spec) ?? this.laterInReport(plain, spec, body);
    const content = stretches && contentOf(stretches);
    return content && content.text.length >= SHORTEST_CONTENT ? content : null;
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

  private laterInReport(pointer: string, spec: ItemSpec, body: Body): Line[][] | null {
    const { lines } = this.main;
    const from = body.ranges.at(-1)?.[1];
    if (spec.topic === undefined || from === undefined) return null;
    const ranges = followPointer(pointer, { ...this.main, range: [from, lines.length] }, spec);
    const isClaimed = ([start]: Range): boolean => this.claimed.some((range) => range[0] <= start && start < range[1]);
    if (ranges.length === 0 || (spec.topic !== "statements" && ranges.every(isClaimed))) return null;
    this.claimed.push(...ranges);
    return ranges.map((range) => lines.slice(...range));
  }
}
