import { stated } from "../../collections.js";
import { marginOf, sampleDeviation } from "../../learn/statistics.js";
import { mean } from "../../learn/vectors.js";
import type { Model } from "../../models/model.js";
import { chosenModel } from "../../models/options.js";
import { lastTraining } from "../../models/provenance.js";
import type { Example } from "../inputs/sample.js";
import { arePages, checkExamples } from "../inputs/splits.js";
import { DETECTORS } from "../novelty/detectors.js";
import { checkNoveltyOptions } from "../novelty/judge.js";
import { DETECTOR_NAMES, type DetectorName } from "../novelty/names.js";
import { type Scores, separationOf } from "../novelty/separation.js";
import { baseOf } from "../novelty/viewer.js";
import { readSaved } from "../saved.js";
import { withDefaults } from "../training/options.js";
import { type Run, type RunOptions, runTrial } from "./runs.js";
import { type Design, type NamedTrial, trialsOf } from "./trials.js";

export interface StudyOptions extends Design, Partial<RunOptions> {
  /** A classifier that Tenkay trained. Its base and settings are used, and so is it, where it is the one wanted. */
  like?: string | Model;
  /** How many classifiers are trained for each unfamiliar set, with seeds that count up from `seed`. Default: 1. */
  seeds?: number;
  onRun?: (run: { heldOut: string | null; seed: number }) => void;
}

/** Over seeds. With one seed, `deviation` is null. */
export interface Spread {
  mean: number;
  deviation: number | null;
}

export interface DetectorResult {
  detector: DetectorName;
  auroc: Spread;
  fpr: Spread;
  /** For a masked detector: its AUROC less the unmasked one's, with half of the 95% interval over seeds. */
  gain?: { mean: number; margin: number | null };
  /** From the first seed. */
  scores: Scores;
}

/** One pair of columns of the paper's Table 1. */
export interface Finding {
  /** Null where the unfamiliar examples are the unseen ones. */
  heldOut: string | null;
  familiar: number;
  unfamiliar: number;
  seeds: number;
  accuracy: Spread;
  detectors: DetectorResult[];
}

const spreadOf = (values: number[]): Spread => ({
  mean: mean(values),
  deviation: values.length > 1 ? sampleDeviation(values) : null,
});

function findingOf(
  { heldOut, familiar, unfamiliar }: NamedTrial,
  runs: Run[],
  names: readonly DetectorName[],
): Finding {
  const measured = (name: DetectorName, measure: "auroc" | "fpr"): number[] =>
    runs.map(({ scores }) => separationOf(scores[name] as Scores)[measure]);
  const detectors = names.map((detector): DetectorResult => {
    const [aurocs, { unmasked }] = [measured(detector, "auroc"), DETECTORS[detector]];
    const without = unmasked && names.includes(unmasked) ? measured(unmasked, "auroc") : undefined;
    const gains = without?.map((auroc, run) => (aurocs[run] as number) - auroc);
    return {
      detector,
      auroc: spreadOf(aurocs),
      fpr: spreadOf(measured(detector, "fpr")),
      gain: gains && { mean: mean(gains), margin: gains.length > 1 ? marginOf(gains) : null },
      scores: runs[0]?.scores[detector] as Scores,
    };
  });
  const accuracy = spreadOf(runs.map((run) => run.accuracy));
  return { heldOut, familiar: familiar.length, unfamiliar: unfamiliar.length, seeds: runs.length, accuracy, detectors };
}

async function settingsOf(like: Model, options: StudyOptions): Promise<StudyOptions> {
  const model = await baseOf(like, options);
  const precision = (options.device ?? "cpu") === "cpu" ? readSaved(like.checkpoint.folder)?.precision : "fp32";
  return { ...lastTraining(like.checkpoint)?.settings, precision, ...stated(options), model };
}

/** The paper's Table 1: how well each detector tells unseen examples, or a class left out of training, from the rest. */
export async function compareDetectors(examples: readonly Example[], given: StudyOptions = {}): Promise<Finding[]> {
  checkExamples(examples);
  const like = given.like === undefined ? undefined : await chosenModel({ ...given, model: given.like }, "");
  const chosen = like ? await settingsOf(like, given) : given;
  const { seeds = 1, seed: firstSeed = 0, detectors = DETECTOR_NAMES } = chosen;
  for (const detector of detectors) checkNoveltyOptions({ detector });
  const options = withDefaults({ ...chosen, out: "" }, arePages(examples));
  const bySeed = Array.from({ length: seeds }, (_, offset) => trialsOf(examples, given, firstSeed + offset));
  const [trials = []] = bySeed;

  const findings: Finding[] = [];
  for (const [index, trial] of trials.entries()) {
    const runs: Run[] = [];
    for (const [offset, ofSeed] of bySeed.entries()) {
      const seed = firstSeed + offset;
      given.onRun?.({ heldOut: trial.heldOut, seed });
      runs.push(await runTrial(ofSeed[index] as NamedTrial, { ...options, seed, detectors }, like));
    }
    findings.push(findingOf(trial, runs, detectors));
  }
  return findings;
}

/** Each detector's mean AUROC and FPR over the findings. */
export function overall(findings: readonly Finding[]): { detector: DetectorName; auroc: number; fpr: number }[] {
  return (findings[0]?.detectors ?? []).map(({ detector }, index) => {
    const results = findings.map(({ detectors }) => detectors[index] as DetectorResult);
    return {
      detector,
      auroc: mean(results.map(({ auroc }) => auroc.mean)),
      fpr: mean(results.map(({ fpr }) => fpr.mean)),
    };
  });
}
