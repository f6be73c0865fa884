import { type RawBuilder, sql } from "kysely";
import { isPostgres } from "./dialects.js";
import type { Database, PassageRow } from "./schema.js";

// All that search needs of either database in particular is in this file.

/** Each term is a word, or the words of a phrase. They hold only letters and digits. */
export type Terms = readonly (readonly string[])[];

export interface Match extends Omit<PassageRow, "id" | "text"> {
  /** Its matched words are between the two `MARKS`. */
  snippet: string;
}

export const MARKS = ["\u0001", "\u0002"] as const;
const SNIPPET_WORDS = 40;

type Sql = RawBuilder<unknown>;

interface Engine {
  setUp: Sql[];
  matching(terms: Terms): Record<"from" | "matches" | "snippet" | "rank", Sql>;
}

const SQLITE: Engine = {
  // Triggers keep it in step with `passages`, also when a filing's removal cascades.
  setUp: [
    sql`create virtual table passage_words using fts5(text, content = 'passages', content_rowid = 'id', tokenize = 'porter unicode61')`,
    sql`create trigger passage_added after insert on passages begin
      insert into passage_words(rowid, text) values (new.id, new.text); end`,
    sql`create trigger passage_removed after delete on passages begin
      insert into passage_words(passage_words, rowid, text) values ('delete', old.id, old.text); end`,
  ],
  matching: (terms) => ({
    from: sql`passage_words join passages on passages.id = passage_words.rowid`,
    matches: sql`passage_words match ${terms.map((words) => `"${words.join(" ")}"`).join(" ")}`,
    snippet: sql`snippet(passage_words, 0, ${MARKS[0]}, ${MARKS[1]}, '…', ${sql.lit(SNIPPET_WORDS)})`,
    rank: sql`rank`,
  }),
};

/** PostgreSQL would otherwise read `COVID-19` as a word and a negative number, and `and/or` as a path. */
const WORDS = sql`to_tsvector('stems', regexp_replace(text, '[[:punct:]]+', ' ', 'g'))`;
const HEADLINE = `StartSel=${MARKS[0]}, StopSel=${MARKS[1]}, MaxWords=${SNIPPET_WORDS}, MinWords=${SNIPPET_WORDS - 1}`;

const POSTGRES: Engine = {
  // Its own English leaves out common words, such as the "not" of a phrase.
  setUp: [
    sql`create text search dictionary stems (template = snowball, language = english)`,
    sql`create text search configuration stems (copy = pg_catalog.english)`,
    sql`alter text search configuration stems alter mapping replace pg_catalog.english_stem with stems`,
    sql`create index passage_words on passages using gin ((${WORDS}))`,
  ],
  matching(terms) {
    const query = sql`(${sql.join(
      terms.map((words) => sql`phraseto_tsquery('stems', ${words.join(" ")})`),
      sql` && `,
    )})`;
    return {
      from: sql`passages`,
      matches: sql`${WORDS} @@ ${query}`,
      snippet: sql`ts_headline('stems', text, ${query}, ${HEADLINE})`,
      rank: sql`ts_rank(${WORDS}, ${query}, 1) desc, id`,
    };
  },
};

const engineOf = (database: Database): Engine => (isPostgres(database) ? POSTGRES : SQLITE);

export async function createTextIndex(database: Database): Promise<void> {
  for (const statement of engineOf(database).setUp) await statement.execute(database);
}

/** The passages that hold every term, best first. */
export async function matchPassages(
  database: Database,
  terms: Terms,
  { filings, item, limit, offset }: { filings?: readonly string[]; item?: string; limit: number; offset: number },
): Promise<Match[]> {
  const { from, matches, snippet, rank } = engineOf(database).matching(terms);
  const { rows } = await sql<Match>`
    select filing, item, title, span_start, span_end, ${snippet} as snippet
    from ${from}
    where ${matches}
      ${filings ? sql`and filing in (${sql.join(filings)})` : sql``}
      ${item === undefined ? sql`` : sql`and item = ${item}`}
    order by ${rank} limit ${limit} offset ${offset}`.execute(database);
  return rows;
}
