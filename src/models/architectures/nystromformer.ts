import { z } from "zod";
import { add, convolve, divide, matmul, max, multiply, reshape, subtract, sum, transpose } from "../../tensor/ops.js";
import { widthOf } from "../../tensor/shapes.js";
import { constant, type Tensor } from "../../tensor/tensor.js";
import { attentionWeights } from "../layers/attention.js";
import { Layout } from "../layers/layout.js";
import {
  BertConfig,
  bertBase,
  bertWordHead,
  embed,
  encodeLayers,
  type SelfAttention,
  type TextLayout,
} from "./bert.js";
import { activation, count, only, real } from "./config.js";
import { twoLayerHead } from "./roberta.js";
import type { Define } from "./types.js";

// Xiong et al., "Nyströmformer" (2021). Attention goes through a few landmarks, the means of equal segments.

const NystromConfig = BertConfig.extend({
  vocab_size: count(30000),
  max_position_embeddings: count(510),
  hidden_act: activation("gelu_new"),
  layer_norm_eps: real(1e-5),
  num_landmarks: count(64),
  segment_means_seq_len: count(64),
  conv_kernel_size: z.int().nullable().default(65),
  inv_coeff_init_option: only(false),
});
type NystromConfig = z.infer<typeof NystromConfig>;

const FIRST_POSITION = 2;
const INVERSE_STEPS = 6;

/** The paper's iteration for the Moore–Penrose inverse. Each sequence is scaled by its own largest column sum. */
function pseudoInverse(matrix: Tensor): Tensor {
  const size = widthOf(matrix);
  const identity = (scale: number): Tensor =>
    constant(
      new Float32Array(size ** 2).map((_, index) => (index % (size + 1) === 0 ? scale : 0)),
      [size, size],
    );
  let inverse = divide(transpose(matrix), max(sum(matrix, -2), 1, -1));
  for (let step = 0; step < INVERSE_STEPS; step++) {
    const near = matmul(matrix, inverse);
    const series = subtract(
      identity(13),
      matmul(near, subtract(identity(15), matmul(near, subtract(identity(7), near)))),
    );
    inverse = matmul(multiply(inverse, 0.25), series);
  }
  return inverse;
}

/** `[sequences, 1, landmarks, longest]`. Segments divide the sequence's own length, so padding never enters a mean. */
function segmentMeans(layout: TextLayout, landmarks: number): Tensor {
  const shares = layout.perSlot(({ ids: { length } }, position, landmark) => {
    const [from, to] = [Math.floor((landmark * length) / landmarks), Math.ceil(((landmark + 1) * length) / landmarks)];
    return position >= from && position < to ? 1 / (to - from) : 0;
  }, landmarks);
  return reshape(transpose(shares), [layout.sequences, 1, landmarks, layout.longest]);
}

function nystromAttention(config: NystromConfig, layout: TextLayout): SelfAttention {
  const { hidden_size: width, num_attention_heads: heads, num_landmarks: landmarks, conv_kernel_size: taps } = config;
  const { groups, sequences, longest } = layout;
  const means = segmentMeans(layout, landmarks);
  const isToken = reshape(
    layout.perSlot(() => 1),
    [sequences, 1, longest, 1],
  );

  function approximate(query: Tensor, key: Tensor, value: Tensor): Tensor {
    const [queryMarks, keyMarks] = [matmul(means, query), matmul(means, key)]; // [sequences, heads, landmarks, size]
    const gathered = matmul(attentionWeights(queryMarks, key, groups.bias), value);
    return matmul(
      attentionWeights(query, keyMarks),
      matmul(pseudoInverse(attentionWeights(queryMarks, keyMarks)), gathered),
    );
  }

  return (scope, hidden) => {
    const query = groups.split(scope.linear("query", hidden, width));
    const key = groups.split(scope.linear("key", hidden, width));
    const value = groups.split(scope.linear("value", hidden, width));
    // As in transformers, a landmark for every position means exact attention.
    const isExact = landmarks === config.segment_means_seq_len;
    const context = isExact ? matmul(attentionWeights(query, key, groups.bias), value) : approximate(query, key, value);
    const local = taps && convolve(multiply(value, isToken), scope.weight("conv.weight", [heads, 1, taps, 1]));
    const all = groups.merge(local ? add(context, local) : context);
    return { all, first: layout.first(all) };
  };
}

export const nystromformer: Define = (json) => {
  const config = NystromConfig.parse(json);
  const { hidden_size: width, hidden_dropout_prob: rate } = config;
  return {
    ...bertBase(config, "Nystromformer", "nystromformer"),
    encode(root, inputs, options) {
      const scope = root.at("nystromformer");
      const layout = new Layout(inputs, config.num_attention_heads, ({ ids }) => ids.length);
      const positions = { first: FIRST_POSITION, count: FIRST_POSITION + config.max_position_embeddings };
      const embedded = embed(scope.at("embeddings", 0), config, layout, positions);
      return encodeLayers(scope, config, layout, embedded, nystromAttention(config, layout), options);
    },
    pool: (_, summary) => summary,
    ...twoLayerHead("classifier", { width, rate }, config.hidden_act),
    predictWords: (root, rows) => bertWordHead(root, config, "nystromformer", rows),
  };
};
