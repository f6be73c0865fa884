import type { RiskOutline } from "../../src/risk/outline/types.js";

/** Made-up titles, as filers word them. */
export const TITLES = [
  "Demand for our pumps may fall.",
  "We depend on one foundry for our castings.",
  "Tariffs could raise our costs.",
  "Our lenders may refuse to renew our loans.",
  "We could lose our patents.",
  "Our share price may be volatile.",
] as const;

export const INTRODUCTION =
  "You should carefully consider the risks described below. They are not the only ones that we face.";

/** A factor's body of several sentences. */
export const body = (index = 0) =>
  `Matter ${index} has troubled the trade for years. It has cost us orders before, and it could do so again. We keep a reserve against it, but the reserve may prove too small, and our results would then suffer.`;

/** Each heading's title with the titles of its factors. */
export const shape = ({ headings }: RiskOutline) =>
  headings.map(({ title, factors }) => [title, factors.map((factor) => factor.title)]);

export const factorsOf = ({ headings }: RiskOutline) => headings.flatMap(({ factors }) => factors);

/** The text that an outline holds, in order. */
export const wordsOf = ({ headings }: RiskOutline): string[] =>
  headings
    .flatMap(({ title, introduction, factors }) => [
      title,
      introduction,
      ...factors.flatMap((f) => [f.subheading, f.title, f.text]),
    ])
    .join(" ")
    .match(/[\p{L}]{2,}/gu) ?? [];

/** Whether the spans of headings and factors are in order and do not overlap. */
export function spansAreOrdered({ headings }: RiskOutline): boolean {
  const ends = headings.flatMap(({ span, factors }) => [...(span ?? []), ...factors.flatMap((factor) => factor.span)]);
  return ends.every((end, at) => end >= (ends[at - 1] ?? 0));
}

export const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
