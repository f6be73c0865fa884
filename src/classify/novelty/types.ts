import type { Vector } from "../../learn/vectors.js";

/** What the classifier makes of one input. Only those that some detector asked for are present. */
export interface Views {
  logits: Float32Array;
  /** What the last linear layer reads. */
  head: Float32Array;
  /** The first token's last state. */
  first: Float32Array;
  /** The mean state of every token in every layer: Avg-Avg (Chen et al., 2022). */
  average: Float32Array;
  /** `first`, from the encoder as it was before fine-tuning. */
  pretrained: Float32Array;
  /** `first` and `average`, each as the mean over the best head masks. */
  maskedFirst: Float32Array;
  maskedAverage: Float32Array;
}
export type View = keyof Views;

/** The familiar inputs, which are all that a detector is fitted on. */
export interface Familiar {
  train: readonly Views[];
  /** Of `train`. */
  labels: readonly number[];
  validation: readonly Views[];
  /** The last linear layer: a row and a bias for each label. */
  weights: readonly Vector[];
  biases: Vector;
}

/** Higher is stranger. */
export type Novelty = (views: Views) => number;
export type Fit = (familiar: Familiar) => Novelty;
