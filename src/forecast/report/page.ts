import { escapeUTF8 as escaped } from "entities";
import type { Validation } from "../../models/training/state.js";
import { METHODS } from "../methods/table.js";
import type { ForecastResult, TargetResult, TrainedTarget } from "../results.js";
import { chart, type Series } from "./chart.js";
import { comparisonTable, differencesTable, errorsTable, notesOn, type Table } from "./tables.js";

type Target = TargetResult & Partial<TrainedTarget>;

const MOST_POINTS = 5000;
const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
table { display: block; overflow-x: auto; font-size: 14px; white-space: nowrap; border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.7rem; text-align: right; border-bottom: 1px solid #8884 }
tr > :first-child { text-align: left }
.verdict, .warning { padding: 0.6rem 1rem; border-left: 4px solid #4269d0; background: #8881 }
.warning { border-color: #e08a00 }
figure { display: inline-block; width: 33rem; margin: 1rem 1rem 0 0; vertical-align: top }
figcaption { font-weight: 600 }
svg text { font-size: 11px; fill: currentColor }
polyline { fill: none; stroke-width: 1.5 }
.dashes { stroke-dasharray: 4 3 }
.rule { stroke: #8883 }
.legend { font-size: 13px; margin: 0 }
.legend span { white-space: nowrap; margin-right: 0.6rem }`;

const element = (tag: string, text: string, kind?: string): string =>
  `<${tag}${kind ? ` class="${kind}"` : ""}>${escaped(text)}</${tag}>`;

function tableOf(rows: Table): string {
  const cells = rows.map((row, index) => row.map((cell) => element(index === 0 ? "th" : "td", cell)).join(""));
  return `<table>${cells.map((row) => `<tr>${row}</tr>`).join("\n")}</table>`;
}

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

function scatter({ points, method, comparisons }: Target): string {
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

function section(target: Target): string {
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
}: ForecastResult<Target> & { tuning?: Validation[] }): string {
  const { model, device, precision } = engine;
  const body = [
    element("h1", "Forecast report"),
    element(
      "p",
      `Encoder: ${model.name}, on ${device} in ${precision}. The intervals of differences come from resampling companies (or rows, if there are fewer than ten), so they leave out shocks to the whole market.`,
    ),
    ...warnings.map((warning) => element("p", `Warning: ${warning}.`, "warning")),
    ...targets.map(section),
    learningCurves("The encoder's training", tuning.length > 0 ? [["scaled targets", tuning]] : []),
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Forecast report</title>
<style>${STYLE}</style>
${body.join("\n")}
</html>
`;
}
