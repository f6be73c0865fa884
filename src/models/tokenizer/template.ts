import { type Encoding, Tokenizer as NativeTokenizer } from "tokenizers";
import type { Definition } from "./definition.js";
import type { Sequence, Tokenizer } from "./types.js";

/** A special token, or the place of the first or second text. */
interface Slot {
  content: Int32Array | "first" | "second";
  type: number;
}

function slotsOf(encoding: Encoding, hasTypes: boolean): Slot[] {
  const isSpecial = encoding.getSpecialTokensMask();
  const types = encoding.getTypeIds();
  return encoding.getIds().map((id, position) => ({
    content: isSpecial[position] ? Int32Array.of(id) : id === 0 ? "first" : "second",
    type: hasTypes ? (types[position] ?? 0) : 0,
  }));
}

function fill(slots: readonly Slot[], texts: Record<"first" | "second", Int32Array>): Sequence {
  const idsOf = ({ content }: Slot): Int32Array => (typeof content === "string" ? texts[content] : content);
  const length = slots.reduce((sum, slot) => sum + idsOf(slot).length, 0);
  const sequence = { ids: new Int32Array(length), types: new Int32Array(length) };
  let position = 0;
  for (const slot of slots) {
    const ids = idsOf(slot);
    sequence.ids.set(ids, position);
    sequence.types.fill(slot.type, position, position + ids.length);
    position += ids.length;
  }
  return sequence;
}

/** Learns where the special tokens go by showing the post-processor, of whatever kind, texts of one token. */
export async function learnTemplate({ post_processor }: Definition, hasTypes: boolean): Promise<Tokenizer["sequence"]> {
  const model = { type: "WordLevel", vocab: { first: 0, second: 1 }, unk_token: "first" };
  const probe = NativeTokenizer.fromString(JSON.stringify({ model, post_processor }));
  const single = slotsOf(await probe.encode("first"), hasTypes);
  const pair = slotsOf(await probe.encode("first", "second"), hasTypes);
  return (first, second) => fill(second ? pair : single, { first, second: second ?? first });
}
