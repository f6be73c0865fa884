import type { Span } from "../api/types.js";

interface Run {
  element: HTMLElement;
  start: number;
  end: number;
}

const RUN = "x-r";
const runOf = (element: HTMLElement): Run => ({
  element,
  start: Number(element.getAttribute("data-s")),
  end: Number(element.getAttribute("data-e")),
});

/**
 * The server wraps each stretch of a filing's text in an element that gives its span. A run's characters are
 * consecutive in the source, and only its last can stand for several, as an entity does.
 */
export class Runs {
  private readonly runs: Run[];

  constructor(private readonly page: Document) {
    // The parser moves what is misplaced in a table, so the page's order is not always the source's.
    this.runs = Array.from(page.querySelectorAll<HTMLElement>(RUN), runOf).sort((a, b) => a.start - b.start);
  }

  /** Null if nothing of the span is shown. */
  rangeOf([start, end]: Span): Range | null {
    const first = this.runs[this.firstWhere((run) => run.end > start)];
    const last = this.runs[this.firstWhere((run) => run.start >= end) - 1];
    const [from, to] = [first?.element.firstChild as Text | null, last?.element.firstChild as Text | null];
    if (!first || !last || !from || !to || first.start > last.start) return null;
    const range = this.page.createRange();
    range.setStart(from, Math.max(0, Math.min(start - first.start, from.length - 1)));
    range.setEnd(to, end >= last.end ? to.length : Math.min(end - last.start, to.length));
    return range;
  }

  /** What was clicked: a whole table cell, since its number can be small, or else one character. */
  spanAt({ target, clientX, clientY }: MouseEvent): Span | null {
    const inCell = [...((target as Element).closest("td, th")?.querySelectorAll<HTMLElement>(RUN) ?? [])].map(runOf);
    const clicked = (target as Element).closest<HTMLElement>(RUN);
    const [first, last] = [inCell[0], inCell.at(-1)];
    if (first && last && !clicked?.closest("pre")) return [first.start, last.end];
    if (!clicked) return null;
    const { start, end } = runOf(clicked);
    const caret = this.page.caretPositionFromPoint(clientX, clientY);
    if (caret?.offsetNode !== clicked.firstChild) return [start, end];
    // A caret lies between two characters.
    return [Math.max(start, start + caret.offset - 1), Math.min(end, start + caret.offset + 1)];
  }

  private firstWhere(isReached: (run: Run) => boolean): number {
    let [low, high] = [0, this.runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isReached(this.runs[middle] as Run)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
