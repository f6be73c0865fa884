import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { sha256 } from "../../hash.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { cacheFolder } from "../../models/cache-folder.js";
import type { Prompt } from "./prompts.js";
import type { Answer } from "./server.js";

const Stored = z.object({
  score: z.number(),
  promptTokens: z.number().nullable(),
  sent: z.record(z.string(), z.unknown()),
});

/** One small file for each answer, written as it arrives. It holds neither the prompt nor the key. */
export class AnswerStore {
  private readonly folder: string;

  /** `settings` are all that an answer depends on, beside its prompt. */
  constructor(settings: object) {
    this.folder = join(cacheFolder(), "answers", sha256(JSON.stringify(settings)));
  }

  static keyOf({ instructions, data }: Prompt): string {
    return sha256(`${instructions}\n${data}`);
  }

  /** A damaged answer is asked for again. */
  get(key: string, run: number): Promise<Answer | null> {
    return readFile(this.pathOf(key, run), "utf8")
      .then((json) => Stored.parse(JSON.parse(json)))
      .catch(() => null);
  }

  put(key: string, run: number, answer: Answer): Promise<void> {
    return writeAtomically(this.pathOf(key, run), JSON.stringify(answer));
  }

  private pathOf(key: string, run: number): string {
    return join(this.folder, key, `${run}.json`);
  }
}
