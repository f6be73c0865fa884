// Loshchilov and Hutter, "Decoupled Weight Decay Regularization" (2019), with PyTorch's constants.
export const BETA_1 = 0.9;
export const BETA_2 = 0.999;
export const EPSILON = 1e-8;

/** One step's work on some weights. The arrays are of one length. It crosses threads, so it is plain data. */
export interface Move {
  weights: Float32Array;
  gradient: Float32Array;
  first: Float32Array;
  second: Float32Array;
  /** Multiplies the gradient. */
  scale: number;
  /** The share of a weight that decay leaves. */
  kept: number;
  /** The learning rate and epsilon, with the moments' bias corrected. */
  stride: number;
  floor: number;
}

export function applyMove({ weights, gradient, first, second, scale, kept, stride, floor }: Move): void {
  for (let at = 0, { length } = gradient; at < length; at++) {
    const slope = (gradient[at] as number) * scale;
    const mean = BETA_1 * (first[at] as number) + (1 - BETA_1) * slope;
    const square = BETA_2 * (second[at] as number) + (1 - BETA_2) * slope * slope;
    first[at] = mean;
    second[at] = square;
    weights[at] = (weights[at] as number) * kept - (stride * mean) / (Math.sqrt(square) + floor);
  }
}

/** The runtime takes no shared memory, so weights and gradients are handed between threads instead. */
export function handedOver(moves: readonly Move[]): ArrayBuffer[] {
  return moves.flatMap(({ weights, gradient }) => [weights.buffer, gradient.buffer] as ArrayBuffer[]);
}
