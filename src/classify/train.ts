import { chunksOf } from "../models/chunks.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { chosenModel, DEFAULT_ENCODER } from "../models/options.js";
import { FineTuning, hashOf, type Trained, type TrainOptions } from "../models/training/fine-tuning.js";
import { recipeOf } from "../models/training/settings.js";
import { checkExamples, type Example, splitForTraining } from "./examples.js";
import { distinctLabels, labelFinder, labelKey } from "./labels.js";
import { readSaved, writeSaved } from "./saved.js";
import { classificationTask, type Passage } from "./task.js";

/** More than this is a sign that the label's column is not one. */
export const MOST_LABELS = 10_000;
const HEAD = /^classifi(?:er|cation_head)\./;

function labelsToLearn({ train, validation }: Record<"train" | "validation", Example[]>): string[] {
  const labels = distinctLabels(train.map(({ label }) => label));
  const refuse = (problem: string): never => {
    throw new ModelError("input", problem);
  };
  if (train.length === 0) refuse("no row is for training; give some whose split is train, or that have no split");
  if (labels.length < 2)
    refuse(`every training row has the label ${JSON.stringify(labels[0])}; give two labels or more`);
  if (labels.length > MOST_LABELS)
    refuse(`there are ${labels.length} labels, over the limit of ${MOST_LABELS}; check the label's column`);
  if (validation.length === 0) refuse("no label has two different texts, so none can be held out; give more rows");
  const placeOf = labelFinder(labels);
  const stranger = validation.find(({ label }) => placeOf(label) < 0);
  if (stranger) refuse(`the label ${JSON.stringify(stranger.label)} is on no training row; correct it, or add some`);
  return labels;
}

/** A head that already gives these labels is trained further. Any other is replaced. */
function headFor(model: Model, labels: string[]): Pick<Model, "labels" | "tensors"> {
  const placeOf = labelFinder(labels);
  const inItsOrder = new Set(model.labels.map((label) => labels[placeOf(label)]));
  const isSame =
    !inItsOrder.has(undefined) && inItsOrder.size === labels.length && model.labels.length === labels.length;
  if (isSame) return { labels: [...inItsOrder] as string[], tensors: model.tensors };
  return { labels, tensors: new Map([...model.tensors].filter(([name]) => !HEAD.test(name))) };
}

/** Fine-tunes an encoder on labelled texts of any length, and saves it in `options.out`. */
export async function trainClassifier(examples: readonly Example[], options: TrainOptions): Promise<Trained> {
  checkExamples(examples);
  const recipe = recipeOf(options);
  const splits = splitForTraining(examples, recipe.seed);
  const wanted = labelsToLearn(splits);
  const model = await chosenModel(options, DEFAULT_ENCODER);
  const { labels, tensors } = headFor(model, wanted);
  const dataHash = hashOf(
    Object.entries(splits).flatMap(([split, rows]) =>
      rows.flatMap(({ text, label }) => [split, labelKey(label), text]),
    ),
  );
  const chunkTokens = options.chunkTokens ?? readSaved(model.checkpoint.folder)?.chunkTokens;
  const head = { kind: "ForSequenceClassification", labels } as const;
  const tuning = new FineTuning(
    model,
    { task: "classify", recipe, dataHash, head, tensors },
    { ...options, chunkTokens },
  );

  const placeOf = labelFinder(labels);
  const passagesOf = async (rows: Example[]): Promise<Passage[]> =>
    (await model.tokenizer.tokenize(rows.map(({ text }) => text))).map((tokens, row) => ({
      chunks: chunksOf(model, tokens, { chunkTokens }),
      label: placeOf((rows[row] as Example).label),
    }));
  const passages = { train: await passagesOf(splits.train), validation: await passagesOf(splits.validation) };
  const task = await classificationTask(tuning, labels.length, passages);
  return tuning.run(task, (folder, { best }) =>
    writeSaved(folder, { noveltyThreshold: best.noveltyThreshold as number, chunkTokens }),
  );
}
