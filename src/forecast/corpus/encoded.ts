import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Embedder } from "../../embed/embedder.js";
import { sum } from "../../learn/vectors.js";
import { joinRows } from "../../models/passes.js";
import type { LoopOptions } from "../../models/training/loop.js";
import type { Entry } from "./corpus.js";
import { Spool } from "./spool.js";

/** A text's chunks as an encoder reads them. */
export interface Encoded {
  chunks: number;
  /** `[chunks, width]` */
  vectors(): Float32Array;
}

/** Enough to fill passes where texts are short. */
const CHARACTERS_AT_ONCE = 100_000;

/** Encodes each entry once, however many targets and folds use it, and keeps the vectors in `folder`. */
export class Encodings {
  private readonly known = new Map<Entry, Encoded>();
  private readonly spool: Spool;

  constructor(
    readonly embedder: Embedder,
    folder: string,
  ) {
    this.spool = new Spool(join(folder, `vectors-${randomUUID()}`));
  }

  of(entry: Entry): Encoded {
    return this.known.get(entry) as Encoded;
  }

  async prepare(entries: readonly Entry[], { onProgress, signal }: LoopOptions): Promise<void> {
    const waiting = [...new Set(entries)].filter((entry) => !this.known.has(entry));
    const progress = { activity: "encoding", done: 0, total: sum(waiting.map(({ characters }) => characters)) };
    let [batch, size]: [Entry[], number] = [[], 0];
    for (const entry of waiting) {
      batch.push(entry);
      size += entry.characters;
      if (size < CHARACTERS_AT_ONCE && entry !== waiting.at(-1)) continue;
      signal?.throwIfAborted();
      await this.encode(batch);
      progress.done += size;
      onProgress?.({ ...progress });
      [batch, size] = [[], 0];
    }
  }

  private async encode(entries: readonly Entry[]): Promise<void> {
    for (const [index, { chunks }] of (await this.embedder.embed(entries.map(({ text }) => text()))).entries())
      this.known.set(
        entries[index] as Entry,
        keepVectors(
          this.spool,
          chunks.map(({ vector }) => vector),
        ),
      );
  }
}

function keepVectors(spool: Spool, vectors: readonly Float32Array[]): Encoded {
  const bytes = spool.keep(joinRows(vectors));
  return { chunks: vectors.length, vectors: () => new Float32Array(bytes()) };
}
