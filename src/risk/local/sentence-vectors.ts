import { DEFAULT_NLI_MODEL } from "../../classify/nli.js";
import { createEmbedder } from "../../embed/embedder.js";
import type { Engine } from "../../models/engine.js";
import type { ModelOptions } from "../../models/options.js";

export interface SentenceOptions extends ModelOptions {
  /** Whether to keep the model's readings on disk. Default: true. */
  cache?: boolean;
}

export interface SentenceReader {
  engine: Engine;
  /** One vector for each sentence, or several for one that is longer than the model reads at once. */
  read(sentences: readonly string[]): Promise<Float32Array[][]>;
  release(): Promise<void>;
}

export const QUESTION = "The company is in financial distress.";

/** The model knows sentences in ordinary case, and titles are often set in capitals. */
export function inPlainCase(sentence: string): string {
  const text = sentence.replace(/^[•·●▪◦*–-]\s*/, "").replace(/\s+/g, " ");
  const words = text.match(/\p{L}{4,}/gu) ?? [];
  const isTitle = words.filter((word) => /^\p{Lu}/u.test(word)).length > 0.8 * words.length;
  return isTitle ? text.charAt(0) + text.slice(1).toLowerCase() : text;
}

/** The states of an NLI model as it weighs each sentence against the question. */
export async function createSentenceReader(options: SentenceOptions): Promise<SentenceReader> {
  const { engine, embed, release } = await createEmbedder({
    ...options,
    model: options.model ?? DEFAULT_NLI_MODEL,
    pooling: "mean-last-four",
    precision: (options.device ?? "cpu") === "cpu" ? "int8" : "fp32",
    pairedWith: QUESTION,
  });
  const read = async (sentences: readonly string[]): Promise<Float32Array[][]> =>
    (await embed(sentences.map(inPlainCase))).map(({ chunks }) => chunks.map(({ vector }) => vector));
  return { engine, read, release };
}
