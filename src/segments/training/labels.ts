import { groupBy } from "../../collections.js";
import type { Fact } from "../../document/types.js";
import type { TableCell } from "../../tables/types.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import { namesPlace } from "../lexicon/places.js";
import type { SegmentKind } from "../types.js";
import { attributeTags, type FactOf } from "../xbrl/attribution.js";
import { taggedSegments } from "../xbrl/tags.js";

export interface Label {
  /** Null for a header that is not a segment. */
  kind: SegmentKind | null;
  /**
   * `tag`: its own numbers are tagged. `value`: they are tagged in another table. `name`: only its name is to go by.
   * `made`: it is in a table that was made from a tagged one.
   */
  basis: "tag" | "value" | "name" | "made";
}

/** Filers tag the notes but not the MD&A, whose tables are the most like a release's. A number printed in both is one fact. */
function factFinder(facts: readonly Fact[]): FactOf {
  const byValue = groupBy(facts, (fact) => `${Math.abs(fact.value)} ${fact.end}`);
  const members = (fact: Fact): string =>
    taggedSegments(fact)
      .map(({ member }) => member)
      .join();
  return ({ fact, value, printed, periodEnd }: TableCell) => {
    if (fact || value === null || (Number.isInteger(printed) && Math.abs(printed) < 30)) return fact;
    const [first, ...others] = byValue.get(`${Math.abs(value)} ${periodEnd}`) ?? [];
    return first && others.every((other) => members(other) === members(first)) ? first : null;
  };
}

function isPlainRevenue(fact: Fact | null | undefined): boolean {
  if (!fact || /Deferred|Liability|Obligation/.test(fact.concept) || !/Revenue|Sales|Premiums/.test(fact.concept))
    return false;
  return (
    taggedSegments(fact).length === 0 && Object.keys(fact.dimensions).every((axis) => /Product|Service/.test(axis))
  );
}

function labelTable(table: FinancialTable, factOf: FactOf, labels: Map<Header, Label>): void {
  const tags = attributeTags(table, factOf);
  for (const header of table.headers) {
    const tagged = header.cells.map((cell) => tags.get(cell)).filter((segments) => segments !== undefined);
    const own = header.cells.some((cell) => cell.fact);
    if (tagged.length === 0 || (!own && tagged.length < header.cells.length / 2)) continue;
    const named = tagged.flatMap((segments) => segments.find((segment) => segment.header === header) ?? []);
    const kind = named.length >= tagged.length / 2 && header.role !== "reconciling" ? (named[0]?.kind ?? null) : null;
    // Where no label was found for a member, this one may be it.
    const unsure =
      kind === null &&
      header.measure === "none" &&
      tagged.every((segments) => segments.some((segment) => !segment.header));
    // Some filers tag each line of revenue as a concept of its own, or on an axis of their own, and not as a product.
    const untaggedProduct =
      kind === null && header.role === "name" && header.cells.every((cell) => isPlainRevenue(factOf(cell)));
    if (!unsure && !untaggedProduct) labels.set(header, { kind, basis: own ? "tag" : "value" });
  }
}

/** Labels from the filer's own inline XBRL. A header that the tags say nothing about is left out. */
export function labelHeaders(tables: readonly FinancialTable[], facts: readonly Fact[]): Map<Header, Label> {
  const labels = new Map<Header, Label>();
  const factOf = factFinder(facts);
  for (const table of tables) labelTable(table, factOf, labels);

  const kinds = new Map(Array.from(labels).flatMap(([{ key }, { kind }]) => (kind ? [[key, kind] as const] : [])));
  for (const header of tables.flatMap((table) => table.headers)) {
    if (labels.has(header) || header.cells.some((cell) => cell.fact)) continue;
    const kind = kinds.get(header.key);
    const mayBeUntaggedSegment = header.measure === "none" || header.measure === "revenue";
    if (kind === "business" && !namesPlace(header.name) && !/\bother\b/.test(header.key))
      labels.set(header, { kind, basis: "name" });
    else if (!kind && !mayBeUntaggedSegment && header.metric === null)
      labels.set(header, { kind: null, basis: "name" });
  }
  return labels;
}
