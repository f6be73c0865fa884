import { sql } from "kysely";
import type { Database, PassageRow } from "./schema.js";

// All that search needs of SQLite in particular is in this file.

/** Each term is a word, or the words of a phrase. They hold only letters and digits. */
export type Terms = readonly (readonly string[])[];

export interface Match extends Omit<PassageRow, "id" | "text"> {
  /** Its matched words are between the two `MARKS`. */
  snippet: string;
}

export const MARKS = ["\u0001", "\u0002"] as const;
const SNIPPET_WORDS = 40;

/** Triggers keep it in step with `passages`, also when a filing's removal cascades. */
export async function createTextIndex(database: Database): Promise<void> {
  const statements = [
    sql`create virtual table passage_words using fts5(text, content = 'passages', content_rowid = 'id', tokenize = 'porter unicode61')`,
    sql`create trigger passage_added after insert on passages begin
      insert into passage_words(rowid, text) values (new.id, new.text); end`,
    sql`create trigger passage_removed after delete on passages begin
      insert into passage_words(passage_words, rowid, text) values ('delete', old.id, old.text); end`,
  ];
  for (const statement of statements) await statement.execute(database);
}

/** The passages that hold every term, best first. */
export async function matchPassages(
  database: Database,
  terms: Terms,
  { filings, item, limit, offset }: { filings?: readonly string[]; item?: string; limit: number; offset: number },
): Promise<Match[]> {
  const query = terms.map((words) => `"${words.join(" ")}"`).join(" ");
  const { rows } = await sql<Match>`
    select filing, item, title, span_start, span_end,
      snippet(passage_words, 0, ${MARKS[0]}, ${MARKS[1]}, '…', ${sql.lit(SNIPPET_WORDS)}) as snippet
    from passage_words join passages on passages.id = passage_words.rowid
    where passage_words match ${query}
      ${filings ? sql`and filing in (${sql.join(filings)})` : sql``}
      ${item === undefined ? sql`` : sql`and item = ${item}`}
    order by rank limit ${limit} offset ${offset}`.execute(database);
  return rows;
}
