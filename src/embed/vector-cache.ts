import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "../hash.js";
import type { EncoderInput } from "../models/architectures/types.js";
import { writeAtomically } from "../models/atomic-write.js";
import { cacheFolder } from "../models/cache-folder.js";
import type { Engine } from "../models/engine.js";
import { INT8_VERSION } from "../models/int8/cache.js";
import type { Pooling } from "../models/pooling.js";

/** Chunks with the same tokens have the same vector, whatever file they came from. */
export const keyOf = ({ ids }: EncoderInput): string => sha256(ids);

/** One small file for each chunk, so that any number of processes can share it. Losing it costs only time. */
export class VectorCache {
  private readonly folder: string;

  constructor(
    { model, device, precision }: Engine,
    pooling: Pooling,
    private readonly width: number,
  ) {
    const settings = [model.fingerprint, pooling, device, precision === "int8" ? INT8_VERSION : precision];
    this.folder = join(cacheFolder(), "vectors", sha256(settings.join("\n")));
  }

  async get(key: string): Promise<Float32Array | null> {
    const bytes = await readFile(this.pathOf(key)).catch(() => null);
    const isWhole = bytes?.length === this.width * Float32Array.BYTES_PER_ELEMENT;
    return isWhole ? new Float32Array(new Uint8Array(bytes).buffer) : null;
  }

  async put(key: string, { buffer, byteOffset, byteLength }: Float32Array): Promise<void> {
    await writeAtomically(this.pathOf(key), new Uint8Array(buffer, byteOffset, byteLength)).catch(() => undefined);
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2), key.slice(2));
  }
}
