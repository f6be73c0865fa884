import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { UNFINISHED_SUFFIX } from "../atomic-write.js";
import { isFile } from "../checkpoint/files.js";
import { ModelError } from "../errors.js";
import { PROVENANCE_FILE } from "../provenance.js";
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
    try {
      const unfinished = savedIdentity(folder);
      if (unfinished !== this.identity) {
        const existing = MODEL_FILES.find((file) => isFile(join(out, file)));
        const held = unfinished === null ? existing : "an unfinished run with other data or settings";
        if (held && !overwrite) {
          throw new ModelError(
            "input",
            `${out} already holds ${held}; choose another folder, or replace it with --overwrite`,
          );
        }
        await rm(folder, { recursive: true, force: true });
      }
      await rm(this.scratch, { recursive: true, force: true });
      await mkdir(this.scratch, { recursive: true });
      for (const file of await readdir(folder)) if (file.endsWith(UNFINISHED_SUFFIX)) await rm(join(folder, file));
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      throw new ModelError("input", `${out} cannot be written (${error.message}); choose another folder`);
    }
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
}
