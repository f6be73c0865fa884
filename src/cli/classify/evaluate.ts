import { type ClassifierOptions, loadClassifier } from "../../classify/classifier.js";
import { evaluateClassifier } from "../../classify/evaluate.js";
import { readExamples, readUnseen } from "../../classify/inputs/examples.js";
import type { ExampleOptions } from "../../classify/inputs/rows.js";
import type { Example } from "../../classify/inputs/sample.js";
import { learnable, splitForEvaluation } from "../../classify/inputs/splits.js";
import { classifierReport } from "../../classify/report/page.js";
import { confusionTable, sectionsOf, summaryOf } from "../../classify/report/tables.js";
import { compareDetectors, type Finding, type StudyOptions } from "../../classify/study/study.js";
import { type Design, trialsOf } from "../../classify/study/trials.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { announce } from "../models/announce.js";
import { note, onProgress } from "../progress.js";
import { checkReportPath, type ReportFlags } from "../report-file.js";
import { print } from "../streams.js";
import { alignColumns, printable } from "../views/text.js";

interface Flags
  extends ClassifierOptions,
    ExampleOptions,
    ReportFlags,
    Pick<StudyOptions, "seeds" | "detectors" | "on"> {
  unfamiliar?: string[];
  holdOut?: string[];
  json?: boolean;
}

/** Null where detectors are not to be compared. Unasked, they are if the rows allow it. */
function designOf(examples: Example[], flags: Flags): Design | null {
  const has = (split: Example["split"]): boolean => examples.some((example) => example.split === split);
  const isAsked = Boolean(flags.holdOut ?? flags.seeds ?? flags.detectors ?? flags.on);
  if (!isAsked && !(has("unseen") && has("train") && has("test"))) {
    if (has("unseen")) note("to compare all detectors, give the rows that are marked train and test together");
    return null;
  }
  const design = { on: flags.on, holdOut: flags.holdOut?.includes("each") ? ("each" as const) : flags.holdOut };
  // A design that cannot be run is refused before any of the work.
  trialsOf(examples, design, 0);
  return design;
}

/** Ctrl-C lets the trial under way remove its files. */
function compare(folder: string, examples: Example[], options: StudyOptions): Promise<Finding[]> {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => controller.abort(new Error("stopped")));
  return compareDetectors(examples, {
    ...options,
    like: folder,
    signal: controller.signal,
    onProgress,
    onRun: ({ heldOut, seed }) =>
      note(`comparing detectors with seed ${seed}${heldOut ? ` and ${heldOut} held out` : ""}`),
  });
}

export async function evaluate(folder: string, paths: string[], flags: Flags): Promise<void> {
  checkReportPath(flags);
  const classifier = await loadClassifier(folder, { ...flags, onProgress });
  announce(classifier.engine);
  const reading = { ...flags, images: classifier.reads === "image", onProgress };
  const given = [...(await readExamples(paths, reading)), ...(await readUnseen(flags.unfamiliar ?? [], reading))];
  const design = designOf(given, flags);
  const examples = splitForEvaluation(flags.on === "validation" ? learnable(given) : given);
  if (examples.length < given.length)
    note(
      `accuracy is measured on ${examples.filter(({ split }) => split !== "unseen").length} of ${given.length} rows, by their split`,
    );
  if (examples.some(({ split }) => split !== "test" && split !== "unseen"))
    note(
      "warning: these rows are not marked test; if the model was trained or chosen on them, its scores are too high",
    );

  const { engine, detector, threshold } = classifier;
  const evaluation = await evaluateClassifier(classifier, examples);
  await classifier.release();
  const summary = summaryOf(evaluation, detector).join("\n");
  if (!flags.json) await print(`${summary}\n\n${alignColumns(confusionTable(evaluation), 1)}`);
  const findings = design ? await compare(folder, given, { ...flags, ...design }) : [];
  const sections = sectionsOf(findings).map(
    ({ title, table, notes }) =>
      `\n${printable(title)}\n${alignColumns(table, 1)}${notes.map((line) => `${line}\n`).join("")}`,
  );
  await print(
    flags.json ? jsonLines([{ ...evaluation, detector, threshold, findings, ...engine }]) : sections.join(""),
  );
  if (flags.report !== undefined)
    await writeAtomically(flags.report, classifierReport(classifier, evaluation, findings));
}
