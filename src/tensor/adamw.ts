import type { GradientSums } from "./gradient-sums.js";
import type { Parameter } from "./parameter.js";

// Loshchilov and Hutter, "Decoupled Weight Decay Regularization" (2019), with PyTorch's constants.
const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;

export interface Moments {
  first: Float32Array;
  second: Float32Array;
}

export interface Update {
  /** Counted from 1. */
  step: number;
  learningRate: number;
  /** Biases and normalisation gains do not decay. */
  weightDecay: number;
  /** The largest norm of all gradients together. 0 turns clipping off. */
  clip: number;
  /** Multiplies the gradients first, as to turn a sum over examples into their mean. */
  scale: number;
}

interface Factors {
  scale: number;
  kept: number;
  stride: number;
  floor: number;
}

function move(
  weights: Float32Array,
  { first, second }: Moments,
  from: number,
  gradient: Float32Array,
  factors: Factors,
): void {
  const { scale, kept, stride, floor } = factors;
  for (let index = 0; index < gradient.length; index++) {
    const at = from + index;
    const slope = (gradient[index] as number) * scale;
    const mean = BETA_1 * (first[at] as number) + (1 - BETA_1) * slope;
    const square = BETA_2 * (second[at] as number) + (1 - BETA_2) * slope * slope;
    first[at] = mean;
    second[at] = square;
    weights[at] = (weights[at] as number) * kept - (stride * mean) / (Math.sqrt(square) + floor);
  }
}

function decay(weights: Float32Array, from: number, to: number, kept: number): void {
  for (let at = from; at < to; at++) weights[at] = (weights[at] as number) * kept;
}

/** Rises from zero over the warm-up, then falls to zero. `done` counts the steps already taken. */
export function scheduledRate(peak: number, done: number, steps: number, warmupSteps: number): number {
  return peak * (done < warmupSteps ? done / warmupSteps : (steps - done) / (steps - warmupSteps));
}

export class AdamW {
  readonly moments = new Map<Parameter, Moments>();

  constructor(parameters: readonly Parameter[]) {
    for (const parameter of parameters) {
      const { length } = parameter.data;
      this.moments.set(parameter, { first: new Float32Array(length), second: new Float32Array(length) });
    }
  }

  /** Updates the parameters in place and gives the gradients' norm. If that is not finite, it changes nothing. */
  update(gradients: GradientSums, { step, learningRate, weightDecay, clip, scale }: Update): number {
    const norm = gradients.norm() * scale;
    if (!Number.isFinite(norm)) return norm;
    const settled = Math.sqrt(1 - BETA_2 ** step);
    for (const [parameter, { dense, rows }] of gradients.sums) {
      const { data, shape } = parameter;
      const moments = this.moments.get(parameter) as Moments;
      const factors = {
        scale: scale * (clip > 0 ? Math.min(1, clip / (norm + 1e-6)) : 1),
        kept: shape.length > 1 ? 1 - learningRate * weightDecay : 1,
        stride: (learningRate * settled) / (1 - BETA_1 ** step),
        floor: EPSILON * settled,
      };
      if (dense) {
        move(data, moments, 0, dense, factors);
        continue;
      }
      // A row that has never had a gradient only decays, so skipping the rest of its update changes nothing.
      const none = new Float32Array(data.length / (shape[0] as number));
      for (let row = 0, from = 0; from < data.length; row++, from += none.length) {
        const gradient = rows.get(row) ?? (moments.second[from] === 0 ? null : none);
        if (gradient) move(data, moments, from, gradient, factors);
        else if (factors.kept !== 1) decay(data, from, from + none.length, factors.kept);
      }
    }
    return norm;
  }
}
