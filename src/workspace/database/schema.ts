import type { Generated, Kysely } from "kysely";
import type { IsoDate } from "../../document/types.js";
import type { ReviewTables } from "../review/tables.js";

// Columns marked JSON are text, and flags are 0 or 1, so that any SQL database can hold them.

export interface FilingRow {
  /** A SHA-256 of the unzipped file. */
  id: string;
  accession: string | null;
  /** These four say whose it is: from its cover, or from the user. */
  cik: string | null;
  ticker: string | null;
  name: string | null;
  name_key: string | null;
  sic: string | null;
  /** When it became public, or the end of its filing day. Null if it does not say. */
  public_at: string | null;
  /** JSON: its `Cover`. */
  cover: string;
  /** The path or accession number that it was added by. */
  origin: string;
  encoding: string | null;
  /** Whether `watch` has yet to deliver the news of it. */
  is_news: number;
}

export interface AnalysisRow {
  filing: string;
  analyser: string;
  /** Orders filings in time. */
  moment: string;
  /** JSON lists of name keys: those that a user's word would decide, and those that it did. */
  doubtful: string;
  known: string;
}

export interface FollowedRow {
  cik: string;
  name: string;
  name_key: string;
  sic: string | null;
  industry: string | null;
  /** JSON. */
  forms: string;
  since: IsoDate;
  /** All that EDGAR had at this instant is stored. Null until the first `add` ends. */
  checked_at: string | null;
  /** The last day whose index has been read for it. */
  indexed_through: IsoDate;
}

export interface CorrectionRow {
  id: Generated<number>;
  /** A `Company`'s id. */
  company: string;
  /** JSON: a `Correction`. */
  correction: string;
  made_at: string;
  undone_at: string | null;
  /** The revisions at which it was made and undone. Null in a log from before there were any. */
  made_in: number | null;
  undone_in: number | null;
  /** JSON: the `Citation` of the cell that its value was picked from. */
  source: string | null;
}

/** A paragraph that search can find. */
export interface PassageRow {
  id: Generated<number>;
  filing: string;
  /** The id and title of its Item. */
  item: string | null;
  title: string | null;
  text: string;
  span_start: number;
  span_end: number;
}

export interface Schema extends ReviewTables {
  filings: FilingRow;
  /** The file, gzipped. Large values have tables of their own, so that lists never read them. */
  originals: { filing: string; content: Uint8Array };
  analyses: AnalysisRow;
  /** JSON: a `Result`. */
  results: { filing: string; result: string };
  /** Hashes of the files that were given, so that one seen before is not even unzipped. */
  files: { hash: string; filing: string };
  /** Hashes of the text of each document in a filing, which find a loose copy of one. */
  texts: { hash: string; filing: string };
  followed: FollowedRow;
  tickers: { ticker: string; cik: string };
  /** Filings that `watch` could not fetch, as JSON of a `Listed`. With no `retry_at`, it is not to fetch them. */
  missed: { accession: string; listed: string | null; tries: number; retry_at: string | null };
  corrections: CorrectionRow;
  /** JSON of what was slow to work out about a filing. The key is a hash of all else that it depends on. */
  findings: { filing: string; key: string; content: string };
  /** The filings whose passages are stored, and by which version of the code. */
  indexed: { filing: string; version: number };
  passages: PassageRow;
  settings: { name: string; value: string };
}

export type Database = Kysely<Schema>;
