import type { Table } from "../../report/page.js";
import type { Evaluation } from "../evaluate.js";
import { DETECTORS } from "../novelty/detectors.js";
import type { DetectorName } from "../novelty/names.js";
import { type Finding, overall, type Spread } from "../study/study.js";

export const share = (value: number | null): string => value?.toFixed(3) ?? "";
const spread = ({ mean, deviation }: Spread): string =>
  share(mean) + (deviation === null ? "" : ` ± ${share(deviation)}`);
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

export const titleOf = ({ heldOut }: Finding): string => (heldOut === null ? "Unseen rows" : `${heldOut} held out`);

export function confusionTable({ labels }: Evaluation): Table {
  return [
    ["Label", "Rows", "Precision", "Recall", "F1", ...labels.map(({ label }) => `as ${label}`)],
    ...labels.map(({ label, rows, precision, recall, f1, predicted }) => [
      label,
      String(rows),
      ...[precision, recall, f1].map(share),
      ...predicted.map(String),
    ]),
  ];
}

export function summaryOf(evaluation: Evaluation, detector: DetectorName): string[] {
  const { accuracy, macroF1, rows, calibrationError, flagged, unseen } = evaluation;
  const ofUnseen = unseen
    ? ` and ${percent(unseen.flagged)} of ${unseen.rows} unseen ones: AUROC ${share(unseen.auroc)}, FPR ${share(unseen.fpr)}`
    : "";
  return [
    `Accuracy ${share(accuracy)} and macro F1 ${share(macroF1)} on ${rows} rows. Calibration error ${share(calibrationError)}.`,
    `The detector ${detector} flags ${percent(flagged)} of these rows${ofUnseen}.`,
  ];
}

/** Whether each masked detector did better than its plain twin, as far as the seeds can tell. */
function maskingNotes({ detectors }: Finding): string[] {
  return detectors.flatMap(({ detector, gain }) => {
    if (!gain) return [];
    const { mean, margin } = gain;
    const change = `${mean < 0 ? "" : "+"}${mean.toFixed(4)}${margin === null ? "" : ` ± ${margin.toFixed(4)}`}`;
    const sure = mean > 0 ? "it helped" : "it hurt";
    const verdict =
      margin === null
        ? "one seed cannot tell that from chance"
        : Math.abs(mean) > margin
          ? sure
          : "that is within chance";
    return `Masking moved the AUROC of ${DETECTORS[detector].unmasked} by ${change}: ${verdict}.`;
  });
}

export interface Section {
  title: string;
  table: Table;
  notes: string[];
}

/** The paper's Table 1, a pair of its columns at a time, and then the mean over the classes that were held out. */
export function sectionsOf(findings: readonly Finding[]): Section[] {
  const header = ["Detector", "AUROC", "FPR at 95% TPR"];
  const sections = findings.map((finding): Section => {
    const { familiar, unfamiliar, seeds, accuracy, detectors } = finding;
    const sizes = `${familiar} familiar and ${unfamiliar} unfamiliar rows, ${seeds} seed${seeds > 1 ? "s" : ""}`;
    return {
      title: `${titleOf(finding)}: ${sizes}, accuracy ${spread(accuracy)}`,
      table: [header, ...detectors.map(({ detector, auroc, fpr }) => [detector, spread(auroc), spread(fpr)])],
      notes: maskingNotes(finding),
    };
  });
  const held = findings.filter(({ heldOut }) => heldOut !== null);
  const means = overall(held).map(({ detector, auroc, fpr }) => [detector, share(auroc), share(fpr)]);
  const ofAll = { title: `Mean over the ${held.length} classes held out`, table: [header, ...means], notes: [] };
  return held.length > 1 ? [...sections, ofAll] : sections;
}
