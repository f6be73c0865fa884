import { groupBy } from "../../collections.js";
import { mean } from "../../learn/vectors.js";
import { ModelError } from "../../models/errors.js";
import { Random } from "../../tensor/random.js";
import { labelKey } from "../labels.js";
import { type Example, SPLITS } from "./sample.js";

export type TrainingSplits<Member = Example> = Record<"train" | "validation", Member[]>;

/** Sets of pages are small, and the threshold of novelty needs enough of them. */
const VALIDATION_SHARE = { passages: 0.1, pages: 0.2 };
/** With fewer documents in a class, holding one out would lose too much of it. */
const FEWEST_DOCUMENTS = 3;

/** Those that training may read. */
export const learnable = (examples: readonly Example[]): Example[] =>
  examples.filter(({ split }) => split !== "test" && split !== "unseen");

/** Whether most of those are, so that a few corrections do not change the kind of a classifier. */
export const arePages = (examples: readonly Example[]): boolean =>
  mean(learnable(examples).map(({ words }) => Number(words !== undefined))) > 0.5;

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

const keyOf = ({ label }: Example): string => labelKey(label);

/** What is held out together: a document or, in a class with few, a text. Pages with no text are all different. */
function unitsOf(train: readonly Example[]): Example[][] {
  const documents = new Map(
    [...groupBy(train, keyOf)].map(([label, own]) => [label, new Set(own.map(({ document }) => document)).size]),
  );
  const isByDocument = (example: Example): boolean => (documents.get(keyOf(example)) as number) >= FEWEST_DOCUMENTS;
  return [
    ...groupBy(train, (example) => (isByDocument(example) && example.document) || example.text || example).values(),
  ];
}

/** A share of the units of each label that is `wanted`. Every label keeps one for training. */
function heldOut(train: readonly Example[], wanted: (label: string) => boolean, seed: number): Example[] {
  const share = VALIDATION_SHARE[arePages(train) ? "pages" : "passages"];
  const units = unitsOf(train).map((members) => ({ members, labels: [...new Set(members.map(keyOf))] }));
  const tallies = new Map(
    [
      ...groupBy(
        units.flatMap(({ labels }) => labels),
        (label) => label,
      ),
    ].map(([label, { length }]) => [label, { left: length, needed: wanted(label) ? Math.ceil(length * share) : 0 }]),
  );
  return new Random(seed, "validation").shuffled(units).flatMap(({ members, labels }) => {
    const own = labels.flatMap((label) => tallies.get(label) ?? []);
    if (own.every(({ needed }) => needed <= 0) || own.some(({ left }) => left === 1)) return [];
    for (const tally of own) Object.assign(tally, { left: tally.left - 1, needed: tally.needed - 1 });
    return members;
  });
}

/** Test and unseen examples are left out. Where a label has none marked for validation, some of its others are used. */
export function splitForTraining(examples: readonly Example[], seed: number): TrainingSplits {
  const train = examples.filter(({ split = "train" }) => split === "train");
  const marked = examples.filter(({ split }) => split === "validation");
  const covered = new Set(marked.map(keyOf));
  const chosen = new Set(
    heldOut(train, (label) => !covered.has(label), seed).map((example) => example.text || example),
  );
  const isHeldOut = (example: Example): boolean => chosen.has(example.text || example);
  return { train: train.filter((example) => !isHeldOut(example)), validation: [...marked, ...train.filter(isHeldOut)] };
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
