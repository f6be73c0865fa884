import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { isSystemError } from "../errors.js";
import type { NamedFile } from "../workspace/adding/targets.js";
import { ServerError } from "./errors.js";

export interface Upload {
  id: string;
  name: string;
  bytes: number;
}

/** All that wait may be this many times the limit of one. */
const FILES_OF_FULL_SIZE = 20;
const MOST_FILES = 2000;
const KEPT_MILLISECONDS = 3_600_000;

/** Files that wait on disk for a job. A client's name for one is a label, and never part of its path. */
export class Uploads {
  private folder?: Promise<string>;
  private readonly held = new Map<string, Upload & NamedFile & { expiry?: NodeJS.Timeout }>();
  private heldBytes = 0;

  constructor(readonly limit: number) {}

  async receive(given: string, body: AsyncIterable<Uint8Array> | null, declared = 0): Promise<Upload> {
    this.check(declared, declared);
    this.folder ??= mkdtemp(join(tmpdir(), "tenkay-uploads-"));
    const [id, name] = [
      randomUUID(),
      given
        .split(/[/\\]/)
        .at(-1)
        ?.replace(/\p{Cc}/gu, "") || "upload",
    ];
    const file = { id, name, bytes: 0, path: join(await this.folder, id) };
    this.held.set(id, file);
    try {
      await pipeline(this.counted(body ?? [], file), createWriteStream(file.path));
      if (file.bytes === 0) throw new ServerError("input", "the file is empty; send its bytes as the request's body");
    } catch (error) {
      await this.discard([id]);
      if (error instanceof ServerError) throw error;
      if (isSystemError(error)) throw new ServerError("storage", "the file could not be kept; free some disk space");
      throw new ServerError("input", "the upload broke off; send the file again");
    }
    Object.assign(file, { expiry: setTimeout(() => this.discard([id]), KEPT_MILLISECONDS).unref() });
    return { id, name, bytes: file.bytes };
  }

  /** Hands files to one job, which must discard them. */
  claim(ids: readonly string[]): NamedFile[] {
    const files = [...new Set(ids)].map((id) => {
      const file = this.held.get(id);
      if (!file?.expiry) throw new ServerError("unknown", "an upload is unknown, used or an hour old; upload it again");
      return file;
    });
    for (const file of files) {
      clearTimeout(file.expiry);
      file.expiry = undefined;
    }
    return files.map(({ name, path }) => ({ name, path }));
  }

  async discard(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      const file = this.held.get(id);
      if (!file) continue;
      this.held.delete(id);
      this.heldBytes -= file.bytes;
      await rm(file.path, { force: true });
    }
  }

  async close(): Promise<void> {
    if (this.folder) await rm(await this.folder, { recursive: true, force: true });
  }

  private check(ofFile: number, more: number): void {
    if (ofFile > this.limit)
      throw new ServerError(
        "too-large",
        `the file is larger than the limit of ${this.limit / 1e6} MB; gzip it, or start the server with a higher --upload-limit`,
      );
    if (this.heldBytes + more > FILES_OF_FULL_SIZE * this.limit || this.held.size > MOST_FILES)
      throw new ServerError("busy", "too many uploads are waiting; let their jobs end, and try again");
  }

  private async *counted(body: AsyncIterable<Uint8Array> | [], file: Upload): AsyncGenerator<Uint8Array> {
    for await (const piece of body) {
      this.check(file.bytes + piece.length, piece.length);
      file.bytes += piece.length;
      this.heldBytes += piece.length;
      yield piece;
    }
  }
}
