import type { Span } from "../document/types.js";
import { type Chunk, type ChunkOptions, chunksOf, roomIn } from "../models/chunks.js";
import { type Engine, type Precision, startModel } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { int8Copy } from "../models/int8/cache.js";
import type { Model } from "../models/model.js";
import { chosenModel, DEFAULT_ENCODER, type ModelOptions } from "../models/options.js";
import { POOLINGS, type Pooling } from "../models/pooling.js";
import { checkTexts } from "../models/texts.js";
import { usualPooling } from "../models/usual-pooling.js";
import { type Prose, plainProse } from "../prose/prose.js";
import { keyOf, type TextVectors, VectorCache } from "./vector-cache.js";

export interface EmbedOptions extends ModelOptions, ChunkOptions {
  /** Default: what a sentence-transformers model declares, and otherwise `pooler`. */
  pooling?: Pooling;
  /** Default: int8 on the CPU, if it keeps this model's vectors faithful. */
  precision?: Precision;
  /** Default: true. */
  cache?: boolean;
  /** A second text that the model reads beside every chunk, such as a hypothesis for an NLI model. */
  pairedWith?: string;
}

export interface Embedding {
  /** Without the special ones. */
  tokens: number;
  chunks: { span: Span; vector: Float32Array }[];
}

export interface Embedder {
  engine: Engine;
  pooling: Pooling;
  /** Short texts are read several times quicker together than one by one. */
  embed(texts: readonly (string | Prose)[]): Promise<Embedding[]>;
  release(): Promise<void>;
}

/** On the built-in sample. It leaves a margin, so that other text keeps 0.99. */
const FAITHFUL_COSINE = 0.995;

function poolingFor({ checkpoint }: Model, { pooling }: EmbedOptions): Pooling {
  if (pooling === undefined) return usualPooling(checkpoint);
  if (Object.hasOwn(POOLINGS, pooling)) return pooling;
  throw new ModelError("input", `there is no pooling ${pooling}; choose from ${Object.keys(POOLINGS).join(", ")}`);
}

async function precisionFor(model: Model, pooling: Pooling, options: EmbedOptions): Promise<Precision> {
  if (options.precision) return options.precision;
  if ((options.device ?? "cpu") !== "cpu") return "fp32";
  const { cosines } = await int8Copy(model, options);
  return (cosines[pooling] ?? 0) >= FAITHFUL_COSINE ? "int8" : "fp32";
}

export async function createEmbedder(options: EmbedOptions = {}): Promise<Embedder> {
  const model = await chosenModel(options, DEFAULT_ENCODER);
  const pooling = poolingFor(model, options);
  const second = options.pairedWith ? (await model.tokenizer.tokenize([options.pairedWith]))[0]?.ids : undefined;
  roomIn(model, options, second);
  const precision = await precisionFor(model, pooling, options);
  const { engine, read, release } = await startModel(model, POOLINGS[pooling], precision, options);
  const cache =
    options.cache === false
      ? null
      : new VectorCache(engine, pooling, model.architecture.width, [options.chunkTokens, options.pairedWith]);

  async function vectorsByKey(chunks: ReadonlyMap<string, Chunk>): Promise<Map<string, Float32Array>> {
    const vectors = new Map<string, Float32Array>();
    const unknown: Chunk[] = [];
    for (const [key, chunk] of chunks) {
      const kept = cache?.get(key);
      if (kept) vectors.set(key, kept);
      else unknown.push(chunk);
    }
    await read(unknown, (pass, rows) =>
      Promise.all(
        pass.map(keyOf).map((key, row) => {
          vectors.set(key, rows[row] as Float32Array);
          return cache?.put(key, rows[row] as Float32Array);
        }),
      ),
    );
    return vectors;
  }

  async function readAfresh(texts: readonly string[]): Promise<TextVectors[]> {
    const tokenized = await model.tokenizer.tokenize(texts);
    const chunked = tokenized.map((tokens) => (tokens.ids.length > 0 ? chunksOf(model, tokens, options, second) : []));
    const keyed = chunked.map((chunks) => chunks.map((chunk): [string, Chunk] => [keyOf(chunk), chunk]));
    const vectors = await vectorsByKey(new Map(keyed.flat()));
    return keyed.map((chunks, index) => ({
      tokens: tokenized[index]?.ids.length ?? 0,
      chunks: chunks.map(([key, { range }]) => ({ key, range, vector: vectors.get(key) as Float32Array })),
    }));
  }

  async function embed(texts: readonly (string | Prose)[]): Promise<Embedding[]> {
    checkTexts(texts);
    const proses = texts.map((text) => (typeof text === "string" ? plainProse(text) : text));
    const known = new Map<string, TextVectors | null | undefined>();
    for (const { text } of proses) known.set(text, await cache?.getText(text));
    const unknown = [...known.keys()].filter((text) => !known.get(text));
    for (const [index, found] of (await readAfresh(unknown)).entries()) {
      known.set(unknown[index] as string, found);
      await cache?.putText(unknown[index] as string, found);
    }
    return proses.map((prose) => {
      const { tokens, chunks } = known.get(prose.text) as TextVectors;
      // A copy, so that changing one chunk's vector leaves its twin's alone.
      return {
        tokens,
        chunks: chunks.map(({ range, vector }) => ({ span: prose.spanOf(...range), vector: vector.slice() })),
      };
    });
  }

  return { engine, pooling, embed, release };
}
