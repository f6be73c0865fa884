import { homedir } from "node:os";
import { join, resolve } from "node:path";

function platformCacheFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  return process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}

/** Holds only what can be computed again. It may not exist yet. */
export function cacheFolder(): string {
  return resolve(process.env.TENKAY_CACHE || join(platformCacheFolder(), "tenkay"));
}
