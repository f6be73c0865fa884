/** In how many of `documents` documents each term occurs. */
export interface DocumentFrequencies {
  documents: number;
  counts: ReadonlyMap<string, number>;
}

export function countTerms(terms: Iterable<string>, counts = new Map<string, number>()): Map<string, number> {
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** Smoothed as if one more document held every term: 0 for a term in all documents, and highest for one in none. */
export function inverseFrequency(documents: number, documentsWithTerm: number): number {
  return Math.log((1 + documents) / (1 + documentsWithTerm));
}

/** Counts are damped, so that a short document and a long one give weights of the same order. */
export function tfIdf(count: number, inverseDocumentFrequency: number): number {
  return count > 0 ? (1 + Math.log(count)) * inverseDocumentFrequency : 0;
}
