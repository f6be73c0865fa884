import type { CompiledQuery, DatabaseConnection } from "kysely";
import { WorkspaceError } from "../errors.js";
import { shownLocation } from "../location.js";

/** By the codes of SQLite, the system and PostgreSQL. */
const REMEDIES: [code: RegExp, remedy: string][] = [
  [/FULL|IOERR|ENOSPC|^53100$/, "free some disk space and run the command again; what was stored is intact"],
  [/BUSY|LOCKED|^55P03$/, "another program is holding it; close that, and try again"],
  [/CORRUPT|NOTADB|^XX00[12]$/, "restore it from a backup, or choose another with --workspace"],
  [/^(?:28...|42501)$/, "check the user, its password and its right to create a schema"],
  [/^3D000$/, "create that database first"],
  [/^(?:ECONN|ENOTFOUND|EAI_|ETIMEDOUT|EPIPE|08|57P)/, "check that its server is running, and try again"],
];

export function unusable(location: string, error: unknown): WorkspaceError {
  if (error instanceof WorkspaceError) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1] ?? "check that it can be reached and written";
  return new WorkspaceError(
    "storage",
    `the workspace ${shownLocation(location)} cannot be used (${message || code}); ${remedy}`,
  );
}

/** Gives every failed query of the connection an error with a remedy. */
export function explainFailures(connection: DatabaseConnection, location: string): void {
  const execute = connection.executeQuery.bind(connection);
  connection.executeQuery = <Row>(query: CompiledQuery) =>
    execute<Row>(query).catch((error) => Promise.reject(unusable(location, error)));
}
