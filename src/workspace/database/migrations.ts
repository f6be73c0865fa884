import { WorkspaceError } from "../errors.js";
import { createReviewTables } from "../review/tables.js";
import { ofFiling, primary, required, type Table, withText } from "./columns.js";
import { bytesType, counting, hasTable, isPostgres, SCHEMA } from "./dialects.js";
import { createTextIndex } from "./full-text.js";
import type { Database } from "./schema.js";
import { readSetting, writeSetting } from "./settings.js";

async function createTables(database: Database): Promise<void> {
  const { schema } = database;
  const keyed = (table: string, key: string): Table => schema.createTable(table).addColumn(key, "text", primary);
  const perFiling = (table: string): Table =>
    schema.createTable(table).addColumn("filing", "text", (column) => ofFiling(column).primaryKey());
  const tables = [
    withText(
      keyed("filings", "id"),
      "accession?",
      "cik?",
      "ticker?",
      "name?",
      "name_key?",
      "sic?",
      "public_at?",
      "cover",
      "origin",
      "encoding?",
    )
      .addColumn("is_news", "integer", required)
      .addUniqueConstraint("one_of_each_accession", ["accession"]),
    perFiling("originals").addColumn("content", bytesType(database), required),
    withText(perFiling("analyses"), "analyser", "moment", "doubtful", "known"),
    withText(perFiling("results"), "result"),
    keyed("files", "hash").addColumn("filing", "text", ofFiling),
    withText(schema.createTable("texts"), "hash")
      .addColumn("filing", "text", ofFiling)
      .addPrimaryKeyConstraint("one_of_each_text", ["hash", "filing"]),
    withText(
      keyed("followed", "cik"),
      "name",
      "name_key",
      "sic?",
      "industry?",
      "forms",
      "since",
      "checked_at?",
      "indexed_through",
    ),
    withText(keyed("missed", "accession"), "listed?", "retry_at?").addColumn("tries", "integer", required),
    withText(keyed("tickers", "ticker"), "cik"),
    withText(
      schema.createTable("corrections").addColumn("id", "integer", counting(database)),
      "company",
      "correction",
      "made_at",
      "undone_at?",
    ),
  ];
  for (const table of tables) await table.execute();
  const indexed = {
    filings: ["cik", "ticker", "name_key", "is_news"],
    files: ["filing"],
    texts: ["filing"],
    tickers: ["cik"],
    corrections: ["company"],
  };
  for (const [table, columns] of Object.entries(indexed)) {
    for (const column of columns) await schema.createIndex(`${table}_by_${column}`).on(table).column(column).execute();
  }
}

async function createWorkbenchTables(database: Database): Promise<void> {
  const { schema } = database;
  for (const column of ["made_in", "undone_in"])
    await schema.alterTable("corrections").addColumn(column, "integer").execute();
  await schema.alterTable("corrections").addColumn("source", "text").execute();
  await withText(schema.createTable("findings").addColumn("filing", "text", ofFiling), "key", "content")
    .addPrimaryKeyConstraint("one_of_each_finding", ["filing", "key"])
    .execute();
  await schema
    .createTable("indexed")
    .addColumn("filing", "text", (column) => ofFiling(column).primaryKey())
    .addColumn("version", "integer", required)
    .execute();
  const passages = schema.createTable("passages").addColumn("id", "integer", counting(database));
  await withText(passages.addColumn("filing", "text", ofFiling), "item?", "title?", "text")
    .addColumn("span_start", "integer", required)
    .addColumn("span_end", "integer", required)
    .execute();
  await schema.createIndex("passages_by_filing").on("passages").column("filing").execute();
  await createTextIndex(database);
}

/** Migration N is at index N − 1. One that has been released is never changed. */
const MIGRATIONS: readonly ((database: Database) => Promise<void>)[] = [
  createTables,
  createReviewTables,
  createWorkbenchTables,
];

/** 0 where there is no workspace. */
export async function formatOf(database: Database): Promise<number> {
  const format = (await hasTable(database, "settings")) ? Number((await readSetting(database, "format")) ?? 0) : 0;
  if (format <= MIGRATIONS.length) return format;
  throw new WorkspaceError("storage", "the workspace was written by a later version of Tenkay; upgrade Tenkay");
}

/** In one transaction, so that a kill or a second process finds the old format or the new. */
export async function migrate(database: Database): Promise<void> {
  if ((await formatOf(database)) === MIGRATIONS.length) return;
  await database.transaction().execute(async (transaction) => {
    const { schema } = transaction;
    if (isPostgres(transaction)) await schema.createSchema(SCHEMA).ifNotExists().execute();
    await withText(schema.createTable("settings").ifNotExists().addColumn("name", "text", primary), "value").execute();
    for (const migration of MIGRATIONS.slice(await formatOf(transaction))) await migration(transaction);
    await writeSetting(transaction, "format", String(MIGRATIONS.length));
  });
}
