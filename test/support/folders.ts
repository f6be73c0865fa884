import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** It is removed when the test ends. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tenkay-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Its path, in a folder of its own unless one is given. */
export function fileWith(content: string | Uint8Array, name = "file", folder = emptyFolder()): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
