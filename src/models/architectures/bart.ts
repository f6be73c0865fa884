import { z } from "zod";
import { add, lookup, multiply } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";
import { attend, attendOnce, maskHeads } from "../layers/attention.js";
import { EXCLUDED } from "../layers/groups.js";
import { Layout } from "../layers/layout.js";
import type { Scope } from "../layers/scope.js";
import { activation, count, flag, real } from "./config.js";
import { twoLayerHead } from "./roberta.js";
import type { Architecture, Define } from "./types.js";

// Lewis et al., "BART" (2020), for classification: the encoder and the decoder read the same text, and the decoder's
// state at the last token stands for it. The decoder's layers are numbered after the encoder's.

const BartConfig = z.object({
  vocab_size: count(50265),
  d_model: count(1024),
  encoder_layers: count(12),
  decoder_layers: count(12),
  encoder_attention_heads: count(16),
  decoder_attention_heads: count(16),
  encoder_ffn_dim: count(4096),
  decoder_ffn_dim: count(4096),
  max_position_embeddings: count(1024),
  decoder_start_token_id: real(2),
  activation_function: activation("gelu"),
  scale_embedding: flag(false),
  dropout: real(0.1),
  attention_dropout: real(0),
  activation_dropout: real(0),
  classifier_dropout: real(0),
  init_std: real(0.02),
});
type BartConfig = z.infer<typeof BartConfig>;

const FIRST_POSITION = 2;
const EPSILON = 1e-5;

function encoderOf(config: BartConfig): Architecture["encode"] {
  const { d_model: width, encoder_layers: encoderLayers } = config;
  return (root, inputs, { headMask } = {}) => {
    const layout = new Layout(inputs, config.encoder_attention_heads, ({ ids }) => ids.length);
    const { groups, longest } = layout;
    const causal = inputs.floats([longest, longest], (batch) => {
      const length = inputs.measure(longest, batch);
      return new Float32Array(length ** 2).map((_, index) => (index % length > index / length ? EXCLUDED : 0));
    });

    function embed(scope: Scope, ids: Tensor): Tensor {
      const words = lookup(root.at("model", 0).weight("shared.weight", [config.vocab_size, width]), ids);
      const positionIds = layout.perRow((_, position) => FIRST_POSITION + position);
      const positions = scope.embedding(
        "embed_positions",
        positionIds,
        FIRST_POSITION + config.max_position_embeddings,
        width,
      );
      const summed = add(config.scale_embedding ? multiply(words, Math.sqrt(width)) : words, positions);
      return scope.dropout("embedded", scope.layerNorm("layernorm_embedding", summed, EPSILON), config.dropout);
    }

    /** `x` attends to `memory`. It is every row, or only each sequence's last, which may see them all. */
    function attention(layer: Scope, name: string, x: Tensor, memory: Tensor, bias: Tensor, masked?: number): Tensor {
      const scope = layer.at(name);
      const query = scope.linear("q_proj", x, width);
      const key = groups.split(scope.linear("k_proj", memory, width));
      const value = groups.split(scope.linear("v_proj", memory, width));
      const context =
        x.shape[0] === layout.sequences
          ? attendOnce(scope, { query, key, value, bias: groups.bias }, config.attention_dropout)
          : groups.merge(attend(scope, { query: groups.split(query), key, value, bias }, config.attention_dropout));
      const projected = scope.linear(
        "out_proj",
        masked === undefined ? context : maskHeads(context, headMask, masked),
        width,
      );
      return layer.layerNorm(`${name}_layer_norm`, add(scope.dropout("output", projected, config.dropout), x), EPSILON);
    }

    function feedForward(layer: Scope, x: Tensor, innerWidth: number): Tensor {
      const inner = layer.dropout(
        "fc1",
        config.activation_function(layer.linear("fc1", x, innerWidth)),
        config.activation_dropout,
      );
      const output = layer.dropout("fc2", layer.linear("fc2", inner, width), config.dropout);
      return layer.layerNorm("final_layer_norm", add(output, x), EPSILON);
    }

    let encoded = embed(
      root.at("model.encoder", 0),
      layout.perRow(({ ids }, position) => ids[position] as number),
    );
    const states = [encoded];
    for (let index = 0; index < encoderLayers; index++) {
      const layer = root.at(`model.encoder.layers.${index}`, index + 1);
      encoded = feedForward(
        layer,
        attention(layer, "self_attn", encoded, encoded, groups.bias, index),
        config.encoder_ffn_dim,
      );
      states.push(encoded);
    }

    const shifted = layout.perRow(({ ids }, position) => ids[position - 1] ?? config.decoder_start_token_id);
    let decoded = embed(root.at("model.decoder", 0), shifted);
    let summary = layout.last(decoded);
    for (let index = 0; index < config.decoder_layers; index++) {
      const layer = root.at(`model.decoder.layers.${index}`, encoderLayers + index + 1);
      const before = decoded;
      const decode = (x: Tensor): Tensor => {
        const attended = attention(layer, "self_attn", x, before, causal, encoderLayers + index);
        return feedForward(
          layer,
          attention(layer, "encoder_attn", attended, encoded, groups.bias),
          config.decoder_ffn_dim,
        );
      };
      decoded = decode(before);
      states.push(decoded);
      if (index === config.decoder_layers - 1) summary = decode(layout.last(before));
    }
    return { layout, states, summary };
  };
}

export const bart: Define = (json) => {
  const config = BartConfig.parse(json);
  const { d_model: width, encoder_attention_heads: heads, classifier_dropout: rate } = config;
  z.object({ decoder_attention_heads: z.literal(heads) }).parse(config);
  return {
    family: "Bart",
    prefix: "model",
    width,
    layers: config.encoder_layers + config.decoder_layers,
    heads,
    maxTokens: config.max_position_embeddings,
    vocabularySize: config.vocab_size,
    deviation: config.init_std,
    encode: encoderOf(config),
    pool: (_, summary) => summary,
    ...twoLayerHead("classification_head", { width, rate }),
  };
};
