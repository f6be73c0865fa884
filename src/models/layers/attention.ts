import { add, matmul, multiply, reshape, slice, softmax, transpose } from "../../tensor/ops.js";
import { dimOf, widthOf } from "../../tensor/shapes.js";
import { apply, type Tensor } from "../../tensor/tensor.js";
import type { Scope } from "./scope.js";

/** The softmax of scaled dot products. Both are `[groups, heads, length, size]`. */
export function attentionWeights(query: Tensor, key: Tensor, bias?: Tensor): Tensor {
  const scores = multiply(matmul(query, transpose(key)), widthOf(query) ** -0.5);
  return softmax(bias ? add(scores, bias) : scores);
}

export interface Attended {
  query: Tensor;
  key: Tensor;
  value: Tensor;
  bias: Tensor;
}

export function attend(scope: Scope, { query, key, value, bias }: Attended, dropoutRate: number): Tensor {
  return matmul(scope.dropout("weights", attentionWeights(query, key, bias), dropoutRate), value);
}

/** For one sequence, `[rows, width]`. The runtime works through the scores in blocks that fit in the cache. */
export function attendAlone({ query, key, value }: Omit<Attended, "bias">, heads: number): Tensor {
  const shape = [1, ...query.shape];
  const inputs = [query, key, value].map((x) => reshape(x, shape));
  return reshape(apply("com.microsoft.MultiHeadAttention", inputs, shape, { num_heads: heads }), query.shape);
}

/** For one query in each group: takes and gives `[groups, width]`. */
export function attendOnce(scope: Scope, attended: Attended, dropoutRate: number): Tensor {
  const { query, key } = attended;
  const heads = reshape(query, key.shape.with(2, 1));
  return reshape(attend(scope, { ...attended, query: heads }, dropoutRate), query.shape);
}

/** `context` is `[rows, width]` and `mask` is `[layers, heads]`. */
export function maskHeads(context: Tensor, mask: Tensor | undefined, layer: number): Tensor {
  if (!mask) return context;
  const heads = widthOf(mask);
  const byHead = reshape(context, [dimOf(context, 0), heads, widthOf(context) / heads]);
  return reshape(multiply(byHead, transpose(slice(mask, 0, layer, 1))), context.shape);
}
