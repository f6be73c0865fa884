import { ModelError } from "../../models/errors.js";
import type { Model } from "../../models/model.js";
import type { TrainingSplits } from "../inputs/splits.js";
import { distinctLabels, labelFinder } from "../labels.js";

/** More than this is a sign that the label's column is not one. */
export const MOST_LABELS = 10_000;
const HEAD = /^classifi(?:er|cation_head)\./;

export function labelsToLearn({ train, validation }: TrainingSplits): string[] {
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
export function headFor(model: Model, labels: string[]): Pick<Model, "labels" | "tensors"> {
  const placeOf = labelFinder(labels);
  const inItsOrder = new Set(model.labels.map((label) => labels[placeOf(label)]));
  const isSame =
    !inItsOrder.has(undefined) && inItsOrder.size === labels.length && model.labels.length === labels.length;
  if (isSame) return { labels: [...inItsOrder] as string[], tensors: model.tensors };
  return { labels, tensors: new Map([...model.tensors].filter(([name]) => !HEAD.test(name))) };
}
