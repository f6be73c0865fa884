import type { Table } from "../../report/page.js";
import type { Comparison, Difference } from "../comparison.js";
import { METHODS } from "../methods/table.js";
import type { ReportedTarget } from "../results.js";

export const figure = (value: number): string => (value === 0 ? "0" : value.toPrecision(3));
const signed = (value: number): string => `${value > 0 ? "+" : ""}${figure(value)}`;
const titled = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function differenceText({ value, interval: [low, high] }: Difference): string {
  return `${signed(value)} [${signed(low)}, ${signed(high)}]`;
}

/** Methods down and periods across, as the paper's Table 5. `cell` gives what stands for a score. */
function grid(
  comparisons: readonly Comparison[],
  cell: (score: Comparison["scores"][number], period: Comparison) => string,
): Table {
  const rows = (comparisons[0]?.scores ?? []).map(({ method }, row) => [
    METHODS[method].title,
    ...comparisons.map((period) => cell(period.scores[row] as Comparison["scores"][number], period)),
  ]);
  return [["Method", ...comparisons.map(({ period }) => titled(period))], ...rows];
}

export const errorsTable = (comparisons: readonly Comparison[]): Table => grid(comparisons, ({ mse }) => figure(mse));

export const differencesTable = (comparisons: readonly Comparison[]): Table =>
  grid(comparisons, ({ method, difference }, { bestBaseline }) =>
    method === bestBaseline ? "best baseline" : differenceText(difference),
  );

/** The errors, then the last period's differences. The saved method is starred. */
export function comparisonTable({ comparisons, method: saved, choices }: ReportedTarget): Table {
  const [differences, methods] = [differencesTable(comparisons.slice(-1)), comparisons[0]?.scores ?? []];
  return errorsTable(comparisons).map(([title = "", ...errors], row) => {
    const method = methods[row - 1]?.method;
    if (!method)
      return [
        title,
        ...(choices ? ["Chosen"] : []),
        ...errors.map((period) => `${period} MSE`),
        "From the best baseline [95%]",
      ];
    return [
      method === saved ? `${title} *` : title,
      ...(choices ? [choices[method] ?? ""] : []),
      ...errors,
      differences[row]?.[1] ?? "",
    ];
  });
}

/** What stands under a target's table. */
export function notesOn(result: ReportedTarget): string[] {
  const { periods, leftOut, coverage, verdict } = result;
  const uses = { training: "trained on", validation: "chosen on", known: "fitted again on", test: "tested on" };
  const spans = Object.entries(periods ?? {})
    .filter(([, { rows }]) => rows > 0)
    .map(([use, { rows, from, to }]) => `${uses[use as keyof typeof uses]} ${rows} rows (${from} to ${to})`);
  const reasons = Object.entries(leftOut).map(([reason, count]) => `${count} (${reason})`);
  return [
    verdict,
    `* won on validation, and is the default.${coverage === null ? "" : ` Its intervals hold ${(100 * coverage).toFixed(0)}% of the test outcomes.`}`,
    ...(spans.length > 0 ? [`${titled(spans.join(", "))}.`] : []),
    ...(reasons.length > 0 ? [`Rows left out: ${reasons.join(", ")}.`] : []),
  ];
}
