import { KernelFitter, type KernelModel, kernelPredictor } from "../../learn/regression/kernel.js";
import { fitLinear, type LinearModel, predictLinear } from "../../learn/regression/linear.js";
import type { Rows } from "../../learn/regression/sparse.js";
import { ROWS_IN_MEMORY } from "./views.js";

export type RegressorChoice =
  { kind: "linear"; penalty: number } | { kind: "support vectors" } | { kind: "kernel ridge" };
export type Regressor = LinearModel | KernelModel;

/** The paper's three (§4.4). Its linear regression has no penalty, which cannot work with more features than rows. */
const regressorsWith = (penalties: readonly number[]): RegressorChoice[] => [
  ...penalties.map((penalty) => ({ kind: "linear" as const, penalty })),
  { kind: "support vectors" },
  { kind: "kernel ridge" },
];
/** A stronger penalty wins a validation year with a crash in it, and then does badly in every other. */
export const WORD_REGRESSORS: RegressorChoice[] = regressorsWith([0.3, 1.5]);
/** The head's features have been fitted to the same targets already. */
export const HEAD_REGRESSORS: RegressorChoice[] = regressorsWith([1.5, 15]);

const [COST, EPSILON, ALPHA, GAMMA] = [0.1, 1e-4, 0.1, 0.1];

export const choiceName = (choice: RegressorChoice): string =>
  choice.kind === "linear" && choice.penalty > 0 ? `linear, penalty ${choice.penalty}` : choice.kind;

/** The first `numbers` columns are standardised, and are not penalised. The rows are in order of date. */
export function regressorFitter(
  rows: Rows,
  targets: readonly number[],
  numbers: number,
): (choice: RegressorChoice) => Regressor {
  // A kernel's memory grows with the square of its rows, so it takes the latest.
  const first = Math.max(0, rows.count - ROWS_IN_MEMORY);
  const latest = targets.slice(first);
  // As scikit-learn's default does, the support vectors' kernel spans the rows' total variance.
  const variance = numbers + Number(rows.width > numbers);
  let kernels: KernelFitter | undefined;
  return (choice) => {
    if (choice.kind === "linear") return fitLinear(rows, targets, choice.penalty, numbers);
    kernels ??= new KernelFitter(
      latest.map((_, row) => rows.at(first + row)),
      rows.width,
      latest,
    );
    return choice.kind === "kernel ridge"
      ? kernels.ridge(ALPHA, GAMMA)
      : kernels.supportVectors(COST, EPSILON, 1 / variance);
  };
}

export function regress(regressor: Regressor, rows: Rows): number[] {
  const kernel = "support" in regressor ? kernelPredictor(regressor, rows.width) : null;
  return Array.from({ length: rows.count }, (_, row) =>
    kernel ? kernel(rows.at(row)) : predictLinear(regressor as LinearModel, rows.at(row)),
  );
}
