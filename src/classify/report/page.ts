import { mean } from "../../learn/vectors.js";
import { chart, type Series } from "../../report/chart.js";
import { element, reportPage, tableOf } from "../../report/page.js";
import type { Classifier } from "../classifier.js";
import type { Evaluation } from "../evaluate.js";
import type { DetectorName } from "../novelty/names.js";
import type { Scores } from "../novelty/separation.js";
import type { Finding } from "../study/study.js";
import { confusionTable, sectionsOf, summaryOf } from "./tables.js";

const MOST_POINTS = 200;
const BARS = 24;
const GREY = 8;
/** One of each family, beside the classifier's own. */
const PLOTTED: DetectorName[] = ["max-softmax", "knn", "mahalanobis", "mahalanobis-ahm"];
const DIAGONAL: Series = {
  name: "",
  colour: GREY,
  style: "dashes",
  points: [
    [0, 0],
    [1, 1],
  ],
};

const acceptedAt = (threshold: number, scores: number[]): number =>
  mean(scores.map((score) => Number(score <= threshold)));

function rocPoints({ familiar, unfamiliar }: Scores): [number, number][] {
  const sorted = [...familiar, ...unfamiliar].sort((a, b) => a - b);
  const thresholds = sorted.filter((_, place) => place % Math.ceil(sorted.length / MOST_POINTS) === 0);
  return [-Infinity, ...thresholds, Infinity].map((at) => [acceptedAt(at, unfamiliar), acceptedAt(at, familiar)]);
}

function histograms(detector: DetectorName, scores: Scores): string {
  const sorted = [...scores.familiar, ...scores.unfamiliar].sort((a, b) => a - b);
  const lowest = sorted[0] as number;
  const step = ((sorted.at(-1) as number) - lowest) / (BARS - 1) || 1;
  const series = Object.entries(scores).map(
    ([name, values], colour): Series => ({
      name,
      colour,
      style: "curve",
      points: Array.from({ length: BARS }, (_, bar) => lowest + bar * step).flatMap((centre) => {
        const height = acceptedAt(centre + step / 2, values) - acceptedAt(centre - step / 2, values);
        return [[centre - step / 2, height] as const, [centre + step / 2, height] as const];
      }),
    }),
  );
  return chart(`Novelty by ${detector}, with the first seed`, ["Novelty", "Share of rows"], series);
}

function plotsOf({ detectors }: Finding, own: DetectorName): string[] {
  const chosen = detectors.find(({ detector }) => detector === own) ?? detectors[0];
  const shown = detectors.filter((result) => result === chosen || PLOTTED.includes(result.detector));
  const curves = shown.map(
    ({ detector, scores }, colour): Series => ({ name: detector, colour, style: "curve", points: rocPoints(scores) }),
  );
  return [
    chart(
      "ROC curves, with the first seed",
      ["Unfamiliar rows accepted", "Familiar rows accepted"],
      [DIAGONAL, ...curves],
    ),
    chosen ? histograms(chosen.detector, chosen.scores) : "",
  ];
}

/** One HTML page, which runs no script and loads nothing. */
export function classifierReport(
  { engine, detector }: Pick<Classifier, "engine" | "detector">,
  evaluation: Evaluation,
  findings: readonly Finding[] = [],
): string {
  const points = evaluation.reliability.map(({ confidence, accuracy }) => [confidence, accuracy] as const);
  const sections = sectionsOf(findings).flatMap(({ title, table, notes }, index) => [
    element("h2", title),
    tableOf(table),
    ...notes.map((note) => element("p", note)),
    ...(findings[index] ? plotsOf(findings[index], detector) : []),
  ]);
  return reportPage("Classifier report", [
    element("p", `${engine.model.name}, on ${engine.device} in ${engine.precision}.`),
    element("p", summaryOf(evaluation, detector).join(" "), "verdict"),
    tableOf(confusionTable(evaluation)),
    chart(
      "Accuracy against confidence",
      ["Confidence", "Accuracy"],
      [DIAGONAL, { name: "", colour: 0, style: "line", points }],
    ),
    ...sections,
  ]);
}
