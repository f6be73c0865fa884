import { groupBy } from "../../collections.js";
import { agree, type Entry, isTagged } from "./entries.js";

/** What the filings say of one figure. */
export interface Versions {
  /** One for each filing, oldest first. */
  all: Entry[];
  /** Those that were the figure's value when they came. */
  believed: Entry[];
  chosen: Entry;
  /** Each recast, by the order of the last filing with the old value and of the first with the new. */
  recasts: { after: number; by: number }[];
}

/** Whether an entry is part of a list that adds up. */
export type AddsUp = (entry: Entry) => boolean;

/** Room for the rounding of a figure that is printed in two scales. */
const SCALE_SLACK = 0.002;
/** Comparatives often move by one in their last digit, to keep a column's total. */
const ROUNDING_UNITS = 1.5;

export function differsByScale(a: number, b: number): boolean {
  const thousands = Math.log10(a / b) / 3;
  return Math.round(thousands) !== 0 && Math.abs(thousands - Math.round(thousands)) < SCALE_SLACK;
}

/** Of what one filing prints for a figure: the user's, one that adds up, a tagged one, the most repeated, the first. */
function surest(entries: readonly Entry[], addsUp: AddsUp): Entry {
  const repeats = groupBy(entries, ({ value }) => value);
  const rank = (entry: Entry): number =>
    [entry.isCorrected, addsUp(entry), isTagged(entry)].reduce((sum, isSo) => 2 * sum + Number(isSo), 0) *
      (entries.length + 1) +
    (repeats.get(entry.value)?.length ?? 0);
  return entries.reduce((best, entry) => (rank(entry) > rank(best) ? entry : best));
}

function replaces(next: Entry, current: Entry, addsUp: AddsUp): boolean {
  if (!next.figure || !current.figure) return !next.figure;
  const [newer, older] = [next.filing, current.filing];
  if (newer.reportsResults !== older.reportsResults) return newer.reportsResults;
  const confirms = newer.isPeriodic && !older.isPeriodic;
  if (agree(next, current)) return confirms || (next.unit < current.unit && newer.isPeriodic === older.isPeriodic);
  if (differsByScale(next.value, current.value)) return confirms || (isTagged(next) && !isTagged(current));
  if (newer.isAmendment && newer.isPeriodic) return true;
  if (confirms && newer.period <= older.period) return true;
  if (older.isPeriodic && !newer.isPeriodic) return newer.period > older.period && addsUp(next);
  // Restating some segments and not the rest would count the moved amounts twice.
  return addsUp(next) || !addsUp(current);
}

function isRecast(next: Entry, current: Entry): boolean {
  const isRestated = next.filing.period > current.filing.period || next.filing.isAmendment;
  const change = Math.abs(Math.abs(next.value) - Math.abs(current.value));
  const isMisreading = !next.figure || differsByScale(next.value, current.value) || !current.filing.reportsResults;
  return isRestated && !isMisreading && change > ROUNDING_UNITS * Math.max(next.unit, current.unit);
}

/** `entries` are of one segment, metric and period, in the filings' order. */
export function weighVersions(entries: readonly Entry[], addsUp: AddsUp): Versions {
  const all = [...groupBy(entries, ({ filing }) => filing).values()].map((same) => surest(same, addsUp));
  const versions: Versions = { all, believed: all.slice(0, 1), chosen: all[0] as Entry, recasts: [] };
  for (const next of all.slice(1)) {
    const { chosen, believed } = versions;
    if (replaces(next, chosen, addsUp)) {
      if (isRecast(next, chosen))
        versions.recasts.push({ after: (believed.at(-1) as Entry).filing.order, by: next.filing.order });
      versions.chosen = next;
      believed.push(next);
    } else if (agree(next, chosen)) believed.push(next);
  }
  return versions;
}

/**
 * Numbers the bases on which a series was reported. One change of segments recasts each period as it comes round
 * again, so a recast starts a new basis only if no earlier one explains it.
 */
export function basisFinder(figures: readonly Versions[]): (entry: Entry) => number {
  const starts: number[] = [];
  for (const { after, by } of figures.flatMap(({ recasts }) => recasts).sort((a, b) => a.by - b.by)) {
    if (!starts.some((start) => start > after)) starts.push(by);
  }
  return ({ filing }) => starts.filter((start) => start <= filing.order).length;
}
