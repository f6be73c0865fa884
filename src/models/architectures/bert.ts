import { z } from "zod";
import { add, addAll, linear, tanh } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";
import { attend, attendAlone, attendOnce, maskHeads } from "../layers/attention.js";
import { Layout } from "../layers/layout.js";
import type { Scope } from "../layers/scope.js";
import { activation, count, only, real } from "./config.js";
import type { Architecture, ClassifierHead, Define, EncodeOptions, EncoderInput, Encoding } from "./types.js";

// Devlin et al., "BERT" (2019). RoBERTa, Longformer, Nyströmformer and LayoutLMv3 are built from the same parts.

export const BertConfig = z.object({
  vocab_size: count(30522),
  hidden_size: count(768),
  num_hidden_layers: count(12),
  num_attention_heads: count(12),
  intermediate_size: count(3072),
  max_position_embeddings: count(512),
  type_vocab_size: count(2),
  hidden_act: activation("gelu"),
  hidden_dropout_prob: real(0.1),
  attention_probs_dropout_prob: real(0.1),
  classifier_dropout: z.number().nullish(),
  layer_norm_eps: real(1e-12),
  initializer_range: real(0.02),
  position_embedding_type: only("absolute"),
  is_decoder: only(false),
  tie_word_embeddings: only(true),
});
export type BertConfig = z.infer<typeof BertConfig>;

export type TextLayout = Layout<EncoderInput>;

/** The attention's context, before its output projection: for every row, and for each sequence's first alone. */
export type SelfAttention = (scope: Scope, hidden: Tensor, layer: number) => { all: Tensor; first: Tensor };

export interface Positions {
  /** The row of the table that a sequence's first token reads. */
  first: number;
  count: number;
}

export function embed(
  scope: Scope,
  config: BertConfig,
  layout: Pick<TextLayout, "perRow">,
  positions: Positions,
  ...further: Tensor[]
): Tensor {
  const { hidden_size: width, type_vocab_size: types } = config;
  const ids = layout.perRow((input, position) => input.ids[position] as number);
  const typeIds = layout.perRow((input, position) => (types > 1 ? (input.types[position] as number) : 0));
  const positionIds = layout.perRow((_, position) => positions.first + position);
  const summed = addAll([
    scope.embedding("word_embeddings", ids, config.vocab_size, width),
    scope.embedding("token_type_embeddings", typeIds, types, width),
    scope.embedding("position_embeddings", positionIds, positions.count, width),
    ...further,
  ]);
  return scope.dropout(
    "output",
    scope.layerNorm("LayerNorm", summed, config.layer_norm_eps),
    config.hidden_dropout_prob,
  );
}

/** `biases` are added to the scores: `[sequences, heads, length, length]` or what broadcasts to it. */
export function fullAttention(
  config: BertConfig,
  layout: TextLayout,
  { alone, biases }: Pick<EncodeOptions, "alone"> & { biases?: Record<"all" | "first", Tensor> } = {},
): SelfAttention {
  const { groups } = layout;
  const { hidden_size: width, attention_probs_dropout_prob: rate } = config;
  return (scope, hidden) => {
    const project = (name: string): Tensor => scope.linear(name, hidden, width);
    const rows = { query: project("query"), key: project("key"), value: project("value") };
    const query = groups.split(rows.query); // [sequences, heads, longest, width / heads]
    const [key, value] = [groups.split(rows.key), groups.split(rows.value)];
    const firstQuery = scope.linear("query", layout.first(hidden), width);
    return {
      all: alone
        ? attendAlone(rows, config.num_attention_heads)
        : groups.merge(attend(scope, { query, key, value, bias: biases?.all ?? groups.bias }, rate)),
      first: attendOnce(scope, { query: firstQuery, key, value, bias: biases?.first ?? groups.bias }, rate),
    };
  };
}

