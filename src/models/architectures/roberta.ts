import type { z } from "zod";
import { gelu, tanh } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";
import { Layout } from "../layers/layout.js";
import {
  BertConfig,
  bertBase,
  classifierHead,
  decodeWords,
  embed,
  encodeLayers,
  fullAttention,
  type Positions,
} from "./bert.js";
import { count, real } from "./config.js";
import type { Architecture, ClassifierHead, Define } from "./types.js";

// Liu et al., "RoBERTa" (2019): BERT's encoder, with other heads and with positions counted from after the padding id.

export const RobertaConfig = BertConfig.extend({ vocab_size: count(50265), pad_token_id: real(1) });
export type RobertaConfig = z.infer<typeof RobertaConfig>;

export function robertaPositions(config: RobertaConfig): Positions {
  return { first: config.pad_token_id + 1, count: config.max_position_embeddings };
}

export function twoLayerHead(
  name: string,
  { width, rate }: Record<"width" | "rate", number>,
  activate: (x: Tensor) => Tensor = tanh,
): ClassifierHead {
  return classifierHead(`${name}.out_proj`, (root, summary) => {
    const head = root.at(name);
    return head.dropout("hidden", activate(head.linear("dense", head.dropout("input", summary, rate), width)), rate);
  });
}

export function robertaBase(config: RobertaConfig, family: string, prefix: string): Omit<Architecture, "encode"> {
  const width = config.hidden_size;
  const rate = config.classifier_dropout ?? config.hidden_dropout_prob;
  return {
    ...bertBase(config, family, prefix),
    maxTokens: config.max_position_embeddings - robertaPositions(config).first,
    ...twoLayerHead("classifier", { width, rate }),
    predictWords(root, rows) {
      const head = root.at("lm_head");
      const transformed = head.layerNorm("layer_norm", gelu(head.linear("dense", rows, width)), config.layer_norm_eps);
      return decodeWords(root, config, prefix, head, transformed);
    },
  };
}

export const roberta: Define = (json) => {
  const config = RobertaConfig.parse(json);
  return {
    ...robertaBase(config, "Roberta", "roberta"),
    encode(root, inputs, options) {
      const scope = root.at("roberta");
      const layout = new Layout(inputs, config.num_attention_heads, ({ ids }) => ids.length);
      const embedded = embed(scope.at("embeddings", 0), config, layout, robertaPositions(config));
      return encodeLayers(scope, config, layout, embedded, fullAttention(config, layout, options), options);
    },
  };
};
