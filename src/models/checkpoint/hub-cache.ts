import { link, mkdir, readdir, rm, stat, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { z } from "zod";
import { UNFINISHED_SUFFIX, writeAtomically } from "../atomic-write.js";
import { damaged, isFile, readJson, readText } from "./files.js";

export const COMMIT = /^[0-9a-f]{40}$/;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

const hubFileSchema = z.object({
  size: z.int().nonnegative(),
  /** Git's SHA-1 of the file, or of its pointer if the file is kept in LFS. */
  blob_id: z.string().regex(COMMIT),
  lfs_sha256: z
    .string()
    .regex(/^[0-9a-f]{64}$/)
    .optional(),
  lfs_size: z.int().optional(),
  xet_hash: z.string().optional(),
});
export const listingSchema = z.record(z.string(), hubFileSchema);
const treeSchema = z.object({ format_version: z.literal(1), files: listingSchema });

export type HubFile = z.infer<typeof hubFileSchema>;
/** Every file of one commit, by its path. */
export type Listing = Record<string, HubFile>;

function hubCacheFolder(): string {
  const { HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  return resolve((HF_HUB_CACHE || join(home, "hub")).replace(/^~(?=$|[\\/])/, homedir));
}

/** One model's part of the cache that Python's huggingface_hub also reads and writes. */
export class HubCache {
  private readonly folder: string;

  constructor(name: string) {
    this.folder = join(hubCacheFolder(), ["models", ...name.split("/")].join("--"));
  }

  snapshot(commit: string): string {
    return join(this.folder, "snapshots", commit);
  }

  blob(file: HubFile): string {
    return join(this.folder, "blobs", file.lfs_sha256 ?? file.blob_id);
  }

  pinnedCommit(revision: string): string | undefined {
    if (COMMIT.test(revision)) return revision;
    const path = join(this.folder, "refs", revision);
    if (!isFile(path)) return undefined;
    const commit = readText(path).trim();
    if (!COMMIT.test(commit)) throw damaged(path, "it names no commit");
    return commit;
  }

  async pin(revision: string, commit: string): Promise<void> {
    await writeAtomically(join(this.folder, "refs", revision), commit);
  }

  listing(commit: string): Listing | undefined {
    try {
      return readJson(this.treePath(commit), treeSchema).files;
    } catch {
      // Older versions of huggingface_hub keep no listing, and newer ones may keep another kind.
      return undefined;
    }
  }

  async keepListing(commit: string, files: Listing): Promise<void> {
    await writeAtomically(this.treePath(commit), JSON.stringify({ format_version: 1, files }));
  }

  async addToSnapshot(commit: string, name: string, file: HubFile): Promise<void> {
    const path = join(this.snapshot(commit), name);
    await mkdir(dirname(path), { recursive: true });
    // Windows lets few users make symbolic links.
    const linking =
      process.platform === "win32"
        ? link(this.blob(file), path)
        : symlink(relative(dirname(path), this.blob(file)), path);
    await linking.catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
  }

  /** Removes what killed processes left of this file. A download still running has been written to lately. */
  async removeAbandoned(file: HubFile): Promise<void> {
    const blob = this.blob(file);
    for (const name of await readdir(dirname(blob))) {
      const path = join(dirname(blob), name);
      if (!path.startsWith(blob) || !path.endsWith(UNFINISHED_SUFFIX)) continue;
      const status = await stat(path).catch(() => null);
      if (status && Date.now() - status.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
    }
  }

  private treePath(commit: string): string {
    return join(this.folder, "trees", `${commit}.json`);
  }
}
