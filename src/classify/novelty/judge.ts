import { nearestAmong } from "../../learn/neighbours.js";
import { ModelError } from "../../models/errors.js";
import type { Model } from "../../models/model.js";
import type { Prediction } from "../prediction.js";
import type { Saved } from "../saved.js";
import { energy } from "./confidence.js";
import { DETECTORS } from "./detectors.js";
import { DETECTOR_NAMES, type DetectorName } from "./names.js";
import { familiarOf, readViews } from "./reference.js";
import { canAccept, thresholdAccepting } from "./separation.js";
import type { Views } from "./types.js";

export interface NoveltyOptions {
  detector?: DetectorName;
  /** The share of familiar inputs that are not flagged. */
  accept?: number;
}

export interface Judge {
  detector: DetectorName;
  /** Null for a classifier that Tenkay did not train. */
  threshold: number | null;
  judge(views: Views): Pick<Prediction, "novelty" | "unfamiliar" | "nearest">;
}

const NEAREST_SHOWN = 3;

export function checkNoveltyOptions({ detector, accept }: NoveltyOptions): void {
  if (detector !== undefined && !DETECTOR_NAMES.includes(detector))
    throw new ModelError("input", `there is no detector ${detector}; choose from ${DETECTOR_NAMES.join(", ")}`);
  if (accept !== undefined && !(accept > 0 && accept < 1))
    throw new ModelError("input", `the share to accept cannot be ${accept}; give one between 0 and 1, such as 0.95`);
}

/** Fits a detector to a classifier's saved vectors. The options replace those that it was trained with. */
export function judgeFor(model: Model, saved: Saved | null, options: NoveltyOptions): Judge {
  checkNoveltyOptions(options);
  const { name, folder } = model.checkpoint;
  const { detector = saved?.detector ?? "energy", accept } = options;
  if (!saved) {
    if (detector !== "energy" || accept !== undefined)
      throw new ModelError("input", `Tenkay did not train ${name}, so it has no familiar inputs to compare with`);
    return { detector, threshold: null, judge: (views) => ({ novelty: energy(views), unfamiliar: null, nearest: [] }) };
  }
  const { needs } = DETECTORS[detector];
  if (needs && needs !== DETECTORS[saved.detector].needs)
    throw new ModelError(
      "input",
      `${name} lacks the vectors that ${detector} reads; train it with --detector ${detector}`,
    );
  const { examples } = saved;
  const familiar = familiarOf(
    model,
    readViews(folder, examples.length),
    examples.map(({ label }) => label),
  );
  const { length } = familiar.validation;
  if (accept !== undefined && !canAccept(accept, length))
    throw new ModelError(
      "input",
      `${name} has ${length} validation examples, too few to accept ${accept}; give at most ${length}/${length + 1}`,
    );
  const noveltyOf = DETECTORS[detector].fit(familiar);
  const threshold = thresholdAccepting(familiar.validation.map(noveltyOf), accept ?? saved.accept);
  const nearestTo = nearestAmong(
    familiar.train.map(({ average }) => average),
    NEAREST_SHOWN,
  );
  return {
    detector,
    threshold,
    judge(views) {
      const novelty = noveltyOf(views);
      const nearest = nearestTo(views.average).map(({ index, similarity }) => {
        const { id, label } = examples[index] as Saved["examples"][number];
        return { id, label: model.labels[label] as string, similarity };
      });
      return { novelty, unfamiliar: novelty > threshold, nearest };
    },
  };
}
