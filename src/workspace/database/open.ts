import { type Dialect, HandleEmptyInListsPlugin, Kysely, replaceWithNoncontingentExpression } from "kysely";
import { WorkspaceError } from "../errors.js";
import { isDatabaseUrl, mayBeWorkspace, shownLocation } from "../location.js";
import { unusable } from "./failures.js";
import { formatOf, migrate } from "./migrations.js";
import type { Database } from "./schema.js";

export interface OpenOptions {
  /** Whether to make a workspace where there is none. Default: true. */
  create?: boolean;
}

/** Each driver is loaded only for its own kind of workspace. */
async function dialectFor(location: string): Promise<Dialect> {
  if (isDatabaseUrl(location)) return (await import("./postgres.js")).postgresDialect(location);
  return (await import("./sqlite.js")).sqliteDialect(location);
}

/** `location` is a folder or a `postgres://` address. */
export async function openDatabase(location: string, { create = true }: OpenOptions = {}): Promise<Database> {
  const absent = (): WorkspaceError =>
    new WorkspaceError("unknown", `there is no workspace in ${shownLocation(location)}; \`tenkay add\` makes one`);
  if (!create && !mayBeWorkspace(location)) throw absent();
  let database: Database | undefined;
  try {
    // PostgreSQL refuses `in ()`.
    const plugins = [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })];
    database = new Kysely({ dialect: await dialectFor(location), plugins });
    if (!create && (await formatOf(database)) === 0) throw absent();
    await migrate(database);
    return database;
  } catch (error) {
    await database?.destroy();
    throw unusable(location, error);
  }
}
