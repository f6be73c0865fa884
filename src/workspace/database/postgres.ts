import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  PostgresDialect,
  PostgresDriver,
  type TransactionSettings,
} from "kysely";
import pg from "pg";
import { SCHEMA } from "./dialects.js";
import { explainFailures, unusable } from "./failures.js";

const CONNECTIONS = 4;
const CONNECT_MILLISECONDS = 15_000;
/** The server ends a writer whose machine has gone silent for this long, so that the others can go on. */
const SILENCE = "2min";

/** PostgreSQL's text cannot hold a NUL, which a query or a file's name may. */
function withoutNuls(connection: DatabaseConnection): void {
  const execute = connection.executeQuery.bind(connection);
  const storable = (value: unknown): unknown => (typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value);
  connection.executeQuery = <Row>(query: CompiledQuery) =>
    execute<Row>({ ...query, parameters: query.parameters.map(storable) });
}

class WorkspaceDriver extends PostgresDriver {
  constructor(
    pool: pg.Pool,
    private readonly address: string,
  ) {
    super({
      pool,
      async onCreateConnection(connection) {
        withoutNuls(connection);
        explainFailures(connection, address);
        const settings = `set search_path = ${SCHEMA}; set idle_in_transaction_session_timeout = '${SILENCE}'`;
        await connection.executeQuery(CompiledQuery.raw(settings));
      },
    });
  }

  override acquireConnection(): Promise<DatabaseConnection> {
    return super.acquireConnection().catch((error) => Promise.reject(unusable(this.address, error)));
  }

  /** One writer at a time, as in SQLite, so that what a transaction has read still holds when it writes. */
  override async beginTransaction(connection: DatabaseConnection, { accessMode }: TransactionSettings): Promise<void> {
    const begin =
      accessMode === "read only"
        ? "begin isolation level repeatable read read only"
        : `begin isolation level read committed; select pg_advisory_xact_lock(hashtext('${SCHEMA}'))`;
    await connection.executeQuery(CompiledQuery.raw(begin));
  }

  /** On a broken connection the server has rolled back already, and a second error would hide the cause. */
  override rollbackTransaction(connection: Parameters<PostgresDriver["rollbackTransaction"]>[0]): Promise<void> {
    return super.rollbackTransaction(connection).catch(() => undefined);
  }
}

export function postgresDialect(address: string): Dialect {
  const pool = new pg.Pool({
    connectionString: address,
    max: CONNECTIONS,
    connectionTimeoutMillis: CONNECT_MILLISECONDS,
  });
  // A connection that breaks fails its next query. Unheard, the event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const dialect = new PostgresDialect({ pool });
  dialect.createDriver = (): Driver => new WorkspaceDriver(pool, address);
  return dialect;
}
