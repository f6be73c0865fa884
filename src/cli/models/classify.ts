import { loadClassifier, type Prediction } from "../../classify/classifier.js";
import { type Evaluation, evaluateClassifier } from "../../classify/evaluate.js";
import { type ExampleOptions, readExamples, splitForEvaluation } from "../../classify/examples.js";
import type { ClassifyOptions } from "../../classify/logits.js";
import type { Span } from "../../document/types.js";
import { pagesProse } from "../../prose/prose.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { onProgress } from "../progress.js";
import { print, tell } from "../streams.js";
import { alignColumns, formatNumber, printable, shorten } from "../views/text.js";
import { announce } from "./announce.js";
import { type FilingSource, type SourceFlags, sourcesIn } from "./sources.js";

interface Flags extends ClassifyOptions, ExampleOptions, SourceFlags {
  json?: boolean;
}

interface Passage {
  fields: { file: string; id?: string; page?: number | null; item?: string | null; span?: Span };
  text: string;
}

const share = (value: number | null): string => value?.toFixed(3) ?? "";

function report({ rows, accuracy, macroF1, labels }: Evaluation): string {
  const header = ["Label", "Rows", "Precision", "Recall", "F1", ...labels.map(({ label }) => `as ${label}`)];
  const lines = labels.map(({ label, rows, precision, recall, f1, predicted }) => [
    label,
    formatNumber(rows),
    ...[precision, recall, f1].map(share),
    ...predicted.map(formatNumber),
  ]);
  return `Accuracy ${share(accuracy)} and macro F1 ${share(macroF1)} on ${formatNumber(rows)} rows\n\n${alignColumns([header, ...lines], 1)}`;
}

export async function evaluate(folder: string, paths: string[], flags: Flags): Promise<void> {
  const given = (await Promise.all(paths.map((path) => readExamples(path, flags)))).flat();
  const examples = splitForEvaluation(given);
  const classifier = await loadClassifier(folder, { ...flags, onProgress });
  announce(classifier.engine);
  if (examples.length < given.length)
    tell(`left out ${given.length - examples.length} rows that are for training or validation`);
  if (examples.some(({ split }) => split !== "test")) {
    tell(
      "warning: these rows are not marked test; if the model was trained or chosen on them, its scores are too high",
    );
  }
  const evaluation = await evaluateClassifier(classifier, examples);
  await print(flags.json ? jsonLines([{ ...evaluation, ...classifier.engine }]) : report(evaluation));
}

function passagesOf({ document, prose, fields }: FilingSource): Passage[] {
  const parts = fields.item === null ? pagesProse(document) : [{ page: null, prose }];
  return parts.map(({ page, prose: { text, spanOf } }) => ({
    fields: { ...fields, page, span: spanOf(0, text.length) },
    text,
  }));
}

function table(results: readonly (Passage & { prediction: Prediction })[]): string {
  const rows = results.map(({ fields: { id, page, item }, text, prediction }) => [
    id ?? (page ? `page ${page}` : `Item ${item}`),
    shorten(text),
    prediction.label,
    prediction.unfamiliar ? "unfamiliar" : "",
    share(prediction.confidence),
    share(prediction.novelty),
  ]);
  return `${printable(results[0]?.fields.file ?? "")}\n${alignColumns([["", "Text", "Label", "", "Confidence", "Novelty"], ...rows], 4)}\n`;
}

export async function predict(folder: string, paths: string[], flags: Flags): Promise<void> {
  const classifier = await loadClassifier(folder, { ...flags, onProgress });
  announce(classifier.engine, flags.asOf);
  for await (const source of sourcesIn(paths, flags)) {
    const passages: Passage[] = source.kind === "rows" ? source.rows : passagesOf(source);
    const predictions = await classifier.predict(passages.map(({ text }) => text));
    const results = passages.map((passage, index) => ({ ...passage, prediction: predictions[index] as Prediction }));
    const objects = results.map(({ fields, prediction }) => ({ ...fields, ...prediction, ...classifier.engine }));
    await print(flags.json ? jsonLines(objects) : table(results));
  }
}
