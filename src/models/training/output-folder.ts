import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { isSystemError } from "../../errors.js";
import { UNFINISHED_SUFFIX } from "../atomic-write.js";
import { isFile } from "../checkpoint/files.js";
import { ModelError } from "../errors.js";
import { PROVENANCE_FILE } from "../provenance.js";
import { takeLock } from "./lock.js";
import { savedIdentity } from "./state.js";

export const CLASSIFIER_FILE = "classifier.json";
const MODEL_FILES = [
  "config.json",
  "model.safetensors",
  "tokenizer.json",
  "tokenizer_config.json",
  PROVENANCE_FILE,
  CLASSIFIER_FILE,
];

/** Where a run keeps its state, and where it leaves its model. */
export class OutputFolder {
  /** Holds the run's state. It goes when the model is saved. */
  readonly folder: string;
  /** Holds what a resumed run makes again. */
  readonly scratch: string;
  private unlock: (() => void) | null = null;

  /** `identity` is a hash of all that decides what the run learns. */
  constructor(
    private readonly out: string,
    readonly identity: string,
  ) {
    this.folder = join(out, ".training");
    this.scratch = join(this.folder, "scratch");
  }

  /** Refuses to replace a model or another run's state, unless told to. A run of the same identity is resumed. */
  async claim(overwrite: boolean): Promise<void> {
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
      if (!this.canResume(overwrite)) await rm(folder, { recursive: true, force: true });
      await rm(this.scratch, { recursive: true, force: true });
      await mkdir(this.scratch, { recursive: true });
      for (const file of await readdir(folder)) if (file.endsWith(UNFINISHED_SUFFIX)) await rm(join(folder, file));
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new ModelError("input", `${out} cannot be written (${error.message}); choose another folder`);
    }
  }

  release(): void {
    this.unlock?.();
  }

  /** An earlier model stays as it is until `write` has finished the new one. */
  async publish(write: (folder: string) => Promise<void>): Promise<void> {
    const staged = join(this.scratch, "model");
    await mkdir(staged);
    await write(staged);
    const files = await readdir(staged);
    for (const file of files) await rename(join(staged, file), join(this.out, file));
    for (const file of MODEL_FILES) if (!files.includes(file)) await rm(join(this.out, file), { force: true });
    await rm(this.folder, { recursive: true });
  }

  private canResume(overwrite: boolean): boolean {
    let unfinished: string | null = null;
    try {
      unfinished = savedIdentity(this.folder);
    } catch (error) {
      if (!overwrite) throw error;
    }
    if (unfinished === this.identity) return true;
    const held =
      unfinished === null
        ? MODEL_FILES.find((file) => isFile(join(this.out, file)))
        : "an unfinished run with other data or settings";
    if (!held || overwrite) return false;
    throw new ModelError(
      "input",
      `${this.out} already holds ${held}; choose another folder, or replace it with --overwrite`,
    );
  }
}
