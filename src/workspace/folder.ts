import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

function platformDataFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  return process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
}

export const usualFolder = (): string => process.env.TENKAY_WORKSPACE || join(platformDataFolder(), "tenkay-workspace");
export const databaseIn = (folder: string): string => join(folder, "tenkay.db");
export const isWorkspace = (folder: string): boolean => existsSync(databaseIn(folder));
