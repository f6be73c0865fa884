import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { sha256 } from "../../hash.js";
import { writeAtomically } from "../atomic-write.js";
import { cacheFolder } from "../cache-folder.js";

const SHA256 = /^[0-9a-f]{64}$/;
/** A smaller file takes only milliseconds to hash. */
const MIN_REMEMBERED_BYTES = 4 * 2 ** 20;

async function hashContent(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}

async function digestOf(file: string): Promise<string> {
  const path = await realpath(file);
  // The hub's cache names each large file by its SHA-256.
  if (basename(dirname(path)) === "blobs" && SHA256.test(basename(path))) return basename(path);
  const { size, ino, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
  if (size < MIN_REMEMBERED_BYTES) return hashContent(path);

  // Copying tools can put the modification time back, but not the change time.
  const memo = join(cacheFolder(), "digests", sha256([path, size, ino, mtimeNs, ctimeNs].join("\n")));
  const remembered = await readFile(memo, "utf8").catch(() => "");
  if (SHA256.test(remembered)) return remembered;
  const digest = await hashContent(path);
  // A cache that cannot be written costs only time.
  await writeAtomically(memo, digest).catch(() => undefined);
  return digest;
}

/** Depends on the files' content alone, so a copy of a model has the fingerprint of the original. */
export async function fingerprintFiles(paths: readonly string[]): Promise<string> {
  return sha256((await Promise.all(paths.map(digestOf))).join("\n"));
}
