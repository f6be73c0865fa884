import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

/** A restarted container gives its process the same id, so that id alone does not show a lock to be live. */
const heldHere = new Set<string>();

function isLive(path: string): boolean {
  try {
    const owner = Number(readFileSync(path, "utf8"));
    return owner === process.pid ? heldHere.has(path) : owner > 0 && process.kill(owner, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Gives the function that unlocks it, or null if a running process holds it. */
export function takeLock(file: string): (() => void) | null {
  const path = resolve(file);
  if (isLive(path)) return null;
  rmSync(path, { force: true });
  writeFileSync(path, String(process.pid), { flag: "wx" });
  heldHere.add(path);
  return () => {
    heldHere.delete(path);
    rmSync(path, { force: true });
  };
}
