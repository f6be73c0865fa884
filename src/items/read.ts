import type { Document, Part } from "../document/types.js";
import type { Body } from "./bodies.js";
import { keyOf, labelledLines, nameOf, type Report, rankOf } from "./candidates.js";
import { sortCandidates } from "./contents.js";
import { isEarningsRelease, reportsEarnings } from "./earnings.js";
import { fitList, requiredSpecs } from "./form-items.js";
import type { ItemList, ItemSpec } from "./forms.js";
import { linesOf } from "./lines.js";
import { locateBodies, swallowedHeadings } from "./locate.js";
import { isPointer, scopeOf } from "./pointers.js";
import { Resolver } from "./resolve.js";
import { type Content, contentOf } from "./text.js";
import type { Item, ItemsResult } from "./types.js";

interface Located {
  item: Item;
  content: Content;
}

function itemOf(spec: ItemSpec, body: Body, bodies: readonly Body[], list: ItemList, resolver: Resolver): Located {
  const own = contentOf(body.stretches);
  const points = list.kind !== "current" && isPointer(own.text, spec);
  const target = points ? resolver.resolve(own.text, spec, body) : null;
  const followed = target?.inOtherItem === false ? target.content : null;
  const sharing = bodies.filter(({ stretches }) => stretches === body.stretches).flatMap(({ specs }) => specs);
  const content = followed ?? own;
  const item: Item = {
    id: spec.id,
    part: spec.part,
    title: body.title ?? spec.title,
    status: points ? "by-reference" : "found",
    text: content.text,
    spans: content.spans,
    pointerOnly: points && !followed,
    pointer: points ? { text: own.text, spans: own.spans, target: target?.content.spans ?? [] } : null,
    headingSpan: body.headingSpan,
    combinedWith: sharing.filter((other) => other !== spec).map(({ id }) => id),
  };
  return { item, content };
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

/** Each Item that is located or required, in the form's order, with the body that answers it if there is one. */
function answers(bodies: readonly Body[], required: readonly ItemSpec[], list: ItemList): [ItemSpec, Body | null][] {
  const byKey = new Map<string, [ItemSpec, Body | null]>(required.map((spec) => [keyOf(spec, list), [spec, null]]));
  // An Item's own heading comes last, to replace a combined one.
  for (const body of bodies.toSorted((a, b) => b.specs.length - a.specs.length)) {
    for (const spec of body.specs) byKey.set(keyOf(spec, list), [spec, body]);
  }
  return [...byKey.values()].sort(([a], [b]) => rankOf(a, list) - rankOf(b, list));
}

function warningsOn(item: Item, spec: ItemSpec, list: ItemList): string[] {
  const name = nameOf(spec, list);
  // Part III and the short Items point elsewhere as a rule, so only the main ones are worth a warning.
  if (item.pointerOnly && spec.topic) return [`${name} only points elsewhere, and its text is the pointer`];
  const why = list.kind === "current" ? "is listed in the header" : "is required by the form";
  return item.status === "not-located" ? [`${name} (${spec.title}) ${why} but could not be located`] : [];
}

function splitItems(document: Document, onLocated?: (located: Located) => void): ItemsResult {
  const { cover, source } = document;
  const main = document.parts[0] as Part;
  const lines = linesOf(main.blocks);
  const labelled = labelledLines(lines);
  const fit = fitList(cover.form, lines, labelled);
  if (!fit) return withoutItems(cover.form, main);

  const { list } = fit;
  const report: Report = { source, lines, labelled, list };
  const scope = scopeOf(main, lines);
  const required = requiredSpecs(cover, fit);
  const sorted = sortCandidates(lines, fit.candidates, list);
  const bodies = locateBodies(report, sorted, required, scope.pages);
  const resolver = new Resolver(document, scope, list, bodies);

  const warnings = swallowedHeadings(report, sorted, bodies);
  if (!cover.form) warnings.unshift(`the file states no form; its headings are those of form ${list.form}`);
  const items = answers(bodies, required, list).map(([spec, body]) => {
    const located = body && itemOf(spec, body, bodies, list, resolver);
    if (located) onLocated?.(located);
    const item = located?.item ?? notLocated(spec);
    warnings.push(...warningsOn(item, spec, list));
    return item;
  });
  if (items.length === 0) warnings.push("no Item headings were found");
  const earnings = list.kind === "current" && reportsEarnings(document, items);
  return { form: cover.form ?? list.form, earnings, items, warnings };
}

/** Splits a 10-K, 10-Q or 8-K into its Items. */
export function readItems(document: Document): ItemsResult {
  return splitItems(document);
}

/** Each located Item with the lines of its text. An `Item` does not carry them, so that it stays small and plain. */
export function locateItems(document: Document): Located[] {
  const all: Located[] = [];
  splitItems(document, (located) => all.push(located));
  return all;
}
