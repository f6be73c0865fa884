import { groupBy } from "../../collections.js";
import { agree, type Entry, isTagged, periodKey, TOTAL } from "./entries.js";
import { usualName } from "./metric-names.js";
import { compareText } from "./timeline.js";

type Identity = "segment" | "metric";

/** An amount with fewer significant digits may recur by chance. */
const DISTINCTIVE_DIGITS = 3;
/** An amount that more names share says nothing about any two of them. */
const MOST_SHARING = 6;

const isDistinctive = ({ value }: Entry): boolean =>
  String(Math.abs(value)).replace(/0+$|\./g, "").length >= DISTINCTIVE_DIGITS;

/** What must be the same for two names' amounts to be compared. */
const contextOf = (entry: Entry, identity: Identity): string =>
  `${identity === "segment" ? entry.metric : entry.segment} ${periodKey(entry)} ${entry.currency}`;

/** The pairs of names that share distinctive amounts, those with most first. */
function pairsSharingAmounts(entries: readonly Entry[], identity: Identity): string[][] {
  const shared = groupBy(entries.filter(isDistinctive), (entry) => `${contextOf(entry, identity)} ${entry.value}`);
  const pairs = [...shared.values()].flatMap((same) => {
    const names = [...new Set(same.map((entry) => entry[identity]))].sort();
    return names.length > MOST_SHARING
      ? []
      : names.flatMap((a, index) => names.slice(index + 1).map((b) => `${a}\n${b}`));
  });
  return [...groupBy(pairs, (pair) => pair)]
    .sort(([a, first], [b, second]) => second.length - first.length || compareText(a, b))
    .map(([pair]) => pair.split("\n"));
}

/** For each period in which both have amounts, those of each. */
function overlaps(a: readonly Entry[], b: readonly Entry[], identity: Identity): [Entry[], Entry[]][] {
  const others = groupBy(b, (entry) => contextOf(entry, identity));
  return [...groupBy(a, (entry) => contextOf(entry, identity))].flatMap(([context, own]): [Entry[], Entry[]][] => {
    const theirs = others.get(context);
    return theirs ? [[own, theirs]] : [];
  });
}

/** Gives one identity to names whose overlapping periods mostly agree, where `mayJoin` allows it. */
function link(entries: readonly Entry[], identity: Identity, mayJoin: (a: Entry[], b: Entry[]) => boolean): void {
  const members: Map<string, Entry[]> = groupBy(entries, (entry) => entry[identity]);
  const anyOf = new Map([...members].map(([name, [first]]) => [name, first as Entry]));
  for (const pair of pairsSharingAmounts(entries, identity)) {
    // A usual name outlives the other.
    const [kept, joined] = pair.map((name) => anyOf.get(name)?.[identity] as string).sort() as [string, string];
    const [a = [], b = []] = [members.get(kept), members.get(joined)];
    if (kept === joined || !mayJoin(a, b)) continue;
    const results = overlaps(a, b, identity).map(([own, theirs]) =>
      own.some((one) => theirs.some((other) => agree(one, other))),
    );
    if (results.filter(Boolean).length * 2 <= results.length) continue;
    for (const entry of b) entry[identity] = kept;
    members.set(kept, [...a, ...b]);
  }
}

/** Where a table prints both "Net sales" and a larger "Total revenues", only the larger takes the usual name. */
function unifyMetrics(entries: readonly Entry[]): void {
  const usual = new Map([...new Set(entries.map(({ metric }) => metric))].map((words) => [words, usualName(words)]));
  const named = entries.filter(({ metric }) => usual.get(metric));
  const together = groupBy(
    named,
    (entry) => `${entry.filing.order} ${entry.table} ${contextOf(entry, "metric")} ${usual.get(entry.metric)}`,
  );
  const votes = new Map<string, number>();
  for (const same of together.values()) {
    const [largest, ...others] = same.sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
    for (const { metric } of others.filter((other) => other.metric !== largest.metric && !agree(other, largest))) {
      votes.set(metric, (votes.get(metric) ?? 0) - 1).set(largest.metric, (votes.get(largest.metric) ?? 0) + 1);
    }
  }
  for (const entry of named) if ((votes.get(entry.metric) ?? 0) >= 0) entry.metric = usual.get(entry.metric) as string;
}

/** Where a filing repeats a name's amounts in an untagged table, the classifier may have given it another kind. */
function adoptSurerKind(same: readonly Entry[]): void {
  const amountOf = (entry: Entry): string => `${contextOf(entry, "segment")} ${entry.value}`;
  const surer = new Map(
    same
      .filter((entry) => isDistinctive(entry) && (isTagged(entry) || entry.kind === "reconciling"))
      .map((entry) => [amountOf(entry), entry.kind]),
  );
  for (const guessed of groupBy(
    same.filter((entry) => !isTagged(entry)),
    ({ table }) => table,
  ).values()) {
    const kind = guessed.map((entry) => surer.get(amountOf(entry))).find(Boolean);
    if (kind) for (const entry of guessed) entry.kind = kind;
  }
}

/** "Other" means something else in each list. So does a name that one filing uses for two kinds of segment. */
function separateKinds(entries: readonly Entry[]): void {
  const uses = groupBy(entries, ({ filing, segment }) => `${filing.order} ${segment}`);
  for (const same of uses.values()) adoptSurerKind(same);
  const ambiguous = new Set(
    [...uses.values()].flatMap(([first, ...rest]) =>
      rest.some(({ kind }) => kind !== first.kind) ? first.segment : [],
    ),
  );
  for (const entry of entries) {
    if (ambiguous.has(entry.segment) || /^(?:all )?others?$/.test(entry.segment)) entry.segment += `:${entry.kind}`;
  }
}

function mayBeOneSegment(a: readonly Entry[], b: readonly Entry[]): boolean {
  const filings = new Set(a.map(({ filing }) => filing));
  const kindsOf = (entries: readonly Entry[]): unknown[] => [
    entries[0]?.kind === "reconciling",
    entries.find(isTagged)?.kind,
  ];
  const [[aReconciles, aKind], [bReconciles, bKind]] = [kindsOf(a), kindsOf(b)];
  return (
    aReconciles === bReconciles && (!aKind || !bKind || aKind === bKind) && !b.some(({ filing }) => filings.has(filing))
  );
}

function mayBeOneMetric(a: readonly Entry[], b: readonly Entry[]): boolean {
  const shared = overlaps(a, b, "metric");
  const conflicts = ([own, theirs]: [Entry[], Entry[]]): boolean =>
    own.some((one) => theirs.some((other) => one.filing === other.filing && !agree(one, other)));
  return shared.length > 1 && !shared.some(conflicts);
}

/** Settles which entries are of one segment, and which of one metric. */
export function linkNames(entries: readonly Entry[]): void {
  const ofSegments = entries.filter(({ segment }) => segment !== TOTAL);
  unifyMetrics(entries);
  separateKinds(ofSegments);
  link(
    entries.filter(({ metric }) => metric !== ""),
    "metric",
    mayBeOneMetric,
  );
  link(ofSegments, "segment", mayBeOneSegment);
}
