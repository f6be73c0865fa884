import { linearInt8, type Quantised, quantiseRows, quantiseWeight } from "../../tensor/int8.js";
import { multiply } from "../../tensor/ops.js";
import type { StoredTensor } from "../../tensor/stored.js";
import { stored, type Tensor } from "../../tensor/tensor.js";
import { readFloats } from "../checkpoint/floats.js";
import type { TensorToWrite } from "../checkpoint/safetensors.js";
import type { Mode } from "../layers/scope.js";
import type { Observed } from "./calibrate.js";

// A few channels of a real model's activations are tens of times larger than the rest, and would use up the 8 bits.
// As in SmoothQuant (Xiao et al., 2023), each channel is divided by a gain and its weights are multiplied by it.

type Tensors = ReadonlyMap<string, StoredTensor>;

/** How much of a channel's size moves from the activations to the weights. */
const MIGRATION = 0.5;
/** A channel that the sample left quiet may not be quiet on other text, so none counts as less than this share of a loud one. */
const FLOOR = 0.5;

function gainsOf({ largest }: Observed, weights: readonly Float32Array[]): Float32Array {
  const heaviest = new Float32Array(largest.length).fill(1e-6);
  for (const weight of weights) {
    for (let start = 0; start < weight.length; start += heaviest.length) {
      for (let input = 0; input < heaviest.length; input++) {
        const size = Math.abs(weight[start + input] as number);
        if (size > (heaviest[input] as number)) heaviest[input] = size;
      }
    }
  }
  const least = FLOOR * (largest.toSorted()[Math.floor(largest.length * 0.9)] as number) + 1e-6;
  return largest.map(
    (size, input) => Math.max(size, least) ** MIGRATION / (heaviest[input] as number) ** (1 - MIGRATION),
  );
}

/** Cancels what rounding the weights does to the mean input. */
function correctBias(
  bias: Float32Array,
  weight: Float32Array,
  rounded: ReturnType<typeof quantiseWeight>,
  mean: Float32Array,
  gains: Float32Array,
): Float32Array {
  const outputs = bias.length;
  const kept = new Float64Array(outputs);
  for (let input = 0; input < mean.length; input++) {
    const smoothed = (mean[input] as number) / (gains[input] as number);
    for (let output = 0; output < outputs; output++) {
      kept[output] = (kept[output] as number) + smoothed * (rounded.values[input * outputs + output] as number);
    }
  }
  return bias.map((value, output) => {
    let exact = 0;
    for (let input = 0; input < mean.length; input++)
      exact += (mean[input] as number) * (weight[output * mean.length + input] as number);
    return value + exact - (kept[output] as number) * (rounded.scales[output] as number);
  });
}

/** The model's tensors, with the observed layers in 8 bits. */
export function quantiseTensors(tensors: Tensors, observed: readonly Observed[]): TensorToWrite[] {
  const read = (name: string): Float32Array => readFloats(tensors.get(name) as StoredTensor);
  const written = new Map<string, TensorToWrite>();
  const put = (name: string, data: Float32Array | Int8Array, shape = [data.length]): unknown =>
    written.set(name, { name, shape, type: data instanceof Int8Array ? "int8" : "float32", data: () => data });
  for (const [name, { shape }] of tensors) written.set(name, { name, shape, type: "float32", data: () => read(name) });

  for (const group of observed) {
    const weights = group.layers.map((layer) => read(`${layer}.weight`));
    const gains = gainsOf(group, weights);
    group.layers.forEach((layer, index) => {
      const weight = weights[index] as Float32Array;
      const rounded = quantiseWeight(weight, gains);
      put(`${layer}.weight`, rounded.values, [gains.length, rounded.scales.length]);
      put(`${layer}.scales`, rounded.scales);
      put(
        `${layer}.smoothing`,
        gains.map((gain) => 1 / gain),
      );
      put(`${layer}.bias`, correctBias(read(`${layer}.bias`), weight, rounded, group.mean, gains));
    });
  }
  return [...written.values()];
}

/** Computes with the layers that `quantiseTensors` wrote. */
export function int8Mode(tensors: Tensors): Mode {
  const mapped = new Map<string, Tensor>();
  const get = (name: string): Tensor => {
    if (!mapped.has(name)) mapped.set(name, stored(tensors.get(name) as StoredTensor));
    return mapped.get(name) as Tensor;
  };
  // Layers that read one tensor share their gains, so it is quantised once.
  const quantised = new Map<Tensor, Quantised<Tensor>>();
  return {
    product(name, x, bias) {
      const input = quantised.get(x) ?? quantiseRows(multiply(x, get(`${name}.smoothing`)));
      quantised.set(x, input);
      return linearInt8(input, { values: get(`${name}.weight`), scales: get(`${name}.scales`) }, bias);
    },
  };
}
