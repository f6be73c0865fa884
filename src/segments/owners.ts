import type { TableCell } from "../tables/types.js";
import type { Verdict } from "./classifier/classify.js";
import type { FinancialTable, Header } from "./layout/headers.js";
import { isReconciling } from "./lexicon/roles.js";
import type { FigureKind } from "./types.js";
import type { Attributed } from "./xbrl/attribution.js";
import { isTaggedReconciling } from "./xbrl/tags.js";

/** One of the names that say whose figure a cell is. */
export interface Owner {
  name: string;
  kind: FigureKind;
  confidence: number;
  header: Header | null;
  /** For a total: one of the amounts that it adds up, which measures the same thing. */
  term?: TableCell;
}

export type NameOfMember = (member: string) => string;

const GROUPS_SEARCHED = 20;

const ownerOf = (header: Header, kind: FigureKind, confidence: number): Owner => ({
  name: header.name,
  kind,
  confidence,
  header,
});

function taggedOwners(segments: readonly Attributed[], path: readonly Header[], nameOf: NameOfMember): Owner[] {
  const position = ({ header }: Attributed): number => (header ? path.indexOf(header) : -1);
  return segments
    .toSorted((a, b) => position(a) - position(b))
    .map(({ header, kind, member }) => {
      const name = header?.name ?? nameOf(member);
      return { name, kind: isReconciling(name) ? "reconciling" : kind, confidence: 1, header };
    });
}

function classifiedOwners(path: readonly Header[], verdicts: ReadonlyMap<Header, Verdict>): Owner[] {
  return path.flatMap((header) => {
    const verdict = verdicts.get(header);
    return verdict ? ownerOf(header, verdict.kind, verdict.confidence) : [];
  });
}

/** The lists of headers that hold segments, each with its surest one's confidence. */
function segmentLists(owners: Iterable<Owner[]>): Map<Header[], number> {
  const lists = new Map<Header[], number>();
  for (const { header, confidence } of Array.from(owners).flat()) {
    if (header && header.axis !== "heading")
      lists.set(header.siblings, Math.max(confidence, lists.get(header.siblings) ?? 0));
  }
  return lists;
}

/** Corporate and eliminated amounts that are listed among the segments, or beside the group that holds them. */
function reconcilingOwner(
  cell: TableCell,
  path: readonly Header[],
  lists: ReadonlyMap<Header[], number>,
): Owner | null {
  for (const header of path) {
    if (header.role !== "reconciling") continue;
    const groups = header.siblings.slice(0, GROUPS_SEARCHED).map(({ children }) => lists.get(children));
    const confidence = lists.get(header.siblings) ?? groups.find(Boolean);
    if (confidence) return ownerOf(header, "reconciling", confidence);
  }
  const listed =
    cell.fact && isTaggedReconciling(cell.fact) ? path.findLast((header) => lists.has(header.siblings)) : undefined;
  return listed ? ownerOf(listed, "reconciling", 1) : null;
}

/** The cells that the segments add up to, by arithmetic or by their label. */
function totalOwners(
  financial: FinancialTable,
  owned: ReadonlyMap<TableCell, Owner[]>,
  lists: ReadonlyMap<Header[], number>,
): Map<TableCell, Owner> {
  const totals = new Map<TableCell, Owner>();
  const add = (cell: TableCell, header: Header | undefined, confidence: number, term?: TableCell): void => {
    if (owned.has(cell) || totals.has(cell)) return;
    totals.set(cell, { name: header?.label ?? "Total", kind: "total", confidence, header: header ?? null, term });
  };
  for (const [cell, owners] of owned) {
    const { header, kind, confidence } = owners.at(-1) as Owner;
    if (!header || header.axis === "heading") continue;
    const total = financial.sums[header.axis].get(cell);
    const label = total && financial.headersOf.get(total)?.findLast(({ axis }) => axis === header.axis);
    if (
      total &&
      (label?.siblings === header.siblings ||
        label === header.parent ||
        /^total|^consolidated/i.test(label?.label ?? "total"))
    ) {
      add(total, label, confidence, kind === "reconciling" ? undefined : cell);
    }
  }
  for (const [cell, path] of financial.headersOf) {
    const header = path.findLast(({ siblings, role }) => lists.has(siblings) && role === "total");
    if (header) add(cell, header, lists.get(header.siblings) ?? 0);
  }
  return totals;
}

/** Whose figure each cell of a table is. A tagged cell goes by its tags, and any other by the verdicts on its headers. */
export function findOwners(
  financial: FinancialTable,
  tags: ReadonlyMap<TableCell, Attributed[]>,
  verdicts: ReadonlyMap<Header, Verdict>,
  nameOf: NameOfMember,
): Map<TableCell, Owner[]> {
  const owned = new Map<TableCell, Owner[]>();
  for (const [cell, path] of financial.headersOf) {
    const segments = tags.get(cell);
    const owners = segments ? taggedOwners(segments, path, nameOf) : classifiedOwners(path, verdicts);
    if (owners.length > 0) owned.set(cell, owners);
  }
  if (owned.size === 0) return owned;

  const lists = segmentLists(owned.values());
  for (const [cell, path] of financial.headersOf) {
    const reconciling = reconcilingOwner(cell, path, lists);
    if (reconciling)
      owned.set(cell, [...(owned.get(cell) ?? []).filter(({ header }) => header !== reconciling.header), reconciling]);
  }
  for (const [cell, total] of totalOwners(financial, owned, lists)) owned.set(cell, [total]);
  return owned;
}
