import type { Span } from "../../document/types.js";
import { findCompany } from "../companies/find.js";
import { MARKS, matchPassages, type Terms } from "../database/full-text.js";
import type { Database } from "../database/schema.js";
import { type OwnedFiling, ownedFilings } from "../filings/latest.js";
import { unindexedFilings } from "./indexing.js";

export interface SearchOptions {
  company?: string;
  /** Such as `1A`. */
  item?: string;
  /** Default: 20. */
  limit?: number;
  offset?: number;
}

export interface Hit {
  filing: OwnedFiling;
  /** Null outside any Item, as in a release. */
  item: string | null;
  title: string | null;
  /** Of the paragraph. */
  span: Span;
  snippet: { text: string; matches: boolean }[];
}

export interface SearchResult {
  hits: Hit[];
  hasMore: boolean;
  /** How many filings were not searched, because they are not indexed yet. */
  unindexed: number;
}

/** Words in double quotes are a phrase, and so is `10-K`. No other sign or word has a meaning. */
function termsOf(query: string): Terms {
  return (query.match(/["“][^"”]*["”]|[^\s"“]+/g) ?? [])
    .map((term) => term.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [])
    .filter((words) => words.length > 0);
}

function piecesOf(snippet: string): Hit["snippet"] {
  return snippet
    .replaceAll(`${MARKS[1]} ${MARKS[0]}`, " ")
    .split(new RegExp(MARKS.join("|")))
    .map((text, index) => ({ text, matches: index % 2 === 1 }))
    .filter(({ text }) => text !== "");
}

/** The paragraphs that hold all of the query's words in some form, best first. */
export async function search(database: Database, query: string, options: SearchOptions): Promise<SearchResult> {
  const { company, item, limit = 20, offset = 0 } = options;
  const filings = company === undefined ? undefined : (await findCompany(database, company)).filings;
  const terms = termsOf(query);
  const scope = { filings, item: item?.toUpperCase(), limit: limit + 1, offset };
  const matches = terms.length > 0 && filings?.length !== 0 ? await matchPassages(database, terms, scope) : [];
  const owned = await ownedFilings(database, [...new Set(matches.map(({ filing }) => filing))]);
  const hits = matches.slice(0, limit).flatMap(({ item, title, span_start, span_end, snippet, ...match }): Hit[] => {
    const filing = owned.find(({ id }) => id === match.filing);
    return filing ? [{ filing, item, title, span: [span_start, span_end], snippet: piecesOf(snippet) }] : [];
  });
  return { hits, hasMore: matches.length > limit, unindexed: (await unindexedFilings(database)).length };
}
