import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

export const UNFINISHED_SUFFIX = ".incomplete";

type Content = string | Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Readers see the old file or the whole new one. Makes the folder. If `content` throws, nothing is left behind. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const unfinished = `${path}.${randomUUID()}${UNFINISHED_SUFFIX}`;
  const file = await open(unfinished, "wx");
  try {
    await writeFile(file, content);
    await file.datasync();
    await file.close();
    await rename(unfinished, path);
  } catch (error) {
    await file.close();
    await rm(unfinished, { force: true });
    throw error;
  }
}
