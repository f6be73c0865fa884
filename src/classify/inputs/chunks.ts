import type { Box } from "../../document/types.js";
import { messageOf } from "../../errors.js";
import { sum } from "../../learn/vectors.js";
import type { EncoderInput } from "../../models/architectures/types.js";
import { type Chunk, type ChunkOptions, chunksOf } from "../../models/chunks.js";
import { ModelError } from "../../models/errors.js";
import type { Model } from "../../models/model.js";
import type { Tokens } from "../../models/tokenizer/types.js";
import type { Sample } from "./sample.js";

export const SENSES = ["text", "layout", "image"] as const;

/** How a classifier reads its input. It is fixed when the classifier is trained. */
export interface Reading extends ChunkOptions {
  /** Each includes those before it. */
  reads: (typeof SENSES)[number];
  /** How many chunks are read, from the start. Default: all. */
  maxChunks?: number;
}

export type SampleChunk = Chunk & EncoderInput;

const PAGE = 1000;
/** Print can overhang the page's edge a little. Beyond this, the boxes are in pixels. */
const FARTHEST_EDGE = 1100;

/** The most that the model can read of these samples, if any has it. */
export function senseFor({ architecture }: Model, samples: readonly Sample[]): Reading["reads"] {
  if (architecture.imageSize === undefined || !samples.some(({ boxes }) => boxes)) return "text";
  return samples.some(({ image }) => image) ? "image" : "layout";
}

function refuse({ id }: Sample, problem: string): never {
  throw new ModelError("input", `${id === undefined ? "a page" : JSON.stringify(id)} ${problem}`);
}

function checkLayout(sample: Sample): void {
  const { words, boxes } = sample;
  if (!words || boxes?.length !== words.length)
    refuse(sample, "lacks a box for each word, which this classifier reads; give a PDF, a scan or rows with boxes");
  if (boxes.some((box) => Math.max(...box) > FARTHEST_EDGE))
    refuse(sample, `has a box beyond the page; scale boxes to run from 0 to ${PAGE} each way`);
}

/** `[3, side, side]` bytes. */
async function planesOf(sample: Sample, side: number): Promise<Uint8Array> {
  if (!sample.image)
    refuse(sample, "has no image, which this classifier reads; give a PDF, a scan or rows with images");
  const [{ default: sharp }, { pixelsOf }] = await Promise.all([
    import("sharp"),
    import("../../document/pdf/pixels.js"),
  ]);
  const draw = async (): Promise<Uint8Array> =>
    (await pixelsOf(sharp(sample.image), { width: side, height: side })).data;
  const pixels = await draw().catch((error) =>
    refuse(sample, `has an image that cannot be read (${messageOf(error)}); give a PNG or JPEG, in base64 in rows`),
  );
  return pixels.map((_, at) => pixels[(at % side ** 2) * 3 + Math.floor(at / side ** 2)] as number);
}

/** Each token has its word's box, and a special token none. */
function boxesFor(
  chunks: readonly Chunk[],
  { ends }: Tokens,
  { words = [], boxes = [] }: Sample,
  special: number,
): Int32Array[] {
  let [token, word, wordEnd] = [0, 0, words[0]?.length ?? 0];
  return chunks.map(({ ids }) => {
    const placed = new Int32Array(ids.length * 4);
    for (let position = 1; position <= ids.length - special; position++, token++) {
      while ((ends[token] as number) > wordEnd && word < words.length - 1)
        wordEnd += 1 + (words[++word] as string).length;
      placed.set((boxes[word] as Box).map(Math.round), position * 4);
    }
    return placed;
  });
}

/** What the model reads of each sample. The shares of one sample's chunks add up to 1. */
export async function chunkSamples(
  model: Model,
  samples: readonly Sample[],
  reading: Reading,
): Promise<SampleChunk[][]> {
  const { reads, maxChunks } = reading;
  if (reads !== "text") samples.forEach(checkLayout);
  const texts = samples.map(({ text, words }) => (reads === "text" ? text : (words ?? []).join(" ")));
  const special = model.tokenizer.sequence(new Int32Array()).ids.length;
  const chunked: SampleChunk[][] = [];
  for (const [index, tokens] of (await model.tokenizer.tokenize(texts)).entries()) {
    const sample = samples[index] as Sample;
    const chunks = chunksOf(model, tokens, reading).slice(0, maxChunks);
    const read = sum(chunks.map(({ share }) => share));
    const boxes = reads === "text" ? [] : boxesFor(chunks, tokens, sample, special);
    const image = reads === "image" ? await planesOf(sample, model.architecture.imageSize as number) : undefined;
    chunked.push(chunks.map((chunk, place) => ({ ...chunk, share: chunk.share / read, boxes: boxes[place], image })));
  }
  return chunked;
}
