import { type Body, bodiesUnder } from "./bodies.js";
import { type Candidate, keyOf, keysOf, nameOf, type Report, rankOf } from "./candidates.js";
import type { Sorted } from "./contents.js";
import { bodiesFromIndex } from "./cross-reference.js";
import type { ItemSpec } from "./forms.js";
import { isAtPageEdge, isText, type Line } from "./lines.js";
import { chooseHeadings } from "./outline.js";
import type { PageMap } from "./page-ranges.js";

/** An index is followed when the body has headings for less than these shares of the Items that it lists. */
const HEADED_SHARE = { worded: 1 / 3, numbered: 1 / 2 };

/** A heading at the top of a page that starts no Item is a running header. An 8-K may head two clauses of one Item. */
function markRunningHeadings({ lines, list }: Report, sorted: Sorted, chosen: readonly Candidate[]): void {
  if (list.kind === "current") return;
  const starts = new Set(chosen);
  for (const candidate of sorted.headings) {
    const { at, last, bodyOffset, label, interrupts } = candidate;
    if (starts.has(candidate) || bodyOffset !== null || label !== "worded" || interrupts) continue;
    if (isAtPageEdge(lines, at, -1)) for (const line of lines.slice(at, last + 1)) line.noise = true;
  }
}

/** Finds where each Item is: under its heading or, where the body has few, on the pages that an index gives. */
export function locateBodies(
  report: Report,
  sorted: Sorted,
  required: readonly ItemSpec[],
  pages: () => PageMap,
): Body[] {
  const { list } = report;
  const listed = [...new Set(sorted.entries.flatMap(({ specs }) => specs))];
  const expected = [...new Map([...required, ...listed].map((spec) => [keyOf(spec, list), spec])).values()];
  const headings = chooseHeadings(report.lines, sorted, list, expected);
  const fromIndex = (): Body[] => (list.kind === "current" ? [] : bodiesFromIndex(report, sorted.entries, pages()));

  const worded = headings.filter(({ label }) => label === "worded").length;
  const numbered = headings.filter(({ label }) => label !== "none").length;
  if (worded < listed.length * HEADED_SHARE.worded && numbered < listed.length * HEADED_SHARE.numbered) {
    const indexed = fromIndex();
    if (indexed.some(({ ranges }) => ranges.length > 0)) return indexed;
  }

  markRunningHeadings(report, sorted, headings);
  const contentsEnd = sorted.entries.findLast(({ at }) => at < (headings[0]?.at ?? 0))?.last ?? -1;
  const bodies = bodiesUnder(report, headings, expected, contentsEnd);
  const located = keysOf(bodies, list);
  const isMissing = ({ specs }: Body | Candidate): boolean => specs.every((spec) => !located.has(keyOf(spec, list)));
  if (!sorted.entries.some(isMissing)) return bodies;
  // An Item that the contents list may be a section of another, under a heading of its own.
  return [...bodies, ...fromIndex().filter((body) => body.headingSpan !== null && isMissing(body))];
}

/** Warns of each Item that holds what looks like a later Item's heading, since it may have run on too far. */
export function swallowedHeadings(
  { lines, list }: Report,
  { headings, withBody }: Sorted,
  bodies: readonly Body[],
): string[] {
  const strays = headings.filter(
    (heading) =>
      heading.titled &&
      heading.label === "worded" &&
      !heading.interrupts &&
      withBody.has(heading) &&
      isText(lines[heading.at] as Line),
  );
  return bodies.flatMap(({ specs, ranges }) => {
    const own = specs.at(-1);
    const stray = strays.find(
      ({ at, specs: [spec] }) =>
        own && rankOf(spec, list) > rankOf(own, list) && ranges.some(([from, to]) => from < at && at < to),
    );
    return own && stray
      ? `${nameOf(own, list)} holds what looks like a heading of ${nameOf(stray.specs[0], list)}`
      : [];
  });
}
