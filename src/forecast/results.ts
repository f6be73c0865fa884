import { hindsightIn } from "../document/as-of.js";
import type { IsoDate } from "../document/types.js";
import type { Engine } from "../models/engine.js";
import type { Validation } from "../models/training/state.js";
import type { Dated } from "./clock.js";
import { type Comparison, compareMethods, type Scored, verdictOn } from "./comparison.js";
import type { FoldResult } from "./fold.js";
import type { Curve } from "./methods/fit.js";
import { choiceName } from "./methods/regressors.js";
import type { ByMethod, Method } from "./methods/table.js";
import type { LeftOut } from "./rows/types.js";

export interface Period {
  rows: number;
  from: IsoDate | null;
  to: IsoDate | null;
}

export interface TargetResult {
  target: string;
  /** The one that won on validation, which `predict` uses. */
  method: Method;
  /** On the test rows or, with none, on the validation rows. */
  verdict: string;
  comparisons: Comparison[];
  /** The share of the test rows that lie within their intervals. */
  coverage: number | null;
  /** Each row of the verdict's period, as `[actual, forecast]`. */
  points: [number, number][];
  leftOut: LeftOut;
}

export interface TrainedTarget extends TargetResult {
  periods: Record<"training" | "validation" | "known" | "test", Period>;
  /** What validation chose for each method. */
  choices: ByMethod<string>;
  curves: Curve[];
  /** Each year, and then their average. */
  walkForward: Comparison[];
}

/** From training or from evaluating. */
export type ReportedTarget = TargetResult & Partial<TrainedTarget>;

export interface ForecastResult<Target extends TargetResult = TargetResult> {
  engine: Engine;
  targets: Target[];
  warnings: string[];
}

export interface TrainedForecaster extends ForecastResult<TrainedTarget> {
  /** The encoder's losses, if it was trained. They are of targets scaled from 0 to 1. */
  tuning: Validation[];
}

export const periodOf = (rows: readonly Dated[]): Period => ({
  rows: rows.length,
  from: rows[0]?.date ?? null,
  to: rows.at(-1)?.date ?? null,
});

/** `periods` are in order. The verdict is on the last. */
export function judge(
  periods: Partial<Record<"validation" | "test", Scored[]>>,
  { method, textMethod, margins }: FoldResult["calibration"]["informed"],
): Omit<TargetResult, "target" | "leftOut"> {
  const filled = Object.entries(periods).filter(([, rows]) => rows.length > 0);
  const comparisons = filled.map(([period, rows]) => compareMethods(period, [rows]));
  const points = (filled.at(-1)?.[1] ?? []).map(({ actual, forecasts }): [number, number] => [
    actual,
    forecasts[method] as number,
  ]);
  const inside = points.filter(([actual, forecast]) => Math.abs(actual - forecast) <= (margins[method] as number));
  const isTested = Boolean(periods.test?.length);
  const caveat = isTested ? "" : " These are the rows on which settings were chosen, which flatters the text.";
  return {
    method,
    verdict: verdictOn(comparisons.at(-1) as Comparison, textMethod) + caveat,
    comparisons,
    coverage: isTested ? inside.length / points.length : null,
    points,
  };
}

export function describeChoices({ regressors, rate, epochs, isFocused }: FoldResult["choices"]): ByMethod<string> {
  const chosen = (["tf-idf", "log1p", "log1p-list"] as const).flatMap((method) => {
    const choice = regressors[method];
    return choice ? [[method, choiceName(choice)]] : [];
  });
  const last = regressors.fetilda ? choiceName(regressors.fetilda) : "its own output";
  return {
    ...Object.fromEntries(chosen),
    fetilda: `${last}; rate ${rate}, epoch ${epochs}${isFocused ? ", focused" : ""}`,
  };
}

/** An encoder that was trained later than a filing may have read what came of it. */
export function hindsightWarnings(
  { model: { trainedUntil } }: Engine,
  firstForecast: IsoDate | null | undefined,
): string[] {
  const end = firstForecast && hindsightIn(trainedUntil, firstForecast);
  return end ? [`the encoder's training data ${end}, so it may know what followed the rows from ${firstForecast}`] : [];
}
