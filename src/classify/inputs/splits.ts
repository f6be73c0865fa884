import { groupBy } from "../../collections.js";
import { ModelError } from "../../models/errors.js";
import { Random } from "../../tensor/random.js";
import { labelKey } from "../labels.js";
import { type Example, type Sample, SPLITS } from "./sample.js";

export type TrainingSplits<Member = Example> = Record<"train" | "validation", Member[]>;

/** Sets of pages are small, and the threshold of novelty needs enough of them. */
const VALIDATION_SHARE = { passages: 0.1, pages: 0.2 };
/** With fewer documents in a class, holding one out would lose too much of it. */
const FEWEST_DOCUMENTS = 3;

export const arePages = (samples: readonly Sample[]): boolean => samples.some(({ words }) => words);

export function checkExamples(examples: readonly Example[]): void {
  const isSound = ({ text, label, split }: Example): boolean =>
    typeof text === "string" && typeof label === "string" && (split === undefined || SPLITS.includes(split));
  const row = examples.findIndex((example) => !isSound(example));
  if (row < 0) return;
  throw new ModelError(
    "input",
    `example ${row + 1} is malformed; give text and label as strings, and split, if any, as ${SPLITS.join(", ")}`,
  );
}

/** The texts of some of a class's documents or, if it has few or none, some of its texts. */
function heldOutTexts(members: readonly Example[], share: number, random: Random): string[] {
  const byDocument = groupBy(members, ({ document, text }) => document ?? text);
  const groups = byDocument.size >= FEWEST_DOCUMENTS ? byDocument : groupBy(members, ({ text }) => text);
  const count = Math.min(Math.ceil(groups.size * share), groups.size - 1);
  return random
    .shuffled([...groups.values()])
    .slice(0, count)
    .flatMap((group) => group.map(({ text }) => text));
}

/** Test and unseen examples are left out. Where none is marked for validation, some of each label's are. */
export function splitForTraining(examples: readonly Example[], seed: number): TrainingSplits {
  const train = examples.filter(({ split = "train" }) => split === "train");
  const validation = examples.filter(({ split }) => split === "validation");
  if (validation.length > 0) return { train, validation };
  const share = VALIDATION_SHARE[arePages(train) ? "pages" : "passages"];
  const heldOut = new Set(
    [...groupBy(train, ({ label }) => labelKey(label))].flatMap(([label, members]) =>
      heldOutTexts(members, share, new Random(seed, label)),
    ),
  );
  return {
    train: train.filter(({ text }) => !heldOut.has(text)),
    validation: train.filter(({ text }) => heldOut.has(text)),
  };
}

/**
 * The examples that say most about new input: the unseen, with those for testing, or else those not for training, or
 * else all.
 */
export function splitForEvaluation(examples: readonly Example[]): Example[] {
  const known = examples.filter(({ split }) => split !== "unseen");
  const test = known.filter(({ split }) => split === "test");
  const untrained = known.filter(({ split }) => split !== "train");
  const familiar = [test, untrained].find(({ length }) => length > 0) ?? known;
  return [...familiar, ...examples.filter(({ split }) => split === "unseen")];
}
