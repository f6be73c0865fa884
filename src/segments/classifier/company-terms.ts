import { passagesOf } from "../../document/passage.js";
import type { Document } from "../../document/types.js";
import { countTerms, type DocumentFrequencies, inverseFrequency, tfIdf } from "../../learn/tf-idf.js";
import type { FinancialTable } from "../layout/headers.js";
import { wordsOf } from "../lexicon/words.js";

/** SPot takes each company as one document, so a word's TF-IDF weight says how far it is the company's own. */
export interface CompanyTerms {
  /** How many other companies use a word. */
  otherCompanies(word: string): number;
  weight(word: string): number;
}

export function countWords({ parts }: Document): Map<string, number> {
  const counts = new Map<string, number>();
  for (const block of parts.flatMap((part) => part.blocks)) {
    for (const { text } of passagesOf(block)) countTerms(wordsOf(text), counts);
  }
  return counts;
}

/**
 * Term counts come from the filing and company counts from the model, so a company's first filing needs nothing else.
 * In training, `isCounted` takes the company itself out of the counts, so that it looks like one never seen.
 */
export function companyTerms(
  counts: ReadonlyMap<string, number>,
  companies: DocumentFrequencies,
  isCounted = false,
): CompanyTerms {
  const own = Number(isCounted);
  const otherCompanies = (word: string): number => Math.max(0, (companies.counts.get(word) ?? 0) - own);
  const weight = (word: string): number =>
    tfIdf(counts.get(word) ?? 0, inverseFrequency(companies.documents - own, otherCompanies(word)));
  return { otherCompanies, weight };
}

/** SPot's Algorithm 1: the heaviest window of two rows. The headings and the column headers are the first two rows. */
export function tableScore({ headers }: FinancialTable, terms: CompanyTerms): number {
  const labelsOn = (axis: string): string[] =>
    headers.filter((header) => header.axis === axis).map(({ label }) => label);
  const rows = [labelsOn("heading").join(" "), labelsOn("column").join(" "), ...labelsOn("row")].map(wordsOf);
  let best = 0;
  rows.forEach((row, index) => {
    let score = 0;
    for (const word of new Set([...row, ...(rows[index + 1] ?? [])])) score += terms.weight(word);
    best = Math.max(best, score);
  });
  return best;
}
