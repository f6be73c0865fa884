import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { WorkspaceError } from "./errors.js";

function platformDataFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  return process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
}

export const usualFolder = (): string => process.env.TENKAY_WORKSPACE || join(platformDataFolder(), "tenkay-workspace");
export const databaseIn = (folder: string): string => join(folder, "tenkay.db");
export const isDatabaseUrl = (location: string): boolean => /^postgres(?:ql)?:\/\//i.test(location);

export interface Whereabouts {
  /** A folder. */
  workspace?: string;
  /** A `postgres://` address. It wins over a folder. */
  database?: string;
}

/** The folder or the address at which a workspace is kept. What is given wins over the environment. */
export function locationOf({ workspace, database }: Whereabouts = {}): string {
  const address = database ?? (workspace === undefined ? process.env.TENKAY_DATABASE || undefined : undefined);
  if (address === undefined) return workspace ?? usualFolder();
  if (isDatabaseUrl(address)) return address;
  throw new WorkspaceError("input", "a database is given as postgres://USER@HOST/NAME; for a folder, use --workspace");
}

/** Without a password, for messages. */
export const shownLocation = (location: string): string =>
  isDatabaseUrl(location) ? location.replace(/\/\/.*@/s, "//").replace(/\?.*/s, "") : location;

/** Whether a database holds one is known only once it is reached. */
export const mayBeWorkspace = (location: string): boolean =>
  isDatabaseUrl(location) || existsSync(databaseIn(location));
