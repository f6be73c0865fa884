/** In the order of the paper's Table 1. Apart from the detectors, so that the command line starts without them. */
export const DETECTOR_NAMES = [
  "energy",
  "gradnorm",
  "kl",
  "knn",
  "mahalanobis",
  "avg-avg",
  "gnome",
  "max-logit",
  "max-softmax",
  "neco",
  "residual",
  "vim",
  "knn-ahm",
  "mahalanobis-ahm",
  "avg-avg-ahm",
] as const;
export type DetectorName = (typeof DETECTOR_NAMES)[number];

/** Chosen on validation pages, against each class left out in turn and against another set: see docs/accuracy.md. */
export const DEFAULT_DETECTOR: DetectorName = "mahalanobis";
