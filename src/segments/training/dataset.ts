import { groupBy } from "../../collections.js";
import type { Document } from "../../document/types.js";
import type { Features } from "../../learn/logistic.js";
import { countTerms, type DocumentFrequencies } from "../../learn/tf-idf.js";
import { readTables } from "../../tables/read.js";
import { companyTerms, countWords, tableScore } from "../classifier/company-terms.js";
import { COMMON_WORD_COMPANIES, describeHeaders } from "../classifier/features.js";
import { type FilingContext, filingContext } from "../classifier/filing-context.js";
import { type FinancialTable, financialTables, type Header } from "../layout/headers.js";
import { type Label, labelHeaders } from "./labels.js";
import { relayouts } from "./relayouts.js";

/** What training needs of one filing. One without tags adds only to the vocabulary. */
export interface TrainingFiling {
  company: string;
  period: string | null;
  words: Map<string, number>;
  tables: FinancialTable[];
  context: FilingContext;
  labels: Map<Header, Label>;
}

type Feature = readonly [name: string, value: number];

export interface DescribedFiling extends TrainingFiling {
  features: Map<Header, Feature[]>;
  tableScores: Map<FinancialTable, number>;
}

/** A filing as it is and, if it has a table of segments' revenue and profit, once for each new layout of that table. */
export function trainingFilings(company: string, document: Document): TrainingFiling[] {
  const { facts, cover } = document;
  const tables = financialTables(facts.length > 0 ? readTables(document) : []);
  const labels = labelHeaders(tables, facts);
  const filing = {
    company,
    period: cover.period,
    words: countWords(document),
    tables,
    context: filingContext(document, tables),
    labels,
  };

  const isBusiness = (header: Header): boolean => labels.get(header)?.kind === "business";
  const segmentsOf = ({ headers }: FinancialTable): Header[] =>
    headers.filter((header) => isBusiness(header) && header.measures.has("revenue") && header.measures.has("profit"));
  const main = tables.find((table) => segmentsOf(table).length > 1);
  if (!main) return [filing];

  const keys = new Set(segmentsOf(main).map(({ key }) => key));
  const others = tables.flatMap(({ headers, table }) => (headers.some(({ key }) => keys.has(key)) ? [] : table));
  const relaid = relayouts(main, segmentsOf(main)).map((made): TrainingFiling => {
    const all = financialTables([...made, ...others]);
    const named = all.flatMap(({ headers }) => headers.filter(({ key }) => keys.has(key)));
    const madeLabels = new Map(named.map((header): [Header, Label] => [header, { kind: "business", basis: "made" }]));
    return { ...filing, tables: all, context: filingContext(document, all), labels: madeLabels };
  });
  return [filing, ...relaid];
}

/** Rarer words are dropped, so that the model holds no word that belongs to one company. */
export function countCompanies(filings: readonly TrainingFiling[]): DocumentFrequencies {
  const companies = groupBy(filings, (filing) => filing.company);
  const counts = new Map<string, number>();
  for (const own of companies.values()) countTerms(new Set(own.flatMap(({ words }) => [...words.keys()])), counts);
  return {
    documents: companies.size,
    counts: new Map([...counts].filter(([, count]) => count >= COMMON_WORD_COMPANIES)),
  };
}

/** `isCounted` says whether these filings went into `companies`. */
export function describeFilings(
  filings: readonly TrainingFiling[],
  companies: DocumentFrequencies,
  isCounted: boolean,
): DescribedFiling[] {
  // Millions of features are a few thousand distinct ones, so each is stored once.
  const pool = new Map<string, Map<number, Feature>>();
  const pooled = (features: Features): Feature[] =>
    Array.from(features, (feature) => {
      const values = pool.get(feature[0]) ?? new Map<number, Feature>();
      if (!values.has(feature[1])) pool.set(feature[0], values.set(feature[1], feature));
      return values.get(feature[1]) as Feature;
    });
  return filings.map((filing) => {
    const terms = companyTerms(filing.words, companies, isCounted);
    // A short release may use a word only once, so the filter is tuned on the lowest score that a table can get.
    const saidOnce = companyTerms(new Map(Array.from(filing.words.keys(), (word) => [word, 1])), companies, isCounted);
    const described = describeHeaders(filing.tables, filing.context, terms);
    return {
      ...filing,
      features: new Map(Array.from(described, ([header, features]) => [header, pooled(features)])),
      tableScores: new Map(filing.tables.map((table) => [table, tableScore(table, saidOnce)])),
    };
  });
}
