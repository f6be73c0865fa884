import { statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { ModelError } from "../errors.js";
import { readConfig } from "./files.js";
import { HubCache, type Listing } from "./hub-cache.js";
import { HubClient } from "./hub-client.js";
import type { CheckpointOptions } from "./types.js";
import { findWholeWeights, noWeightsError, shardsOf, WEIGHTS_FILES } from "./weights.js";

export interface Snapshot {
  folder: string;
  commit: string;
}

export const CONFIG_FILES: readonly string[] = ["config.json", "preprocessor_config.json", "tenkay.json"];
/** Where sentence-transformers keeps a model's pooling. */
export const SENTENCE_POOLING_FILE = "1_Pooling/config.json";
const BARE_TOKENIZER = ["vocab.txt", "vocab.json", "merges.txt", "added_tokens.json", "special_tokens_map.json"];

function smallFiles(listing: Listing): string[] {
  const tokenizer = listing["tokenizer.json"] ? ["tokenizer.json"] : BARE_TOKENIZER;
  return [...CONFIG_FILES, SENTENCE_POOLING_FILE, "tokenizer_config.json", ...tokenizer].filter(
    (file) => listing[file],
  );
}

function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}

/** Downloads whatever the cache lacks of one commit. Makes no request if it lacks nothing. */
export async function fetchSnapshot(name: string, revision: string, options: CheckpointOptions): Promise<Snapshot> {
  const cache = new HubCache(name);
  const client = new HubClient(name, revision);
  const pinned = cache.pinnedCommit(revision);
  const commit = pinned ?? (await client.findCommit());
  const folder = cache.snapshot(commit);
  const cachedWeights = findWholeWeights(folder);

  let listing = cache.listing(commit);
  if (!listing) {
    try {
      listing = await client.list(commit);
    } catch (error) {
      // Python can cache a whole model without its listing, and that must open offline too.
      if (cachedWeights) return { folder, commit };
      throw error;
    }
    await cache.keepListing(commit, listing);
  }
  const weights = cachedWeights ?? WEIGHTS_FILES.find((file) => listing[file]);
  if (!weights) throw noWeightsError(name, Object.keys(listing));

  const ensure = async (fileName: string): Promise<void> => {
    const file = listing[fileName];
    if (!file) throw new ModelError("missing", `${name} lacks ${fileName} at ${commit}; choose another revision`);
    const path = join(folder, fileName);
    const size = sizeOf(path);
    if (size === file.size) return;
    if (sizeOf(cache.blob(file)) !== file.size) {
      await client.download(commit, fileName, file, cache.blob(file), options);
      await cache.removeAbandoned(file);
    }
    // Mending the blob mends a symbolic link to it, but not a copy.
    if (size !== undefined && sizeOf(path) !== file.size) await rm(path, { force: true });
    await cache.addToSnapshot(commit, fileName, file);
  };
  // The weights come last, so a snapshot that has them has the rest.
  for (const file of smallFiles(listing)) await ensure(file);
  options.checkConfig?.(readConfig(folder));
  await ensure(weights);
  for (const shard of shardsOf(folder, weights)) await ensure(shard);
  if (!pinned) await cache.pin(revision, commit);
  return { folder, commit };
}
