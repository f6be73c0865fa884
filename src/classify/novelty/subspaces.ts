import { Matrix, pseudoInverse } from "ml-matrix";
import { outsideOf, principalAxes } from "../../learn/covariance.js";
import { centroid, dot, mean, minus, norm } from "../../learn/vectors.js";
import { energy, maxLogit } from "./confidence.js";
import type { Familiar, Fit } from "./types.js";

const NECO_AXES = 100;

/** Half of the axes that the training vectors can span, so that the other half shows what a familiar residual is. */
const axisCount = ({ train }: Familiar): number => Math.max(Math.min(train.length, train[0]?.head.length ?? 0) >> 1, 1);

/** The point nearest zero at which the logits are zero. */
function originOf({ weights, biases }: Familiar): number[] {
  const inverse = pseudoInverse(new Matrix(weights.map((row) => [...row])));
  return inverse
    .mmul(Matrix.columnVector([...biases]))
    .neg()
    .to1DArray();
}

export function residualAxes(familiar: Familiar): Float32Array[] {
  const origin = originOf(familiar);
  return principalAxes(
    familiar.train.map(({ head }) => minus(head, origin)),
    axisCount(familiar),
  );
}

/** Wang et al. (2022): what lies outside the principal subspace, seen from that origin. */
export const residual: Fit = (familiar) => {
  const [origin, { axes = residualAxes(familiar) }] = [originOf(familiar), familiar];
  return ({ head }) => norm(outsideOf(axes, minus(head, origin)));
};

/** Virtual-logit matching (Wang et al., 2022): the residual, at the scale of the largest logits, plus the energy. */
export const vim: Fit = (familiar) => {
  const outside = residual(familiar);
  const scale = -mean(familiar.train.map(maxLogit)) / (mean(familiar.train.map(outside)) || 1);
  return (views) => scale * outside(views) + energy(views);
};

/** Ammar et al. (2024): the share of the centred vector's length in the principal subspace, times the largest logit. */
export const neco: Fit = (familiar) => {
  const heads = familiar.train.map(({ head }) => head);
  const centre = centroid(heads);
  const axes = principalAxes(
    heads.map((head) => minus(head, centre)),
    Math.min(NECO_AXES, axisCount(familiar)),
  );
  return (views) => {
    const centred = minus(views.head, centre);
    return (norm(axes.map((axis) => dot(axis, centred))) / (norm(centred) || 1)) * maxLogit(views);
  };
};
