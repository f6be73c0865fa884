import { add, divide, max, multiply } from "./ops.js";
import { dimOf } from "./shapes.js";
import { apply, constant, scalar, type Tensor } from "./tensor.js";

const LARGEST_ACTIVATION = 127;
/** With more, the sum of two products overflows on processors without VNNI. One range gives one result everywhere. */
const LARGEST_WEIGHT = 63;
const ZERO = constant(Uint8Array.of(128), []);
const TINY = 1e-12;

export interface Quantised<Values> {
  values: Values;
  scales: Values;
}

/** Each row has its own scale, so no token affects another's result. */
export function quantiseRows(x: Tensor): Quantised<Tensor> {
  const scales = add(divide(max(apply("Abs", [x], x.shape), 1), LARGEST_ACTIVATION), TINY);
  const values = apply("QuantizeLinear", [divide(x, scales), scalar(1), ZERO], x.shape, {}, "uint8");
  return { values, scales };
}

/** `x` is `[rows, in]` and `weight` is `[in, out]`. */
export function linearInt8(x: Quantised<Tensor>, weight: Quantised<Tensor>, bias: Tensor): Tensor {
  // Given the rows' scales and the bias, the operator would scale the bias too.
  const inputs = [x.values, weight.values, scalar(1), weight.scales, ZERO];
  const product = apply("com.microsoft.MatMulIntegerToFloat", inputs, [dimOf(x.values, 0), dimOf(weight.values, 1)]);
  return add(multiply(product, x.scales), bias);
}

/** From `[out, in]` to `[in, out]`, with a scale for each output. Each input's weights are first multiplied by its gain. */
export function quantiseWeight(weight: Float32Array, gains: Float32Array): { values: Int8Array; scales: Float32Array } {
  const [inputs, outputs] = [gains.length, weight.length / gains.length];
  const values = new Int8Array(weight.length);
  const scales = new Float32Array(outputs);
  const row = new Float32Array(inputs);
  for (let output = 0; output < outputs; output++) {
    let largest = TINY;
    for (let input = 0; input < inputs; input++) {
      const value = (weight[output * inputs + input] as number) * (gains[input] as number);
      row[input] = value;
      if (Math.abs(value) > largest) largest = Math.abs(value);
    }
    scales[output] = largest / LARGEST_WEIGHT;
    const factor = LARGEST_WEIGHT / largest;
    for (let input = 0; input < inputs; input++)
      values[input * outputs + output] = Math.floor((row[input] as number) * factor + 0.5);
  }
  return { values, scales };
}