export function encodeLayers(
  scope: Scope,
  config: BertConfig,
  layout: TextLayout,
  embedded: Tensor,
  attention: SelfAttention,
  { headMask }: EncodeOptions = {},
): Encoding {
  const addAndNorm = (block: Scope, x: Tensor, residual: Tensor): Tensor => {
    const projected = block.dropout("dense", block.linear("dense", x, config.hidden_size), config.hidden_dropout_prob);
    return block.layerNorm("LayerNorm", add(projected, residual), config.layer_norm_eps);
  };
  const states = [embedded];
  let summary = layout.first(embedded);
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = scope.at(`encoder.layer.${index}`, index + 1);
    const finish = (context: Tensor, residual: Tensor): Tensor => {
      const attended = addAndNorm(layer.at("attention.output"), maskHeads(context, headMask, index), residual);
      const expanded = config.hidden_act(layer.linear("intermediate.dense", attended, config.intermediate_size));
      return addAndNorm(layer.at("output"), expanded, attended);
    };
    const hidden = states[index] as Tensor; // [rows, width]
    const context = attention(layer.at("attention.self"), hidden, index);
    states.push(finish(context.all, hidden));
    if (index === config.num_hidden_layers - 1) summary = finish(context.first, layout.first(hidden));
  }
  return { layout, states, summary };
}

/** What the family's members have in common. */
export function bertBase(
  config: BertConfig,
  family: string,
  prefix: string,
): Omit<Architecture, "encode" | keyof ClassifierHead> {
  return {
    family,
    prefix,
    width: config.hidden_size,
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    maxTokens: config.max_position_embeddings,
    vocabularySize: config.vocab_size,
    deviation: config.initializer_range,
    pool(root, summary) {
      const pooler = root.at(`${prefix}.pooler`);
      return pooler.offers("dense.weight") ? tanh(pooler.linear("dense", summary, config.hidden_size)) : summary;
    },
  };
}

export function classifierHead(lastLayer: string, features: ClassifierHead["features"]): ClassifierHead {
  return {
    lastLayer,
    features,
    classify: (root, summary, labels) => root.linear(lastLayer, features(root, summary), labels),
  };
}

/** The output layer of a masked-word model, which shares the word embeddings. */
export function decodeWords(root: Scope, config: BertConfig, prefix: string, head: Scope, x: Tensor): Tensor {
  const words = root
    .at(`${prefix}.embeddings`, 0)
    .weight("word_embeddings.weight", [config.vocab_size, config.hidden_size]);
  return linear(
    x,
    words,
    head.weight("bias", [config.vocab_size], () => 0),
  );
}

export function bertWordHead(root: Scope, config: BertConfig, prefix: string, rows: Tensor): Tensor {
  const head = root.at("cls.predictions");
  const transformed = config.hidden_act(head.linear("transform.dense", rows, config.hidden_size));
  return decodeWords(
    root,
    config,
    prefix,
    head,
    head.layerNorm("transform.LayerNorm", transformed, config.layer_norm_eps),
  );
}

export const bert: Define = (json) => {
  const config = BertConfig.parse(json);
  const base = bertBase(config, "Bert", "bert");
  return {
    ...base,
    encode(root, inputs, options) {
      const scope = root.at("bert");
      const layout = new Layout(inputs, base.heads, ({ ids }) => ids.length);
      const positions = { first: 0, count: config.max_position_embeddings };
      const embedded = embed(scope.at("embeddings", 0), config, layout, positions);
      return encodeLayers(scope, config, layout, embedded, fullAttention(config, layout, options), options);
    },
    ...classifierHead("classifier", (root, summary) =>
      root.dropout("pooled", base.pool(root, summary), config.classifier_dropout ?? config.hidden_dropout_prob),
    ),
    predictWords: (root, rows) => bertWordHead(root, config, "bert", rows),
    predictNext: (root, summary) => root.linear("cls.seq_relationship", base.pool(root, summary), 2),
  };
};
