import { addScaled } from "../learn/vectors.js";
import { type Chunk, type ChunkOptions, chunksOf } from "../models/chunks.js";
import { type Engine, type Precision, startModel } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import type { ModelOptions } from "../models/options.js";
import type { Readout } from "../models/pooling.js";
import { checkTexts } from "../models/texts.js";
import { readSaved } from "./saved.js";

export interface ClassifyOptions extends ModelOptions, ChunkOptions {
  /** Default: fp32. */
  precision?: Precision;
}

export interface LogitReader {
  engine: Engine;
  /** For each text, the logits of it alone. */
  ofTexts(texts: readonly string[]): Promise<number[][]>;
  /** For each text, the logits of it paired with each of `seconds`. */
  ofPairs(texts: readonly string[], seconds: readonly string[]): Promise<number[][][]>;
  release(): Promise<void>;
}

/** A text's logits, or any of its vectors, are the mean of its chunks', weighted by their tokens. */
export function meanOfChunks<Part extends Chunk>(
  chunks: readonly Part[],
  vectorOf: (chunk: Part) => Float32Array,
): number[] {
  const total = new Float64Array(vectorOf(chunks[0] as Part).length);
  for (const chunk of chunks) addScaled(total, chunk.share, vectorOf(chunk));
  return [...total];
}

export function checkLabels({ labels, provenance }: Model): void {
  if (labels.length >= 2) return;
  const remedy = "choose a model that was trained to classify, or make one with `tenkay classify train`";
  throw new ModelError("unsupported", `${provenance.name} does not name two or more labels in its id2label; ${remedy}`);
}

/** Runs a checkpoint's classifier on texts of any length. */
export async function readLogits(model: Model, options: ClassifyOptions): Promise<LogitReader> {
  checkLabels(model);
  const { labels, tokenizer } = model;
  const head: Readout = ({ summary }, scope, architecture) => architecture.classify(scope, summary, labels.length);
  const chunkTokens = options.chunkTokens ?? readSaved(model.checkpoint.folder)?.chunkTokens;
  const { engine, read, release } = await startModel(model, head, options.precision ?? "fp32", options);

  async function logitsOf(texts: readonly string[], seconds: (Int32Array | undefined)[]): Promise<number[][][]> {
    checkTexts(texts);
    const distinct = [...new Set(texts)];
    const tokenized = await tokenizer.tokenize(distinct);
    const chunked = tokenized.map((tokens) =>
      seconds.map((second) => chunksOf(model, tokens, { chunkTokens }, second)),
    );
    const chunks = chunked.flat(2);
    const rows = new Map((await read(chunks)).map((logits, index) => [chunks[index], logits]));
    const chunksByText = new Map(distinct.map((text, index) => [text, chunked[index] ?? []]));
    return texts.map((text) =>
      (chunksByText.get(text) ?? []).map((parts) => meanOfChunks(parts, (chunk) => rows.get(chunk) as Float32Array)),
    );
  }

  return {
    engine,
    ofTexts: async (texts) => (await logitsOf(texts, [undefined])).flat(),
    ofPairs: async (texts, seconds) =>
      logitsOf(
        texts,
        (await tokenizer.tokenize(seconds)).map(({ ids }) => ids),
      ),
    release,
  };
}
