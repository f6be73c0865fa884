import { energy, gradNorm, klMatching, maxLogit, maxSoftmax } from "./confidence.js";
import { gnome, knn, mahalanobis } from "./distances.js";
import type { DetectorName } from "./names.js";
import { neco, residual, vim } from "./subspaces.js";
import type { Fit } from "./types.js";

/** Passes through an encoder beyond the classifier's own: with head masks, or before fine-tuning. */
export type Extra = "masked" | "pretrained";

export interface Detector {
  title: string;
  fit: Fit;
  needs?: Extra;
  /** The same detector without head masks. */
  unmasked?: DetectorName;
}

export const DETECTORS: Record<DetectorName, Detector> = {
  energy: { title: "Energy", fit: () => energy },
  gradnorm: { title: "GradNorm", fit: () => gradNorm },
  kl: { title: "KL matching", fit: klMatching },
  knn: { title: "kNN", fit: knn("first") },
  mahalanobis: { title: "Mahalanobis", fit: mahalanobis("first") },
  "avg-avg": { title: "Mahalanobis, Avg-Avg", fit: mahalanobis("average") },
  gnome: { title: "Gnome", fit: gnome, needs: "pretrained" },
  "max-logit": { title: "Maximum logit", fit: () => maxLogit },
  "max-softmax": { title: "Maximum softmax", fit: () => maxSoftmax },
  neco: { title: "NECO", fit: neco },
  residual: { title: "Residual", fit: residual },
  vim: { title: "ViM", fit: vim },
  "knn-ahm": { title: "kNN, masked", fit: knn("maskedFirst"), needs: "masked", unmasked: "knn" },
  "mahalanobis-ahm": {
    title: "Mahalanobis, masked",
    fit: mahalanobis("maskedFirst"),
    needs: "masked",
    unmasked: "mahalanobis",
  },
  "avg-avg-ahm": {
    title: "Mahalanobis, Avg-Avg, masked",
    fit: mahalanobis("maskedAverage"),
    needs: "masked",
    unmasked: "avg-avg",
  },
};

export const extrasOf = (names: readonly DetectorName[]): Extra[] =>
  names.flatMap((name) => DETECTORS[name].needs ?? []);
