import { Random } from "../../tensor/random.js";
import type { Example } from "../inputs/sample.js";
import { splitForTraining } from "../inputs/splits.js";
import { distinctLabels } from "../labels.js";
import { DETECTORS, type Extra } from "../novelty/detectors.js";
import type { DetectorName } from "../novelty/names.js";
import type { ClassifierTraining } from "../training/options.js";
import { compareDetectors, overall } from "./study.js";

/** Each class that is left out costs a whole training. */
const MOST_LEFT_OUT = 10;
/** The AUROC that a detector must gain to be worth its further passes through an encoder. */
const PRICES: Record<Extra, number> = { pretrained: 0.002, masked: 0.005 };

/** The detector that best finds each class's validation examples when that class is left out of training. */
export async function chooseDetector(examples: readonly Example[], options: ClassifierTraining): Promise<DetectorName> {
  const { seed = 0 } = options;
  const labels = distinctLabels(splitForTraining(examples, seed).validation.map(({ label }) => label));
  const holdOut = new Random(seed, "left out").shuffled(labels).slice(0, MOST_LEFT_OUT);
  const findings = await compareDetectors(examples, { ...options, holdOut, on: "validation", onValidation: undefined });
  const worths = overall(findings).map(({ detector, auroc }) => {
    const { needs } = DETECTORS[detector];
    return { detector, worth: auroc - (needs ? PRICES[needs] : 0) };
  });
  return worths.reduce((best, other) => (other.worth > best.worth ? other : best)).detector;
}
