import type { Document, Part } from "../document/types.js";
import { type Body, bodiesUnder, type Report } from "./bodies.js";
import { type Candidate, keyOf, labelledLines, rankOf } from "./candidates.js";
import { type Sorted, sortCandidates } from "./contents.js";
import { bodiesFromIndex } from "./cross-reference.js";
import { isEarningsRelease, reportsEarnings } from "./earnings.js";
import { fitList, requiredSpecs } from "./form-items.js";
import type { ItemList, ItemSpec } from "./forms.js";
import { isAtPageEdge, type Line, linesOf } from "./lines.js";
import { chooseHeadings } from "./outline.js";
import { isPointer, type Scope, scopeOf } from "./pointers.js";
import { Resolver } from "./resolve.js";
import { contentOf } from "./text.js";
import type { Item, ItemsResult } from "./types.js";

/** An index is followed when the body labels fewer than this share of the Items that it lists. */
const LABELLED_SHARE = 1 / 3;

function nameOf(spec: ItemSpec, list: ItemList): string {
  return list.kind === "quarterly" ? `Part ${spec.part} Item ${spec.id}` : `Item ${spec.id}`;
}

function keysOf(holders: readonly { specs: readonly ItemSpec[] }[], list: ItemList): Set<string> {
  return new Set(holders.flatMap(({ specs }) => specs.map((spec) => keyOf(spec, list))));
}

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

function locateBodies(report: Report, sorted: Sorted, required: readonly ItemSpec[], main: Scope): Body[] {
  const { lines, list } = report;
  const listed = [...new Set(sorted.entries.flatMap(({ specs }) => specs))];
  const expected = [...new Map([...required, ...listed].map((spec) => [keyOf(spec, list), spec])).values()];
  const headings = chooseHeadings(lines, sorted, list, expected);
  const labelled = headings.filter(({ label }) => label === "worded");
  const numbered = headings.filter(({ label }) => label !== "none");
  if (
    list.kind !== "current" &&
    labelled.length < listed.length * LABELLED_SHARE &&
    numbered.length < listed.length / 2
  ) {
    const indexed = bodiesFromIndex(report, sorted.entries, main.pages());
    if (indexed.some(({ ranges }) => ranges.length > 0)) return indexed;
  }
  markRunningHeadings(report, sorted, headings);
  const contentsEnd = sorted.entries.findLast(({ at }) => at < (headings[0]?.at ?? 0))?.last ?? -1;
  const bodies = bodiesUnder(report, headings, expected, contentsEnd);
  const located = keysOf(bodies, list);
  const isMissing = ({ specs }: { specs: readonly ItemSpec[] }): boolean =>
    specs.every((spec) => !located.has(keyOf(spec, list)));
  if (list.kind === "current" || !sorted.entries.some(isMissing)) return bodies;
  // An Item that the contents list may be a section of another, under a heading of its own.
  const indexed = bodiesFromIndex(report, sorted.entries, main.pages());
  return [...bodies, ...indexed.filter((body) => body.headingSpan !== null && isMissing(body))];
}

function itemOf(spec: ItemSpec, body: Body, bodies: readonly Body[], list: ItemList, resolver: Resolver): Item {
  const own = contentOf(body.stretches);
  const points = list.kind !== "current" && isPointer(own.text, spec);
  const target = points ? resolver.resolve(own.text, spec, body) : null;
  const followed = target?.inOtherItem === false ? target.content : null;
  const sharing = bodies.filter(({ stretches }) => stretches === body.stretches).flatMap(({ specs }) => specs);
  return {
    id: spec.id,
    part: spec.part,
    title: body.title ?? spec.title,
    status: points ? "by-reference" : "found",
    ...(followed ?? own),
    pointerOnly: points && !followed,
    pointer: points ? { ...own, target: target?.content.spans ?? [] } : null,
    headingSpan: body.headingSpan,
    combinedWith: sharing.filter((other) => other !== spec).map(({ id }) => id),
  };
}

function notLocated({ id, part, title }: ItemSpec): Item {
  const nothing = { text: "", spans: [], pointerOnly: false, pointer: null, headingSpan: null, combinedWith: [] };
  return { id, part, title, status: "not-located", ...nothing };
}

function withoutItems(form: string | null, main: Part): ItemsResult {
  const mayBeRelease = form === null || form.startsWith("EX-99");
  const earnings = mayBeRelease && isEarningsRelease(main.blocks);
  const warning = form
    ? `Items are read from forms 10-K, 10-Q and 8-K, and this is ${form}`
    : "the file states no form and has no Item headings";
  return { form, earnings, items: [], warnings: earnings ? [] : [warning] };
}

/** Splits a 10-K, 10-Q or 8-K into its Items. */
export function readItems(document: Document): ItemsResult {
  const { cover, source } = document;
  const main = document.parts[0] as Part;
  const lines: Line[] = linesOf(main.blocks);
  const labelled = labelledLines(lines);
  const fit = fitList(cover.form, lines, labelled);
  if (!fit) return withoutItems(cover.form, main);

  const { list } = fit;
  const report: Report = { source, lines, labelled, list };
  const scope = scopeOf(main, lines);
  const required = requiredSpecs(cover, fit);
  const bodies = locateBodies(report, sortCandidates(lines, fit.candidates, list), required, scope);
  const resolver = new Resolver(document, scope, list, bodies);

  const warnings = cover.form ? [] : [`the file states no form; its headings are those of a ${list.form}`];
  const placed = new Map<string, { rank: number; item: Item }>();
  // An Item's own heading outranks a combined one.
  for (const body of bodies.toSorted((a, b) => Number(a.specs.length > 1) - Number(b.specs.length > 1))) {
    for (const spec of body.specs.filter((each) => !placed.has(keyOf(each, list)))) {
      const item = itemOf(spec, body, bodies, list, resolver);
      placed.set(keyOf(spec, list), { rank: rankOf(spec, list), item });
      if (item.pointerOnly && spec.topic)
        warnings.push(`${nameOf(spec, list)} only points elsewhere, and its text is the pointer`);
    }
  }
  const located = keysOf(bodies, list);
  for (const spec of required.filter((each) => !located.has(keyOf(each, list)))) {
    placed.set(keyOf(spec, list), { rank: rankOf(spec, list), item: notLocated(spec) });
    const source = list.kind === "current" ? "is listed in the header" : "is required by the form";
    warnings.push(`${nameOf(spec, list)} (${spec.title}) ${source} but could not be located`);
  }
  const items = [...placed.values()].sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  if (items.length === 0) warnings.push("no Item headings were found");
  const earnings = list.kind === "current" && reportsEarnings(document, items);
  return { form: cover.form ?? list.form, earnings, items, warnings };
}
