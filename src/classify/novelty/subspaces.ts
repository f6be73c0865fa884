import { Matrix, pseudoInverse } from "ml-matrix";
import { principalParts } from "../../learn/covariance.js";
import { centroid, mean, minus, norm } from "../../learn/vectors.js";
import { energy, maxLogit } from "./confidence.js";
import type { Familiar, Fit } from "./types.js";

const NECO_AXES = 100;

/** Half of the axes that the training vectors can span, so that the other half shows what a familiar residual is. */
const principalAxes = ({ train }: Familiar): number =>
  Math.max(Math.min(train.length, train[0]?.head.length ?? 0) >> 1, 1);

/** Wang et al. (2022): what lies outside the principal subspace, seen from the point at which the logits are zero. */
export const residual: Fit = (familiar) => {
  const weights = new Matrix(familiar.weights.map((row) => [...row]));
  const origin = pseudoInverse(weights)
    .mmul(Matrix.columnVector([...familiar.biases]))
    .neg()
    .to1DArray();
  const partsOf = principalParts(
    familiar.train.map(({ head }) => minus(head, origin)),
    principalAxes(familiar),
  );
  return ({ head }) => partsOf(minus(head, origin)).outside;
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
  const partsOf = principalParts(
    heads.map((head) => minus(head, centre)),
    Math.min(NECO_AXES, principalAxes(familiar)),
  );
  return (views) => {
    const centred = minus(views.head, centre);
    return (partsOf(centred).inside / (norm(centred) || 1)) * maxLogit(views);
  };
};
