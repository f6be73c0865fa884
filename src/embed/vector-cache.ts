import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { sha256 } from "../hash.js";
import type { EncoderInput } from "../models/architectures/types.js";
import { writeAtomically } from "../models/atomic-write.js";
import { cacheFolder } from "../models/cache-folder.js";
import type { Engine } from "../models/engine.js";
import { INT8_VERSION } from "../models/int8/cache.js";
import type { Pooling } from "../models/pooling.js";

/** Chunks with the same tokens have the same vector, whatever file they came from. */
export const keyOf = ({ ids }: EncoderInput): string => sha256(ids);

export interface TextVectors {
  tokens: number;
  chunks: { key: string; range: [from: number, to: number]; vector: Float32Array }[];
}

const Cuts = z.object({
  tokens: z.int(),
  chunks: z.array(z.object({ key: z.hash("sha256"), range: z.tuple([z.int(), z.int()]) })),
});
/** A shorter text is tokenized in less time than it takes to keep its cuts. */
const LONG_TEXT = 5000;

/** One small file for each chunk, so that any number of processes can share it. Losing it costs only time. */
export class VectorCache {
  private readonly folder: string;
  private readonly cutting: string;

  constructor(
    { model, device, precision }: Engine,
    pooling: Pooling,
    private readonly width: number,
    /** What decides where a text is cut, beside the tokenizer. */
    chunking: unknown,
  ) {
    this.cutting = JSON.stringify([model.tokenizer, chunking]);
    const settings = [model.fingerprint, pooling, device, precision === "int8" ? INT8_VERSION : precision];
    this.folder = join(cacheFolder(), "vectors", sha256(settings.join("\n")));
  }

  /** It blocks, since waiting on a thread takes several times as long as reading so small a file. */
  get(key: string): Float32Array | null {
    try {
      const bytes = readFileSync(this.pathOf(key));
      const isWhole = bytes.length === this.width * Float32Array.BYTES_PER_ELEMENT;
      return isWhole ? new Float32Array(new Uint8Array(bytes).buffer) : null;
    } catch {
      return null;
    }
  }

  async put(key: string, { buffer, byteOffset, byteLength }: Float32Array): Promise<void> {
    await writeAtomically(this.pathOf(key), new Uint8Array(buffer, byteOffset, byteLength)).catch(() => undefined);
  }

  /** A long text that was read before, without tokenizing it again. */
  async getText(text: string): Promise<TextVectors | null> {
    if (text.length < LONG_TEXT) return null;
    const cuts = await readFile(this.cutsPath(text), "utf8")
      .then((json) => Cuts.parse(JSON.parse(json)))
      .catch(() => null);
    const chunks: TextVectors["chunks"] = [];
    for (const chunk of cuts?.chunks ?? []) {
      const vector = this.get(chunk.key);
      if (!vector) return null;
      chunks.push({ ...chunk, vector });
    }
    return cuts && { tokens: cuts.tokens, chunks };
  }

  async putText(text: string, found: TextVectors): Promise<void> {
    if (text.length < LONG_TEXT) return;
    await writeAtomically(this.cutsPath(text), JSON.stringify(Cuts.parse(found))).catch(() => undefined);
  }

  private cutsPath(text: string): string {
    return `${this.pathOf(sha256(this.cutting + text))}.json`;
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2), key.slice(2));
  }
}
