import { groupBy } from "../collections.js";
import { ModelError } from "../models/errors.js";
import { RowsError } from "../rows/errors.js";
import { readRows } from "../rows/read.js";
import { Random } from "../tensor/random.js";
import { labelKey } from "./labels.js";

export type Split = "train" | "validation" | "test";

export interface Example {
  text: string;
  label: string;
  split?: Split;
}

export interface ExampleOptions {
  /** Default: `text`. */
  textColumn?: string;
  /** Default: `label`. */
  labelColumn?: string;
  encoding?: string;
}

const SPLITS: [spelling: RegExp, split: Split][] = [
  [/^train(?:ing)?$/i, "train"],
  [/^(?:val(?:id(?:ation)?)?|dev)$/i, "validation"],
  [/^test(?:ing)?$/i, "test"],
];
const VALIDATION_SHARE = 0.1;

/** Reads labelled passages, with their `split` where the file has that column. */
export async function readExamples(path: string, options: ExampleOptions = {}): Promise<Example[]> {
  const { textColumn = "text", labelColumn = "label", encoding } = options;
  const columns = { split: "optional", [textColumn]: "required", [labelColumn]: "required" } as const;
  const rows = await readRows(path, { columns, encoding });
  const hasSplits = rows.some(({ values }) => values.split);
  return rows.map(({ line, values }) => {
    const split = SPLITS.find(([spelling]) => spelling.test(values.split ?? ""))?.[1];
    if (hasSplits && !split) {
      const found = values.split ? `${JSON.stringify(values.split)} is not a split` : "the value is empty";
      throw new RowsError(path, { line, column: "split" }, `${found}; write train, validation or test`);
    }
    return { text: values[textColumn] as string, label: values[labelColumn] as string, split };
  });
}

export function checkExamples(examples: readonly Example[]): void {
  const isSound = ({ text, label, split }: Example): boolean =>
    typeof text === "string" &&
    typeof label === "string" &&
    (split === undefined || SPLITS.some(([, name]) => name === split));
  const row = examples.findIndex((example) => !isSound(example));
  if (row < 0) return;
  throw new ModelError(
    "input",
    `example ${row + 1} is malformed; give text and label as strings, and split, if any, as train, validation or test`,
  );
}

/** Test examples are left out. Where none is marked for validation, a tenth of each label's texts are. */
export function splitForTraining(
  examples: readonly Example[],
  seed: number,
): Record<"train" | "validation", Example[]> {
  const train = examples.filter(({ split = "train" }) => split === "train");
  const validation = examples.filter(({ split }) => split === "validation");
  if (validation.length > 0) return { train, validation };
  const heldOut = new Set(
    [...groupBy(train, ({ label }) => labelKey(label))].flatMap(([label, members]) => {
      const texts = new Random(seed, label).shuffled([...new Set(members.map(({ text }) => text))]);
      return texts.slice(0, Math.min(Math.ceil(texts.length * VALIDATION_SHARE), texts.length - 1));
    }),
  );
  return {
    train: train.filter(({ text }) => !heldOut.has(text)),
    validation: train.filter(({ text }) => heldOut.has(text)),
  };
}

/** The examples that say most about new text: those for testing, or else those not for training, or else all. */
export function splitForEvaluation(examples: readonly Example[]): Example[] {
  const test = examples.filter(({ split }) => split === "test");
  const untrained = examples.filter(({ split }) => split !== "train");
  return [test, untrained].find(({ length }) => length > 0) ?? [...examples];
}
