import { groupBy } from "../../collections.js";
import { centroid, indexOfLargest, logSumExp, probabilitiesOf, sum } from "../../learn/vectors.js";
import type { Fit, Novelty, Views } from "./types.js";

const softmax = ({ logits }: Views): number[] => probabilitiesOf([...logits]);
const logOf = (probability: number): number => Math.log(Math.max(probability, Number.MIN_VALUE));

/** Hendrycks and Gimpel (2017). */
export const maxSoftmax: Novelty = (views) => -Math.max(...softmax(views));

/** Hendrycks et al. (2022). */
export const maxLogit: Novelty = ({ logits }) => -Math.max(...logits);

/** Liu et al. (2020). */
export const energy: Novelty = ({ logits }) => -logSumExp([...logits]);

/** KL matching (Hendrycks et al., 2022): the least divergence from the mean output for any predicted label. */
export const klMatching: Fit = ({ validation }) => {
  const templates = [...groupBy(validation.map(softmax), indexOfLargest).values()].map(centroid);
  return (views) => {
    const probabilities = softmax(views);
    const divergences = templates.map((template) =>
      sum(probabilities.map((p, label) => p * (logOf(p) - logOf(template[label] as number)))),
    );
    return Math.min(...divergences);
  };
};

/** Huang et al. (2021): the L1 norm of the last weights' gradient towards a uniform output, in its closed form. */
export const gradNorm: Novelty = (views) =>
  -sum(Array.from(views.head, Math.abs)) * sum(softmax(views).map((p, _, { length }) => Math.abs(p - 1 / length)));
