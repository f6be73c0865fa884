import { z } from "zod";
import { add, concat, pick, reshape } from "../../tensor/ops.js";
import { constant, type Tensor } from "../../tensor/tensor.js";
import { attend, attendOnce } from "../layers/attention.js";
import { EXCLUDED, Groups } from "../layers/groups.js";
import { Layout } from "../layers/layout.js";
import { embed, encodeLayers, type SelfAttention, type TextLayout } from "./bert.js";
import { count } from "./config.js";
import { RobertaConfig, robertaBase, robertaPositions } from "./roberta.js";
import type { Batch, Define } from "./types.js";

// Beltagy et al., "Longformer" (2020). A token attends to those within `reach` of it and to the first token, which is
// global: it attends to all, through weights of its own.

const windowSize = z.int().positive().multipleOf(2);
const LongformerConfig = RobertaConfig.extend({
  vocab_size: count(30522),
  attention_window: z.union([windowSize, z.array(windowSize)]).default(512),
});
type LongformerConfig = z.infer<typeof LongformerConfig>;

/** Queries go in blocks, each with the keys that any of them reaches. Smaller blocks waste less, but copy more keys. */
const BLOCKS_PER_REACH = 2;

function slidingAttention(config: LongformerConfig, layout: TextLayout, reach: number): SelfAttention {
  const { hidden_size: width, num_attention_heads: heads, attention_probs_dropout_prob: rate } = config;
  const { inputs, rows, sequences, groups } = layout;
  const size = Math.ceil(reach / BLOCKS_PER_REACH);
  const span = size + 2 * reach;

  const blocksOf = (batch: Batch): { sequence: number; start: number; length: number; at: number }[] =>
    layout.extents(batch).flatMap((extent, sequence) =>
      Array.from({ length: Math.ceil(extent.length / size) }, (_, block) => ({
        ...extent,
        sequence,
        at: block * size,
      })),
    );
  const blocks = inputs.size(`blocks of ${size}`, (batch) => blocksOf(batch).length);
  /** For each block, `slots` rows from `offset` on, leaving out positions before `least`. */
  const around = (offset: number, slots: number, least: number) => (batch: Batch) =>
    Int32Array.from(
      blocksOf(batch).flatMap(({ start, length, at }) =>
        Array.from({ length: slots }, (_, slot) => at + offset + slot).map((position) =>
          position >= least && position < length ? start + position : -1,
        ),
      ),
    );
  const queries = new Groups(inputs, rows, heads, [blocks, size], around(0, size, 0));
  const keys = new Groups(inputs, rows, heads, [blocks, span], around(-reach, span, 1), Math.ceil(span / size));
  const globalKeys = inputs.selection(
    [blocks],
    sequences,
    (batch) => Int32Array.from(blocksOf(batch), ({ sequence }) => sequence),
    blocks,
  );

  const band = new Float32Array(size * (span + 1)).map((_, index) => {
    const [query, key] = [Math.floor(index / (span + 1)), index % (span + 1)];
    return key === span || Math.abs(key - reach - query) <= reach ? 0 : EXCLUDED;
  });
  const globalIsSeen = inputs.floats([blocks, 1, 1, 1], (batch) => new Float32Array(inputs.measure(blocks, batch)));
  const bias = add(concat([keys.bias, globalIsSeen], -1), constant(band, [size, span + 1])); // [blocks, 1, size, span + 1]
  const withGlobal = (x: Tensor): Tensor =>
    concat([keys.split(x), reshape(pick(layout.first(x), globalKeys), [blocks, heads, 1, width / heads])], 2);

  return (scope, hidden) => {
    const query = queries.split(scope.linear("query", hidden, width));
    const key = withGlobal(scope.linear("key", hidden, width)); // [blocks, heads, span + 1, width / heads]
    const value = withGlobal(scope.linear("value", hidden, width));
    const local = queries.merge(attend(scope, { query, key, value, bias }, rate));
    const global = {
      query: scope.linear("query_global", layout.first(hidden), width),
      key: groups.split(scope.linear("key_global", hidden, width)),
      value: groups.split(scope.linear("value_global", hidden, width)),
      bias: groups.bias,
    };
    const first = attendOnce(scope.at("global"), global, rate);
    return { all: layout.withFirst(local, first), first };
  };
}

export const longformer: Define = (json) => {
  const config = LongformerConfig.parse(json);
  const windows = [config.attention_window].flat();
  return {
    ...robertaBase(config, "Longformer", "longformer"),
    encode(root, inputs, options) {
      const scope = root.at("longformer");
      const layout = new Layout(inputs, config.num_attention_heads, ({ ids }) => ids.length);
      const embedded = embed(scope.at("embeddings", 0), config, layout, robertaPositions(config));
      const byWindow = new Map(windows.map((window) => [window, slidingAttention(config, layout, window / 2)]));
      const attention: SelfAttention = (layer, hidden, index) =>
        (byWindow.get(windows[index % windows.length] as number) as SelfAttention)(layer, hidden, index);
      return encodeLayers(scope, config, layout, embedded, attention, options);
    },
  };
};
