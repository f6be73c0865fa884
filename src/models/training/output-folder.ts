import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { isSystemError } from "../../errors.js";
import { UNFINISHED_SUFFIX } from "../atomic-write.js";
import { isFile } from "../checkpoint/files.js";
import { ModelError } from "../errors.js";
import { PROVENANCE_FILE } from "../provenance.js";
import { takeLock } from "./lock.js";
import { type Store, savedIdentity, statePath } from "./state.js";

export const CLASSIFIER_FILE = "classifier.json";
export const REFERENCE_FILE = "reference.safetensors";
const MODEL_FILES = [
  "config.json",
  "model.safetensors",
  "tokenizer.json",
  "tokenizer_config.json",
  PROVENANCE_FILE,
  CLASSIFIER_FILE,
  REFERENCE_FILE,
];

/** Where a run keeps its state, and where it leaves its model. */
export class OutputFolder {
  /** Holds the run's state. It goes when the model is saved. */
  readonly folder: string;
  /** Holds what a resumed run makes again. */
  readonly scratch: string;
  private unlock: (() => void) | null = null;

  /** `files` are all that such a run may write, and so all that it may replace. */
  constructor(
    private readonly out: string,
    private readonly overwrite = false,
    private readonly files: readonly string[] = MODEL_FILES,
  ) {
    this.folder = join(out, ".training");
    this.scratch = join(this.folder, "scratch");
  }

  /** Locks the folder. It refuses to replace a model, unless told to. */
  async claim(): Promise<void> {
    const { out, folder } = this;
    const lock = join(out, ".training.lock");
    try {
      await mkdir(out, { recursive: true });
      this.unlock = takeLock(lock);
      if (!this.unlock)
        throw new ModelError(
          "input",
          `${out} is being written by another run; wait for it, or delete ${lock} if none is`,
        );
      const present = this.files.filter((file) => existsSync(join(out, file)));
      const [held, subfolder] = [present[0], present.find((file) => !isFile(join(out, file)))];
      if (subfolder && held !== this.files[0])
        throw new ModelError(
          "input",
          `${out} holds a folder ${subfolder} that Tenkay did not write; choose another folder`,
        );
      if (held && !isFile(statePath(folder))) this.refuseToReplace(held);
      await rm(this.scratch, { recursive: true, force: true });
      await mkdir(this.scratch, { recursive: true });
      for (const file of await readdir(folder)) if (file.endsWith(UNFINISHED_SUFFIX)) await rm(join(folder, file));
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new ModelError("input", `${out} cannot be written (${error.message}); choose another folder`);
    }
  }

  /** `identity` is a hash of all that decides what the run learns. Another run's state is kept, unless told otherwise. */
  async storeFor(identity: string): Promise<Store> {
    const { folder } = this;
    let unfinished: string | null = "";
    try {
      unfinished = savedIdentity(folder);
    } catch (error) {
      if (!this.overwrite) throw error;
    }
    if (unfinished !== null && unfinished !== identity) {
      this.refuseToReplace("an unfinished run with other data or settings");
      await rm(statePath(folder));
    }
    return { folder, identity };
  }

  async release(): Promise<void> {
    if (!this.unlock) return;
    await rm(this.scratch, { recursive: true, force: true }).finally(this.unlock);
    // It stays if it holds a state to resume from.
    await rmdir(this.folder).catch(() => undefined);
  }

  /** An earlier model stays as it is until `write` has finished the new one. */
  async publish(write: (folder: string) => Promise<void>): Promise<void> {
    const staged = join(this.scratch, "model");
    await mkdir(staged);
    await write(staged);
    const files = await readdir(staged);
    for (const file of files) {
      // A folder cannot be renamed over another.
      if (!isFile(join(staged, file))) await rm(join(this.out, file), { recursive: true, force: true });
      await rename(join(staged, file), join(this.out, file));
    }
    for (const file of this.files) if (!files.includes(file)) await rm(join(this.out, file), { force: true });
    await rm(statePath(this.folder), { force: true });
  }

  private refuseToReplace(held: string): void {
    if (this.overwrite) return;
    throw new ModelError(
      "input",
      `${this.out} already holds ${held}; choose another folder, or replace it with --overwrite`,
    );
  }
}
