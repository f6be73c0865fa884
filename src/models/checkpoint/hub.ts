import { statSync } from "node:fs";
import { join } from "node:path";
import { ModelError } from "../errors.js";
import { damaged, isFile } from "./files.js";
import { HubCache, type Listing } from "./hub-cache.js";
import { HubClient } from "./hub-client.js";
import type { CheckpointOptions } from "./types.js";
import { findWholeWeights, noWeightsError, shardsOf, WEIGHTS_FILES } from "./weights.js";

export interface Snapshot {
  folder: string;
  commit: string;
}

export const CONFIG_FILES: readonly string[] = ["config.json", "preprocessor_config.json", "tenkay.json"];
const TOKENIZER_SETTINGS = ["tokenizer_config.json", "special_tokens_map.json"];
const BARE_VOCABULARY = ["vocab.txt", "vocab.json", "merges.txt", "added_tokens.json"];

function smallFiles(listing: Listing): string[] {
  const vocabulary = listing["tokenizer.json"] ? ["tokenizer.json"] : BARE_VOCABULARY;
  return [...CONFIG_FILES, ...TOKENIZER_SETTINGS, ...vocabulary].filter((file) => listing[file]);
}

async function completeSnapshot(
  name: string,
  commit: string,
  client: HubClient,
  options: CheckpointOptions,
): Promise<void> {
  const cache = new HubCache(name);
  const folder = cache.snapshot(commit);
  const keptListing = cache.listing(commit);
  const listing = keptListing ?? (await client.list(commit));
  const weights = findWholeWeights(folder) ?? WEIGHTS_FILES.find((file) => listing[file]);
  if (!weights) throw noWeightsError(name, Object.keys(listing));
  if (!keptListing) await cache.keepListing(commit, listing);

  const ensure = async (fileName: string): Promise<void> => {
    const file = listing[fileName];
    const path = join(folder, fileName);
    if (isFile(path)) {
      const { size } = statSync(path);
      // Every reader of the cache trusts the blob, so it is replaced in place; a plain file is the user's to delete.
      if (!file || size === file.size) return;
      if (!isFile(cache.blob(file))) throw damaged(path, `it has ${size} bytes, not ${file.size}`);
    }
    if (!file) throw new ModelError("missing", `${name} lacks its shard ${fileName}; choose another revision`);
    const blob = cache.blob(file);
    if (statSync(blob, { throwIfNoEntry: false })?.size !== file.size) {
      await client.download(commit, fileName, file, blob, options);
      await cache.removeAbandoned(file);
    }
    await cache.addToSnapshot(commit, fileName, file);
  };
  // The weights come last, so a snapshot that has them has the rest.
  for (const file of [...smallFiles(listing), weights]) await ensure(file);
  for (const shard of shardsOf(folder, weights)) await ensure(shard);
}

/** Downloads whatever the cache lacks of one commit. Makes no request if it lacks nothing. */
export async function fetchSnapshot(name: string, revision: string, options: CheckpointOptions): Promise<Snapshot> {
  const cache = new HubCache(name);
  const client = new HubClient(name, revision);
  const pinned = cache.pinnedCommit(revision);
  const commit = pinned ?? (await client.findCommit());
  const folder = cache.snapshot(commit);
  const hadWeights = findWholeWeights(folder) !== undefined;
  try {
    await completeSnapshot(name, commit, client, options);
  } catch (error) {
    // Python may have cached the model without the listing or an optional file, and it must still open offline.
    if (!(hadWeights && error instanceof ModelError && error.code !== "damaged")) throw error;
  }
  if (!pinned) await cache.pin(revision, commit);
  return { folder, commit };
}
