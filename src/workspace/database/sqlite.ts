import { mkdirSync, realpathSync } from "node:fs";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type TransactionSettings,
} from "kysely";
import Sqlite from "libsql";
import { databaseIn } from "../location.js";
import { explainFailures } from "./failures.js";

const BUSY_MILLISECONDS = 60_000;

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
      onCreateConnection: async (connection) => explainFailures(connection, folder),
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
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(settings?.accessMode === "read only" ? "begin" : "begin immediate"),
    );
  }

  /** On a full disk SQLite has rolled back already, and a second try would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.sqlite.inTransaction) await super.rollbackTransaction(connection);
  }
}

/** Makes the folder if need be. Readers never wait for a writer, and a commit outlasts a power cut. */
export function sqliteDialect(folder: string): Dialect {
  mkdirSync(folder, { recursive: true });
  const sqlite = new Sqlite(databaseIn(folder));
  sqlite.exec(
    `pragma busy_timeout = ${BUSY_MILLISECONDS}; pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on`,
  );
  const dialect = new SqliteDialect({ database: sqlite as unknown as SqliteDatabase });
  dialect.createDriver = (): Driver => new WorkspaceDriver(sqlite, folder);
  return dialect;
}
