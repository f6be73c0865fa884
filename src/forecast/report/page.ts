import type { Validation } from "../../models/training/state.js";
import { chart, type Series } from "../../report/chart.js";
import { element, reportPage, tableOf } from "../../report/page.js";
import { METHODS } from "../methods/table.js";
import type { ForecastResult, ReportedTarget } from "../results.js";
import { comparisonTable, differencesTable, errorsTable, notesOn } from "./tables.js";

const MOST_POINTS = 5000;

function learningCurves(title: string, runs: readonly [name: string, history: readonly Validation[]][]): string {
  const series = runs.flatMap(([name, history], colour): Series[] => [
    { name, colour, style: "line", points: history.map(({ loss }, epoch) => [epoch + 1, loss]) },
    {
      name: "",
      colour,
      style: "dashes",
      points: history.map(({ trainingLoss = 0 }, epoch) => [epoch + 1, trainingLoss]),
    },
  ]);
  return runs.length > 0
    ? chart(`${title}: validation, and training in dashes`, ["Epoch", "Mean squared error"], series)
    : "";
}

function scatter({ points, method, comparisons }: ReportedTarget): string {
  const shown = points.filter((_, row) => row % Math.ceil(points.length / MOST_POINTS) === 0);
  const ends = [Math.min, Math.max].map((pick) => pick(...shown.flat()));
  return chart(
    `Predicted against actual, on the ${comparisons.at(-1)?.period} rows`,
    ["Actual", "Predicted"],
    [
      { name: "", colour: 7, style: "dashes", points: ends.map((end) => [end, end]) },
      { name: METHODS[method].title, colour: 0, style: "dots", points: shown },
    ],
  );
}

function section(target: ReportedTarget): string {
  const { curves = [], walkForward = [] } = target;
  const [verdict = "", ...notes] = notesOn(target);
  const years = [
    element("h3", "Walking forward: mean squared error"),
    tableOf(errorsTable(walkForward)),
    element("h3", "Walking forward: difference from the best baseline [95%]"),
    tableOf(differencesTable(walkForward)),
  ];
  return [
    element("h2", target.target),
    element("p", verdict, "verdict"),
    tableOf(comparisonTable(target)),
    ...notes.map((note) => element("p", note)),
    scatter(target),
    learningCurves(
      "Learning curves",
      curves.map(({ rate, isFocused, history }) => [`rate ${rate}${isFocused ? ", focused" : ""}`, history]),
    ),
    ...(walkForward.length > 0 ? years : []),
  ].join("\n");
}

/** One HTML page, which runs no script and loads nothing. */
export function reportOf({
  engine,
  targets,
  warnings,
  tuning = [],
}: ForecastResult<ReportedTarget> & { tuning?: Validation[] }): string {
  const { model, device, precision } = engine;
  const body = [
    element(
      "p",
      `Encoder: ${model.name}, on ${device} in ${precision}. The intervals of differences come from resampling companies (or rows, if there are fewer than ten), so they leave out shocks to the whole market.`,
    ),
    ...warnings.map((warning) => element("p", `Warning: ${warning}.`, "warning")),
    ...targets.map(section),
    learningCurves("The encoder's training", tuning.length > 0 ? [["scaled targets", tuning]] : []),
  ];
  return reportPage("Forecast report", body);
}
