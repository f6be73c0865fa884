import { printedPages } from "../document/pages.js";
import type { Block } from "../document/types.js";
import type { Line, Range } from "./lines.js";

/** Printed pages from `first` to `last`, inclusive. */
export interface PageRange {
  prefix: string;
  first: number;
  last: number;
}

/** The lines of a printed page, if the part has it. */
export type PageMap = (prefix: string, number: number) => Range | undefined;

const PAGE = "(?:([A-Z]{1,2})-?)?(\\d{1,3})(?!\\d)";
const PAGE_RANGE = new RegExp(`\\b${PAGE}(?:\\s?(?:[-–—]{1,2}|to|through|thru)\\s?(?:page )?${PAGE})?`, "g");
const MOST_RANGES = 40;

/** Reads a list such as "3-9, 20 and F-1 through F-30". */
export function readPageRanges(text: string): PageRange[] {
  return Array.from(text.matchAll(PAGE_RANGE), ([, prefix = "", first, , last]) => ({
    prefix,
    first: Number(first),
    last: Math.max(Number(first), Number(last ?? first)),
  })).slice(0, MOST_RANGES);
}

export function mapPages(blocks: readonly Block[], lines: readonly Line[]): PageMap {
  const firstLines: number[] = [];
  lines.forEach(({ position }, at) => {
    while (firstLines.length <= position) firstLines.push(at);
  });
  const ranges = new Map<string, Range>();
  for (const { prefix, number, from, to } of printedPages(blocks)) {
    const label = `${prefix}${number}`;
    if (!ranges.has(label)) ranges.set(label, [firstLines[from] ?? lines.length, firstLines[to] ?? lines.length]);
  }
  return (prefix, number) => {
    const near = (step: number): Range | undefined => ranges.get(`${prefix}${number + step}`);
    // A page that is only a picture has no lines, but has a place between its neighbours.
    const [before, after] = [near(-1) ?? near(-2), near(1) ?? near(2)];
    return near(0) ?? (before && after && before[1] === after[0] ? [after[0], after[0]] : undefined);
  };
}

/** The lines of a range's first and last pages, or null if either is missing or they are out of order. */
export function locatePages(pages: PageMap, { prefix, first, last }: PageRange): { first: Range; last: Range } | null {
  const opening = pages(prefix, first);
  // The last page of a run often prints no number.
  const closing = pages(prefix, last) ?? (last > first + 1 ? pages(prefix, last - 1) : undefined);
  return opening && closing && opening[0] <= closing[0] ? { first: opening, last: closing } : null;
}

/** In order, with those that touch or overlap made one. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: Range[] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else if (from < to) merged.push([from, to]);
  }
  return merged;
}
