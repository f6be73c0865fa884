import { mkdirSync, realpathSync } from "node:fs";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import Sqlite from "libsql";
import { WorkspaceError } from "../errors.js";
import { databaseIn } from "../folder.js";
import { migrate } from "./migrations.js";
import type { Database } from "./schema.js";

const BUSY_MILLISECONDS = 60_000;

const REMEDIES: [code: RegExp, remedy: string][] = [
  [/FULL|IOERR|ENOSPC/, "free some disk space and run the command again; what was stored is intact"],
  [/BUSY|LOCKED/, "another program is holding it; close that, and try again"],
  [/CORRUPT|NOTADB/, "restore it from a backup, or choose another with --workspace"],
];

function unusable(folder: string, error: unknown): WorkspaceError {
  if (error instanceof WorkspaceError) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1] ?? "check its path and permissions";
  return new WorkspaceError("storage", `the workspace ${folder} cannot be used (${message}); ${remedy}`);
}

/** For each workspace, the end of the queue of this process's queries and transactions. */
const queues = new Map<string, Promise<void>>();

class WorkspaceDriver extends SqliteDriver {
  private readonly path: string;
  private leaveQueue = (): void => {};

  constructor(
    private readonly sqlite: Sqlite.Database,
    folder: string,
  ) {
    super({
      database: sqlite as unknown as SqliteDatabase,
      async onCreateConnection(connection) {
        const execute = connection.executeQuery.bind(connection);
        connection.executeQuery = <Row>(query: CompiledQuery) =>
          execute<Row>(query).catch((error) => Promise.reject(unusable(folder, error)));
      },
    });
    this.path = realpathSync(folder);
  }

  /** SQLite waits for a lock by blocking the thread, so a second connection in one process must wait here instead. */
  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    const before = queues.get(this.path);
    queues.set(
      this.path,
      new Promise((leave) => {
        this.leaveQueue = leave;
      }),
    );
    await before;
    return connection;
  }

  override async releaseConnection(): Promise<void> {
    this.leaveQueue();
    await super.releaseConnection();
  }

  /** A transaction that read first could not wait for another writer, and would fail. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  /** On a full disk SQLite has rolled back already, and a second try would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.sqlite.inTransaction) await super.rollbackTransaction(connection);
  }
}

/** Makes it if need be. Readers never wait for a writer, and a commit outlasts a power cut. */
export async function openDatabase(folder: string): Promise<Database> {
  try {
    mkdirSync(folder, { recursive: true });
    const sqlite = new Sqlite(databaseIn(folder));
    sqlite.exec(
      `pragma busy_timeout = ${BUSY_MILLISECONDS}; pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on`,
    );
    const dialect = new SqliteDialect({ database: sqlite as unknown as SqliteDatabase });
    dialect.createDriver = (): Driver => new WorkspaceDriver(sqlite, folder);
    const database: Database = new Kysely({ dialect });
    await migrate(database);
    return database;
  } catch (error) {
    throw unusable(folder, error);
  }
}
