import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { cacheFolder } from "../../src/models/cache-folder.js";

/** Hashing and quantising a real model take seconds, so tests that are about neither do both once between them. */
export function shareModelCache(): void {
  for (const name of ["digests", "int8"]) {
    const shared = resolve("node_modules/.cache/tenkay-tests", name);
    mkdirSync(shared, { recursive: true });
    symlinkSync(shared, join(cacheFolder(), name), "junction");
  }
}
