import { closeSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ModelError } from "../errors.js";

const LFS_POINTER = "version https://git-lfs";
/** One call to `read` takes less than 2 GiB. */
const MAX_READ_BYTES = 2 ** 30;

export function damaged(path: string, problem: string): ModelError {
  const line = problem.replace(/[\p{Cc}\s]+/gu, " ").slice(0, 200);
  return new ModelError("damaged", `${path} is damaged: ${line}; delete it and download or save it again`);
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** Fills `target` from the file's bytes at `offset`. */
export function readInto(path: string, offset: number, target: Uint8Array): void {
  const descriptor = openSync(path, "r");
  try {
    for (let filled = 0; filled < target.length; ) {
      const count = readSync(
        descriptor,
        target,
        filled,
        Math.min(target.length - filled, MAX_READ_BYTES),
        offset + filled,
      );
      if (count === 0) throw damaged(path, "it is truncated");
      filled += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** One of a checkpoint's files, known to exist and not to be a Git LFS pointer. */
export class ModelFile {
  readonly realPath: string;
  readonly size: number;

  constructor(readonly path: string) {
    if (!isFile(path)) throw new ModelError("missing", `${path} is missing; download or copy the model again`);
    this.realPath = realpathSync(path);
    this.size = statSync(path).size;
    if (this.read(0, Math.min(this.size, LFS_POINTER.length)).toString() === LFS_POINTER)
      throw new ModelError("missing", `${path} is only a Git LFS pointer; run "git lfs pull" in its folder`);
  }

  read(offset: number, length: number): Buffer {
    this.checkHolds(offset + length);
    const bytes = Buffer.allocUnsafe(length);
    readInto(this.path, offset, bytes);
    return bytes;
  }

  checkHolds(byteCount: number): void {
    if (!(byteCount <= this.size))
      throw damaged(this.path, `it is truncated, with ${this.size} bytes of at least ${byteCount}`);
  }
}

export function readText(path: string): string {
  return readFileSync(new ModelFile(path).realPath, "utf8");
}

export function checkShape<T>(path: string, value: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw damaged(path, `${issue?.path.join(".") || "its content"} is not as expected (${issue?.message})`);
}

export function parseJson<T>(path: string, text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw damaged(path, "its JSON cannot be read");
  }
  return checkShape(path, value, schema);
}

export function readJson<T>(path: string, schema: z.ZodType<T>): T {
  return parseJson(path, readText(path), schema);
}

export function readConfig(folder: string): Record<string, unknown> {
  return readJson(join(folder, "config.json"), z.looseObject({}));
}

/** Reads a file that Tenkay saved, unless its `format` is later than `latest`. `owner` is what the error names. */
export function readVersioned<T>(path: string, owner: string, latest: number, schema: z.ZodType<T>): T {
  if (readJson(path, z.object({ format: z.int() })).format > latest) {
    throw new ModelError("unsupported", `${owner} was saved by a later version of Tenkay; upgrade Tenkay`);
  }
  return readJson(path, schema);
}
