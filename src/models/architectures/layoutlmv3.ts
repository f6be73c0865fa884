import type { z } from "zod";
import { sum } from "../../learn/vectors.js";
import {
  add,
  addAll,
  concat,
  detach,
  expand,
  linear,
  lookup,
  multiply,
  pick,
  reshape,
  slice,
  transpose,
} from "../../tensor/ops.js";
import { product, total } from "../../tensor/shapes.js";
import type { Tensor } from "../../tensor/tensor.js";
import { ModelError } from "../errors.js";
import { endToEnd, Layout } from "../layers/layout.js";
import type { Scope } from "../layers/scope.js";
import { embed, encodeLayers, fullAttention, type TextLayout } from "./bert.js";
import { count, only, real } from "./config.js";
import { RobertaConfig, robertaBase, robertaPositions } from "./roberta.js";
import type { Batch, Define, EncoderInput } from "./types.js";

// Huang et al., "LayoutLMv3" (2022). A sequence is a page's words with their boxes, then its image in patches.

const LayoutConfig = RobertaConfig.extend({
  layer_norm_eps: real(1e-5),
  max_2d_position_embeddings: count(1024),
  coordinate_size: count(128),
  shape_size: count(128),
  rel_pos_bins: count(32),
  max_rel_pos: count(128),
  rel_2d_pos_bins: count(64),
  max_rel_2d_pos: count(256),
  input_size: count(224),
  patch_size: count(16),
  num_channels: count(3),
  text_embed: only(true),
  has_relative_attention_bias: only(true),
  has_spatial_attention_bias: only(true),
});
type LayoutConfig = z.infer<typeof LayoutConfig>;

const PAGE = 1000;
const [LEFT, TOP, RIGHT, BOTTOM] = [0, 1, 2, 3];
const IMAGE_EPSILON = 1e-6;

const tokensOf = ({ ids }: EncoderInput): number => ids.length;
const patchesAcross = (config: LayoutConfig): number => Math.floor(config.input_size / config.patch_size);

/** One edge of the box of a token or, past the tokens, of the whole image and then of each patch. */
function edge(config: LayoutConfig, input: EncoderInput, position: number, side: number): number {
  if (position < tokensOf(input)) return Math.min(Math.max(input.boxes?.[position * 4 + side] ?? 0, 0), PAGE);
  const [patch, across, far] = [position - tokensOf(input) - 1, patchesAcross(config), side >> 1];
  if (patch < 0) return far ? PAGE - 1 : 1;
  return Math.floor((((side % 2 === 0 ? patch % across : Math.floor(patch / across)) + far) * PAGE) / across);
}

function embedWords(scope: Scope, config: LayoutConfig, { perRow }: Pick<TextLayout, "perRow">): Tensor {
  const { max_2d_position_embeddings: places, coordinate_size: edgeWidth, shape_size: extentWidth } = config;
  const edges = [LEFT, TOP, RIGHT, BOTTOM].map((side) => {
    const ids = perRow((input, at) => edge(config, input, at, side));
    return scope.embedding(`${"xy"[side % 2]}_position_embeddings`, ids, places, edgeWidth);
  });
  const extent = (axis: string, near: number, far: number): Tensor => {
    const ids = perRow((input, at) => Math.max(edge(config, input, at, far) - edge(config, input, at, near), 0));
    return scope.embedding(`${axis}_position_embeddings`, ids, places, extentWidth);
  };
  const spatial = concat([...edges, extent("h", TOP, BOTTOM), extent("w", LEFT, RIGHT)], -1);
  return embed(scope, config, { perRow }, robertaPositions(config), spatial);
}

const normalised = (bytes: Uint8Array): Float32Array => new Float32Array(bytes).map((byte) => byte / 127.5 - 1);

/** `[sequences × (1 + patches), width]` */
function embedImages(scope: Scope, config: LayoutConfig, { inputs, sequences }: TextLayout): Tensor {
  const { hidden_size: width, num_channels: channels, patch_size: side, input_size: size } = config;
  const across = patchesAcross(config);
  const pixels = inputs.floats([sequences, channels, across, side, across, side], (batch) => {
    const all = new Float32Array(batch.length * channels * size ** 2);
    batch.forEach(({ image }, index) => {
      if (image?.length !== channels * size ** 2)
        throw new ModelError("input", `each page needs an image of ${channels} × ${size} × ${size} values`);
      all.set(image instanceof Uint8Array ? normalised(image) : image, index * image.length);
    });
    return all;
  });
  const patches = reshape(transpose(pixels, [0, 2, 4, 1, 3, 5]), [
    product([sequences, across ** 2]),
    channels * side ** 2,
  ]);
  const kernel = reshape(scope.weight("patch_embed.proj.weight", [width, channels, side, side]), [
    width,
    channels * side ** 2,
  ]);
  const projected = linear(
    patches,
    kernel,
    scope.weight("patch_embed.proj.bias", [width], () => 0),
  );
  const whole = expand(scope.weight("cls_token", [1, 1, width]), [sequences, 1, width]);
  const tokens = concat([whole, reshape(projected, [sequences, across ** 2, width])], 1);
  const placed = add(tokens, scope.weight("pos_embed", [1, 1 + across ** 2, width]));
  return scope.layerNorm("norm", reshape(placed, [product([sequences, 1 + across ** 2]), width]), IMAGE_EPSILON);
}

