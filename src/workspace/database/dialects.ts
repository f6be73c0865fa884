import { type ColumnDefinitionBuilder, type Expression, PostgresAdapter, sql } from "kysely";
import type { Database } from "./schema.js";

// With `full-text.ts` and the two drivers, this is all in which SQLite and PostgreSQL differ.

/** The tables have plain names, so in PostgreSQL they are kept apart from any others. */
export const SCHEMA = "tenkay";

export const isPostgres = (database: Database): boolean => database.getExecutor().adapter instanceof PostgresAdapter;

export const bytesType = (database: Database): Expression<unknown> => (isPostgres(database) ? sql`bytea` : sql`blob`);

/** For an integer key that counts up. */
export const counting =
  (database: Database) =>
  (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
    isPostgres(database) ? column.primaryKey().generatedByDefaultAsIdentity() : column.primaryKey().autoIncrement();

/** After rows were written with their own keys. SQLite sees to it itself. */
export async function resumeCounting(database: Database, table: string): Promise<void> {
  if (isPostgres(database))
    await sql`select setval(pg_get_serial_sequence(${table}, 'id'), max(id)) from ${sql.table(table)}`.execute(
      database,
    );
}

export async function hasTable(database: Database, table: string): Promise<boolean> {
  const query = isPostgres(database)
    ? sql`select 1 from pg_tables where schemaname = ${SCHEMA} and tablename = ${table}`
    : sql`select 1 from sqlite_master where type = 'table' and name = ${table}`;
  return (await query.execute(database)).rows.length > 0;
}

/** In milliseconds. Machines that share a database also share its clock. */
export async function timeAt(database: Database): Promise<number> {
  if (!isPostgres(database)) return Date.now();
  const { rows } = await sql<{ now: Date }>`select clock_timestamp() as now`.execute(database);
  return Number(rows[0]?.now);
}
