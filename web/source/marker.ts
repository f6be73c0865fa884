import type { Span } from "../api/types.js";
import { Runs } from "./runs.js";
import { levelOf, SHADE_LEVELS, type Shade, shadeColour } from "./shades.js";

type View = Window & typeof globalThis;

const [YELLOW, PALE_YELLOW] = ["#ffe600", "#fff3a0"];
/** A passage in the yellow that makes one number stand out would glare. */
const LONGEST_BRIGHT = 80;
/** In pixels. What lies closer than this to an edge is not yet in view. */
const MARGIN = 48;

/** Marks a filing from outside its frame. Highlights change no element, so the filing is never laid out again. */
export class Marker {
  readonly runs: Runs;
  private readonly sheet: CSSStyleSheet;
  private readonly styled = new Set<string>();

  constructor(readonly view: View) {
    this.runs = new Runs(view.document);
    this.sheet = new view.CSSStyleSheet();
    view.document.adoptedStyleSheets = [this.sheet];
  }

  /** Brings a span into view, and highlights it unless it is only a place to look. False if it is not shown. */
  show(span: Span | null, isPlain = false): boolean {
    const range = span && this.runs.rangeOf(span);
    const isLong = range !== null && range.toString().length > LONGEST_BRIGHT;
    this.paint("source", YELLOW, range && !isPlain && !isLong ? [range] : [], 1);
    this.paint("passage", PALE_YELLOW, isLong && !isPlain ? [range] : [], 1);
    if (range) this.reveal(range, isLong);
    return range !== null;
  }

  shade(shades: readonly Shade[]): void {
    for (const level of SHADE_LEVELS) {
      const own = shades.filter(({ strength }) => levelOf(strength) === level);
      this.paint(
        `shade${level}`,
        shadeColour(level),
        own.flatMap(({ span }) => this.runs.rangeOf(span) ?? []),
        0,
      );
    }
  }

  private paint(name: string, colour: string, ranges: Range[], priority: number): void {
    const { CSS, Highlight } = this.view;
    if (ranges.length === 0) return void CSS.highlights.delete(name);
    // Each rule is worked out for every run, so one is added only when it is first needed.
    if (!this.styled.has(name)) this.sheet.insertRule(`x-r::highlight(${name}) { background-color: ${colour} }`);
    this.styled.add(name);
    CSS.highlights.set(name, Object.assign(new Highlight(...ranges), { priority }));
  }

  private reveal(range: Range, isLong: boolean): void {
    const { view } = this;
    const [width, height] = [view.innerWidth - MARGIN, view.innerHeight];
    let box = range.getBoundingClientRect();
    if (box.top < 2 * MARGIN || box.bottom > height - MARGIN) {
      // This also lays out a page that was skipped for being far away.
      range.startContainer.parentElement?.scrollIntoView({ block: "center" });
      box = range.getBoundingClientRect();
      view.scrollBy(0, box.top - (isLong ? 2 * MARGIN : height / 2));
    }
    // As little to the right as will do, to keep the rows' labels in sight.
    view.scrollTo(isLong ? 0 : Math.max(0, view.scrollX + box.right - width), view.scrollY);
  }
}
