import { ModelError } from "./errors.js";
import type { Model } from "./model.js";
import type { Sequence, Tokens } from "./tokenizer/types.js";

/** As much of a text as a model reads at once. */
export interface Chunk extends Sequence {
  /** `[from, to)` in the text. */
  range: [from: number, to: number];
  /** Its share of the text's tokens. */
  share: number;
}

export interface ChunkOptions {
  /** The most tokens in a chunk, with the special ones. Default: as many as the model takes. */
  chunkTokens?: number;
}

/** A cut moves back by at most this share of a chunk, to fall between words. */
const MOST_GIVEN_UP = 0.1;

/** How many of a text's tokens fit in one chunk, beside the special ones and the `second` text of a pair. */
export function roomIn(model: Model, { chunkTokens }: ChunkOptions, second?: Int32Array): number {
  const { maxTokens } = model.architecture;
  const { name } = model.provenance;
  const length = chunkTokens ?? maxTokens;
  if (!Number.isInteger(length) || length > maxTokens) {
    throw new ModelError(
      "input",
      `${name} cannot read chunks of ${length} tokens; give a whole number up to ${maxTokens}`,
    );
  }
  const room = length - model.tokenizer.sequence(new Int32Array(), second).ids.length;
  if (room < 2) {
    const remedy = second?.length ? "shorten the labels or the template" : "make them longer";
    throw new ModelError("input", `chunks of ${length} tokens leave ${name} no room for the text; ${remedy}`);
  }
  return room;
}

function cutBefore({ starts, ends }: Tokens, from: number, room: number): number {
  const limit = from + room;
  if (limit >= starts.length) return starts.length;
  for (let cut = limit; cut >= limit - room * MOST_GIVEN_UP; cut--) {
    if ((starts[cut] as number) > (ends[cut - 1] as number)) return cut;
  }
  return limit;
}

/** Every token is in exactly one chunk. A text with no tokens has one chunk, of the special ones. */
export function chunksOf(model: Model, tokens: Tokens, options: ChunkOptions, second?: Int32Array): Chunk[] {
  const room = roomIn(model, options, second);
  const { ids, starts, ends } = tokens;
  const chunks: Chunk[] = [];
  let from = 0;
  do {
    const to = cutBefore(tokens, from, room);
    chunks.push({
      ...model.tokenizer.sequence(ids.subarray(from, to), second),
      range: [starts[from] ?? 0, ends[to - 1] ?? 0],
      share: (to - from) / ids.length || 1,
    });
    from = to;
  } while (from < ids.length);
  return chunks;
}
