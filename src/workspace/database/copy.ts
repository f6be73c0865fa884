import { sql } from "kysely";
import type { Progress } from "../../models/options.js";
import { WorkspaceError } from "../errors.js";
import { resumeCounting } from "./dialects.js";
import type { Database, Schema } from "./schema.js";

type Row = Record<string, unknown>;
type TableName = keyof Schema;

/** Every table with its key, each after those that it refers to. The compiler sees that none is left out. */
const KEYS: { [Name in TableName]: (keyof Schema[Name] & string)[] } = {
  settings: ["name"],
  filings: ["id"],
  originals: ["filing"],
  analyses: ["filing"],
  results: ["filing"],
  files: ["hash"],
  texts: ["hash", "filing"],
  followed: ["cik"],
  tickers: ["ticker"],
  missed: ["accession"],
  corrections: ["id"],
  findings: ["filing", "key"],
  indexed: ["filing"],
  passages: ["id"],
  pages: ["id"],
  page_contents: ["page"],
};
const TABLES = Object.keys(KEYS) as TableName[];
const COUNTED: TableName[] = ["corrections", "passages"];
/** One row of these may be a whole filing. */
const BULKY: TableName[] = ["originals", "results", "findings", "page_contents"];
const ROWS_AT_ONCE = 500;

async function* batchesOf(database: Database, table: TableName): AsyncGenerator<Row[]> {
  const key = sql.join(KEYS[table].map((column) => sql.ref(column)));
  let after = sql``;
  for (;;) {
    const limit = BULKY.includes(table) ? 1 : ROWS_AT_ONCE;
    const { rows } = await sql<Row>`select * from ${sql.table(table)} ${after} order by ${key} limit ${limit}`.execute(
      database,
    );
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    after = sql`where (${key}) > (${sql.join(KEYS[table].map((column) => last[column]))})`;
  }
}

/** SQLite's driver gives bytes in a form that neither driver takes. */
const writable = (row: Row): Row =>
  Object.fromEntries(
    Object.entries(row).map(([column, value]) => [column, value instanceof ArrayBuffer ? Buffer.from(value) : value]),
  );

async function isEmpty(database: Database): Promise<boolean> {
  for (const table of TABLES) if (table !== "settings" && !(await batchesOf(database, table).next()).done) return false;
  return true;
}

async function refuseToMix(target: Database): Promise<void> {
  if (await isEmpty(target)) return;
  throw new WorkspaceError("input", "the workspace to copy to is not empty; choose a new folder or database");
}

/** Copies the source as it stood at one moment, in one transaction. Gives how many filings it holds. */
export async function copyDatabase(
  source: Database,
  target: Database,
  onProgress?: (progress: Progress) => void,
): Promise<number> {
  async function copy(from: Database, to: Database): Promise<number> {
    await refuseToMix(to);
    await to.deleteFrom("settings").execute();
    let filings = 0;
    for (const [done, table] of TABLES.entries()) {
      for await (const rows of batchesOf(from, table)) {
        await to
          .insertInto(table)
          .values(rows.map(writable) as never)
          .execute();
        if (table === "filings") filings += rows.length;
        onProgress?.({ activity: "copying", done, total: TABLES.length });
      }
      if (COUNTED.includes(table)) await resumeCounting(to, table);
    }
    return filings;
  }
  // Also before either is held, since a workspace that is copied to itself would wait for itself.
  await refuseToMix(target);
  if (await isEmpty(source)) throw new WorkspaceError("input", "the workspace is empty, so there is nothing to copy");
  return source
    .transaction()
    .setAccessMode("read only")
    .execute((from) => target.transaction().execute((to) => copy(from, to)));
}
