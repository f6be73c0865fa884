import type { Listed } from "../../edgar/listing.js";
import type { Database, Schema } from "../database/schema.js";

const MINUTE = 60_000;
/** The pauses double, so this is about three weeks. */
const MOST_TRIES = 16;

async function put(database: Database, row: Schema["missed"]): Promise<void> {
  await database
    .insertInto("missed")
    .values(row)
    .onConflict((conflict) => conflict.column("accession").doUpdateSet(row))
    .execute();
}

export function missedRow(database: Database, accession: string): Promise<Schema["missed"] | undefined> {
  return database.selectFrom("missed").selectAll().where("accession", "=", accession).executeTakeFirst();
}

/** The first retry is at the next poll. */
export async function noteMiss(database: Database, filing: Listed): Promise<void> {
  const before = (await missedRow(database, filing.accession))?.tries ?? 0;
  const retry_at = before + 1 < MOST_TRIES ? new Date(Date.now() + (2 ** before - 1) * MINUTE).toISOString() : null;
  await put(database, { accession: filing.accession, listed: JSON.stringify(filing), tries: before + 1, retry_at });
}

export const neverFetch = (database: Database, accession: string): Promise<void> =>
  put(database, { accession, listed: null, tries: 0, retry_at: null });

export async function dueForRetry(database: Database): Promise<Listed[]> {
  await database
    .deleteFrom("missed")
    .where("accession", "in", database.selectFrom("filings").select("accession").$castTo<{ accession: string }>())
    .execute();
  const rows = await database
    .selectFrom("missed")
    .select("listed")
    .where("retry_at", "<=", new Date().toISOString())
    .execute();
  return rows.map(({ listed }) => JSON.parse(listed as string));
}
