import { groupBy } from "../collections.js";

/** Labels that differ only in letter case or spacing are one label. */
export const labelKey = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();

/** Finds a label's place among `labels`, or -1. */
export function labelFinder(labels: readonly string[]): (label: string) => number {
  const places = new Map(labels.map((label, index) => [labelKey(label), index]));
  return (label) => places.get(labelKey(label)) ?? -1;
}

/** In alphabetical order, each in its commonest spelling. */
export function distinctLabels(spellings: readonly string[]): string[] {
  const commonest = (variants: string[]): string =>
    [...groupBy(variants, (variant) => variant)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] as string;
  return [...groupBy(spellings, labelKey)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, variants]) => commonest(variants));
}

export function byLabel(labels: readonly string[], values: readonly number[]): Record<string, number> {
  return Object.fromEntries(labels.map((label, index) => [label, values[index] as number]));
}