/** Half the bins are for each direction: exact for short distances, then logarithmic up to `farthest`. */
function binOf(distance: number, bins: number, farthest: number): number {
  const [half, exact, away] = [bins >> 1, bins >> 2, Math.abs(distance)];
  // In single precision, as in transformers: it decides the distances that fall on a bin's edge.
  const { fround } = Math;
  const share = fround(fround(Math.log(away / exact)) / fround(Math.log(farthest / exact)));
  const bin = away < exact ? away : Math.min(exact + Math.trunc(fround(share * (half - exact))), half - 1);
  return distance > 0 ? half + bin : bin;
}

/** `[sequences, heads, longest, longest]`, by distance in reading order, across the page and down it. */
function relativeBias(scope: Scope, config: LayoutConfig, { inputs, sequences, longest }: TextLayout): Tensor {
  const heads = config.num_attention_heads;
  const term = (
    name: string,
    bins: number,
    farthest: number,
    place: (input: EncoderInput, at: number) => number,
  ): Tensor => {
    const binByDistance = Int32Array.from({ length: 2 * farthest + 1 }, (_, index) =>
      binOf(index - farthest, bins, farthest),
    );
    const pairs = inputs.indices([sequences, longest, longest], (batch: Batch) => {
      const length = inputs.measure(longest, batch);
      const places = endToEnd(batch, () => length, place);
      const found = new Int32Array(places.length * length);
      places.forEach((from, query) => {
        for (let key = 0, start = query - (query % length); key < length; key++) {
          const distance = Math.max(-farthest, Math.min((places[start + key] as number) - from, farthest));
          found[query * length + key] = binByDistance[distance + farthest] as number;
        }
      });
      return found;
    });
    // transformers does not train these tables either.
    return lookup(transpose(detach(scope.weight(`${name}.weight`, [heads, bins]))), pairs);
  };
  const summed = addAll([
    term("rel_pos_bias", config.rel_pos_bins, config.max_rel_pos, (input, at) =>
      at < tokensOf(input) ? at : at - tokensOf(input),
    ),
    term("rel_pos_x_bias", config.rel_2d_pos_bins, config.max_rel_2d_pos, (input, at) => edge(config, input, at, LEFT)),
    term("rel_pos_y_bias", config.rel_2d_pos_bins, config.max_rel_2d_pos, (input, at) =>
      edge(config, input, at, BOTTOM),
    ),
  ]);
  return multiply(transpose(summed, [0, 3, 1, 2]), (config.hidden_size / heads) ** -0.5);
}

export const layoutlmv3: Define = (json) => {
  const config = LayoutConfig.parse(json);
  return {
    ...robertaBase(config, "LayoutLMv3", "layoutlmv3"),
    imageSize: config.input_size,
    predictWords: undefined,
    pool: (_, summary) => summary,
    encode(root, inputs, options = {}) {
      const scope = root.at("layoutlmv3", 0);
      const imageRows = options.images ? 1 + patchesAcross(config) ** 2 : 0;
      const layout = new Layout(inputs, config.num_attention_heads, (input) => tokensOf(input) + imageRows);
      const words = options.images ? inputs.size("words", (batch) => sum(batch.map(tokensOf))) : layout.rows;
      let embedded = embedWords(scope.at("embeddings"), config, {
        perRow: (valueAt) => inputs.indices([words], (batch) => endToEnd(batch, tokensOf, valueAt)),
      });
      if (options.images) {
        const images = embedImages(scope, config, layout);
        const byPage = inputs.selection(
          [layout.rows],
          total([words, product([layout.sequences, imageRows])]),
          (batch) => {
            let [word, patch] = [0, inputs.measure(words, batch)];
            return endToEnd(batch, layout.lengthOf, (input, at) => (at < tokensOf(input) ? word++ : patch++));
          },
        );
        const joined = scope.layerNorm("LayerNorm", pick(concat([embedded, images], 0), byPage), config.layer_norm_eps);
        embedded = scope.dropout("joined", joined, config.hidden_dropout_prob);
      }
      const all = add(relativeBias(scope.at("encoder"), config, layout), layout.groups.bias);
      return encodeLayers(
        scope,
        config,
        layout,
        embedded,
        fullAttention(config, layout, { biases: { all, first: slice(all, 2, 0, 1) } }),
        options,
      );
    },
  };
};
