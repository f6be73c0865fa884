import { groupBy } from "../../collections.js";
import { countTerms, inverseFrequency, tfIdf } from "../../learn/tf-idf.js";
import type { RiskFactor } from "../outline/types.js";
import { wholeText } from "../scorer.js";

/** Two factors that are less alike than this are about different risks. */
const LEAST_SIMILARITY = 0.3;
const TITLE_SHARE = 0.4;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/\d+(?:\.\d+)+|[\p{L}\p{N}]+/gu) ?? [];

/** Letters, digits, and the marks that change a number: a sign, a bracket round it, a point, a currency or a comparison. */
const MEANINGFUL = /[\p{L}\p{N}\p{Sc}%<>≤≥]|(?<![\p{L}\p{N}])[-−–(](?=\p{Sc}?\d)|\.(?=\d)/gu;

/** Letter case, spacing and other punctuation are the printer's, and do not make a change. */
export const essenceOf = (text: string): string =>
  (text.toLowerCase().match(MEANINGFUL) ?? []).join("").replace(/[−–]/g, "-");
export const isSameText = (a: RiskFactor, b: RiskFactor): boolean =>
  essenceOf(wholeText(a)) === essenceOf(wholeText(b));

/** The cosines of TF-IDF vectors, as `[later][earlier]`. */
function similarities(later: readonly string[], earlier: readonly string[]): Float64Array[] {
  const counts = [...later, ...earlier].map((text) => countTerms(wordsOf(text)));
  const spread = countTerms(counts.flatMap((terms) => [...terms.keys()]));
  const vectors = counts.map((terms, text) => {
    // One more text, so that a word in all of them still counts where there are only two.
    const weigh = (term: string): number => inverseFrequency(counts.length + 1, spread.get(term) as number);
    const entries = [...terms].map(([term, count]) => ({ term, text, weight: tfIdf(count, weigh(term)) }));
    const length = Math.sqrt(entries.reduce((total, { weight }) => total + weight ** 2, 0));
    return entries.map((entry) => ({ ...entry, weight: entry.weight / length }));
  });
  const postings = groupBy(vectors.slice(later.length).flat(), ({ term }) => term);
  return vectors.slice(0, later.length).map((entries) => {
    const row = new Float64Array(earlier.length);
    for (const { term, weight } of entries) {
      for (const other of postings.get(term) ?? [])
        row[other.text - later.length] = (row[other.text - later.length] as number) + weight * other.weight;
    }
    return row;
  });
}

export interface Match {
  before: RiskFactor;
  similarity: number;
}

/** Pairs each later factor with at most one earlier one, the most alike first. */
export function matchFactors(later: readonly RiskFactor[], earlier: readonly RiskFactor[]): Map<RiskFactor, Match> {
  const titles = similarities(
    ...([later, earlier].map((side) => side.map(({ title }) => title)) as [string[], string[]]),
  );
  const candidates = similarities(later.map(wholeText), earlier.map(wholeText)).flatMap((row, now) =>
    Array.from(row, (whole, before) => {
      const similarity = (1 - TITLE_SHARE) * whole + TITLE_SHARE * (titles[now]?.[before] as number);
      return similarity >= LEAST_SIMILARITY ? [{ now, before, similarity }] : [];
    }).flat(),
  );
  const matches = new Map<RiskFactor, Match>();
  const taken = new Set<number>();
  for (const { now, before, similarity } of candidates.sort((a, b) => b.similarity - a.similarity)) {
    if (matches.has(later[now] as RiskFactor) || taken.has(before)) continue;
    matches.set(later[now] as RiskFactor, {
      before: earlier[before] as RiskFactor,
      similarity: Math.min(similarity, 1),
    });
    taken.add(before);
  }
  return matches;
}
