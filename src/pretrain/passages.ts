import type { Tokenizer } from "../models/tokenizer/types.js";
import type { Prose } from "../prose/prose.js";
import { sentencesOf } from "../prose/sentences.js";

/** Consecutive sentences of one text. */
export interface Passage {
  ids: Int32Array;
  /** Where each sentence after the first begins. */
  breaks: number[];
  /** Which text of the corpus it is from. */
  source: number;
}

/** Packs a text's sentences into passages of at most `room` tokens. Only a longer sentence is cut. */
export async function passagesOf(prose: Prose, source: number, tokenizer: Tokenizer, room: number): Promise<Passage[]> {
  // Some vocabularies tell a word after a space from one that begins a text.
  const sentences = await tokenizer.tokenize(sentencesOf(prose).map(({ text }) => ` ${text}`));
  const packed: { ids: number[]; breaks: number[] }[] = [];
  for (const { ids } of sentences) {
    for (let from = 0; from < ids.length; from += room) {
      const piece = ids.subarray(from, from + room);
      const open = packed.at(-1);
      if (open && open.ids.length + piece.length <= room) {
        open.breaks.push(open.ids.length);
        open.ids.push(...piece);
      } else packed.push({ ids: [...piece], breaks: [] });
    }
  }
  // A pair needs a token on each side.
  return packed
    .filter(({ ids }) => ids.length > 1)
    .map(({ ids, breaks }) => ({ ids: Int32Array.from(ids), breaks, source }));
}
