import { readExamples } from "../../src/classify/inputs/examples.js";
import type { Example } from "../../src/classify/inputs/sample.js";
import { learnable } from "../../src/classify/inputs/splits.js";
import { DETECTORS } from "../../src/classify/novelty/detectors.js";
import { DETECTOR_NAMES } from "../../src/classify/novelty/names.js";
import { type Scores, separationOf } from "../../src/classify/novelty/separation.js";
import { sectionsOf } from "../../src/classify/report/tables.js";
import { runTrial } from "../../src/classify/study/runs.js";
import { compareDetectors } from "../../src/classify/study/study.js";
import { type NamedTrial, trialsOf } from "../../src/classify/study/trials.js";
import { PAGE_ENCODER, withDefaults } from "../../src/classify/training/options.js";
import { alignColumns } from "../../src/cli/views/text.js";
import { groupBy } from "../../src/collections.js";
import { mean } from "../../src/learn/vectors.js";
import { dataset, inScratch, output, round, TENKAY } from "../processes.js";

export const FINANCE_PAGES: string = dataset("finance-pages/pages.jsonl.gz");
const TOBACCO = dataset("tobacco3482/ocr.jsonl.gz");
const ONE_PASS = DETECTOR_NAMES.filter((name) => !DETECTORS[name].needs);

function trainAndEvaluate(training: string[], evaluation: string[]): Promise<void> {
  return inScratch((model) => {
    output([...TENKAY, "classify", "train", FINANCE_PAGES, "--out", model, ...training]);
    console.log(output([...TENKAY, "classify", "evaluate", model, FINANCE_PAGES, ...evaluation]));
  });
}

export const pagesUnseen = (): Promise<void> => trainAndEvaluate([], ["--seeds", "2"]);
export const pagesFromScratch = (): Promise<void> => trainAndEvaluate(["--from-scratch", "--chunk-tokens", "128"], []);

/** One classifier for each class left out. It reads the validation pages, which choose the detector, and the test pages. */
export async function pagesHeldOut(): Promise<void> {
  const pages = await readExamples(FINANCE_PAGES);
  const trialsOn = (on: "validation" | "test"): NamedTrial[] =>
    trialsOf(pages, { holdOut: "each", on }, 0).filter(({ heldOut }) => heldOut !== null);
  const [choosing, testing] = [trialsOn("validation"), trialsOn("test")];
  const rows = [];
  for (const [index, { heldOut, learned, familiar, unfamiliar }] of choosing.entries()) {
    const test = testing[index] as NamedTrial;
    const both = {
      learned,
      familiar: [...familiar, ...test.familiar],
      unfamiliar: [...unfamiliar, ...test.unfamiliar],
    };
    const { scores } = await runTrial(both, { ...withDefaults({ out: "" }, true), detectors: ONE_PASS });
    for (const detector of ONE_PASS) {
      const { familiar: known, unfamiliar: strange } = scores[detector] as Scores;
      const tested = { familiar: known.splice(familiar.length), unfamiliar: strange.splice(unfamiliar.length) };
      const validation = separationOf({ familiar: known, unfamiliar: strange }).auroc;
      rows.push({ heldOut, detector, validation, ...separationOf(tested) });
    }
  }
  const means = [...groupBy(rows, ({ detector }) => detector)].map(([detector, own]) => ({
    detector,
    "validation AUROC": round(mean(own.map(({ validation }) => validation)), 4),
    "test AUROC": round(mean(own.map(({ auroc }) => auroc)), 4),
    "test FPR": round(mean(own.map(({ fpr }) => fpr)), 3),
    ...Object.fromEntries(own.map(({ heldOut, auroc }) => [heldOut, round(auroc, 3)])),
  }));
  console.table(means);
}

/** The other half of choosing the detector: validation pages against another set's validation rows. */
export async function pagesOtherSet(): Promise<void> {
  const [pages, other] = [await readExamples(FINANCE_PAGES), await readExamples(TOBACCO)];
  const validation = (rows: Example[]): Example[] => rows.filter(({ split }) => split === "validation");
  const trial = { learned: learnable(pages), familiar: validation(pages), unfamiliar: validation(other) };
  const { scores } = await runTrial(trial, { ...withDefaults({ out: "" }, true), detectors: ONE_PASS });
  console.table(ONE_PASS.map((detector) => ({ detector, ...separationOf(scores[detector] as Scores) })));
}

/** Its rows are text alone, so the settings for pages are named. */
export async function tobacco(): Promise<void> {
  const rows = await readExamples(TOBACCO);
  const settings = { ...PAGE_ENCODER, maxChunks: 1, chunkTokens: 256, precision: "int8", seeds: 2 } as const;
  const findings = await compareDetectors(rows, { ...settings, holdOut: ["Advertisement"] });
  for (const { title, table, notes } of sectionsOf(findings))
    console.log([title, alignColumns(table, 1), ...notes].join("\n"));
}
