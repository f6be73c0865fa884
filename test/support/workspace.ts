import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { Workspace } from "../../src/workspace/workspace.js";
import { emptyFolder } from "./folders.js";
import { addressIn } from "./postgres.js";

/** A folder or, in the run on PostgreSQL, a new database. */
export async function emptyLocation(): Promise<string> {
  const [server, name] = [inject("postgres"), `test_${randomUUID().slice(0, 8)}`];
  if (!server) return emptyFolder();
  const client = new pg.Client(addressIn(server, "postgres"));
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  return addressIn(server, name);
}

/** It is closed when the test ends. */
export async function workspaceWith(files: string[] = [], location?: string): Promise<Workspace> {
  const workspace = await Workspace.open(location ?? (await emptyLocation()));
  onTestFinished(() => workspace.close());
  await workspace.add(files);
  return workspace;
}
