import { ModelError } from "../../models/errors.js";
import type { Example } from "../inputs/sample.js";
import { learnable, splitForTraining } from "../inputs/splits.js";
import { distinctLabels, labelFinder, labelKey } from "../labels.js";
import type { Trial } from "./runs.js";

export interface Design {
  /** Labels to leave out of training, one at a time, or `each`. */
  holdOut?: readonly string[] | "each";
  /** The examples to measure on. Choose settings on `validation`. Default: `test`. */
  on?: "validation" | "test";
}

export interface NamedTrial extends Trial {
  /** Null where the unfamiliar examples are the unseen ones. */
  heldOut: string | null;
}

function labelsToHoldOut(labels: string[], holdOut: Design["holdOut"] = []): string[] {
  const placeOf = labelFinder(labels);
  const named = (holdOut === "each" ? labels : holdOut).map((label) => {
    if (placeOf(label) >= 0) return labels[placeOf(label)] as string;
    throw new ModelError(
      "input",
      `no training row has the label ${JSON.stringify(label)}; choose from ${labels.join(", ")}`,
    );
  });
  if (named.length > 0 && labels.length < 3)
    throw new ModelError("input", "leaving a label out needs three labels or more; give unseen rows instead");
  return [...new Set(named)];
}

/** The unseen examples, if there are any and the trial is on test examples, and then each label that is held out. */
export function trialsOf(examples: readonly Example[], { holdOut, on = "test" }: Design, seed: number): NamedTrial[] {
  const { train, validation } = splitForTraining(examples, seed);
  const marked = (split: Example["split"]): Example[] => examples.filter((example) => example.split === split);
  const familiar = on === "test" ? marked("test") : validation;
  if (train.length === 0 || familiar.length === 0)
    throw new ModelError(
      "input",
      `comparing detectors needs rows for training and rows marked ${on}; give both, or compare on validation`,
    );
  // A class that is left out is never trained on, so all of it is fair to test on but what chose the settings.
  const strangers = on === "test" ? [...train, ...familiar] : validation;
  const learned = learnable(examples);
  // Splitting again without a class could choose other rows, so these keep their places.
  const fixed = [
    ...train.map((row): Example => ({ ...row, split: "train" })),
    ...validation.map((row): Example => ({ ...row, split: "validation" })),
  ];
  const held = labelsToHoldOut(distinctLabels(train.map(({ label }) => label)), holdOut).map((heldOut) => {
    const isKept = ({ label }: Example): boolean => labelKey(label) !== labelKey(heldOut);
    const unfamiliar = strangers.filter((example) => !isKept(example));
    return { heldOut, learned: fixed.filter(isKept), familiar: familiar.filter(isKept), unfamiliar };
  });
  const unseen = { heldOut: null, learned, familiar, unfamiliar: on === "test" ? marked("unseen") : [] };
  const trials = [unseen, ...held].filter((trial) => trial.familiar.length > 0 && trial.unfamiliar.length > 0);
  if (trials.length > 0) return trials;
  throw new ModelError("input", "nothing is unfamiliar; hold a label out, or give unseen rows");
}
