import type { IsoDate, Span } from "../document/types.js";
import type { Interval } from "../learn/statistics.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { attribute } from "./attribute.js";
import { evaluate } from "./evaluate.js";
import { blinded } from "./methods/cases.js";
import { METHODS, type Method } from "./methods/table.js";
import { caseOf, type LoadOptions, type Passage, Predictor, type TargetPredictor } from "./predictor.js";
import type { ForecastResult } from "./results.js";
import { checkRow, companyKey, type ForecastInput, type ForecastRows } from "./rows/types.js";
import type { Saved } from "./saved.js";

export interface PredictOptions {
  /** Default: the first. */
  target?: string;
  /** Default: the one that won on validation. */
  method?: Method;
  /** False leaves the chunks' Shapley values out, which take about as long as the encoding. */
  shapley?: boolean;
  budget?: number;
  seed?: number;
}

export interface Forecast {
  target: string;
  method: Method;
  prediction: number;
  interval: Interval;
  /** The share of validation outcomes that lay within such an interval. */
  coverage: number;
  /** The forecast with no text. The chunks' values sum to the difference. */
  baseline: number | null;
  /** `weight` is FETILDA's attention, and `value` the Shapley value for this forecast. */
  chunks: { span: Span; opening: string; weight: number; value: number | null }[];
  warnings: string[];
}

export interface Forecaster {
  engine: Engine;
  /** Its `targets` and `features`, and how to read rows like those that it was trained on. */
  layout: Saved["layout"];
  /** The last day on which a training row's target became known. */
  knownUntil: IsoDate;
  /** Whether the training rows had a company of this name. */
  knows(company: string): boolean;
  predict(input: ForecastInput, options?: PredictOptions): Promise<Forecast>;
  /** Reads a text once, to forecast from it for several targets or by several methods. */
  read(input: ForecastInput): Promise<{
    /** Those that can forecast from this input. Default: for the first target. */
    methods(target?: string): Method[];
    predict(options?: PredictOptions): Promise<Forecast>;
  }>;
  evaluate(rows: ForecastRows): Promise<ForecastResult>;
  release(): Promise<void>;
}

/** From the text alone, there is no previous value to copy. */
function methodsFor(target: TargetPredictor, input: ForecastInput): Method[] {
  const isInformed = target.numbersOf(input).given.every(Number.isFinite);
  return target.methods.filter((method) => isInformed || method !== "copy");
}

async function predict(
  predictor: Predictor,
  input: ForecastInput,
  passages: readonly Passage[],
  options: PredictOptions,
): Promise<Forecast> {
  const { layout, knownUntil } = predictor.saved;
  const target = predictor.target(options.target);
  const given = target.numbersOf(input);
  const unknown = ["previous value", ...layout.features].filter((_, at) => !Number.isFinite(given.given[at]));
  const numbers = unknown.length > 0 ? blinded(given) : given;
  const { method: usual, margins, coverage } = target.saved.calibration[unknown.length > 0 ? "blind" : "informed"];
  const { method = usual } = options;
  const usable = methodsFor(target, input);
  if (!usable.includes(method))
    throw new ModelError("input", `it has no method ${method} for this input; choose from ${usable.join(", ")}`);

  const whole = caseOf(passages, numbers);
  const prediction = (await target.forecast([whole], method))[0] as number;
  const [margin, attention] = [margins[method] as number, await target.attentionTo(whole)];
  const shares = options.shapley === false ? null : await attribute(target, method, passages, numbers, options);
  const warnings = [
    unknown.length > 0 && `no ${unknown.join(" or ")} is given, so this forecast is from the text alone`,
    method === "company-mean" &&
      !target.history.has(companyKey(input.company)) &&
      "the training rows had no company of this name, so its mean is its last value",
    !METHODS[method].readsText && `the method ${method} does not read the text, so no passage moves this forecast`,
    input.date &&
      input.date < knownUntil &&
      `it was trained on targets that became known up to ${knownUntil}, after this text's date`,
  ];
  return {
    target: target.saved.name,
    method,
    prediction,
    interval: [prediction - margin, prediction + margin],
    coverage,
    baseline: shares?.baseline ?? null,
    chunks: passages.map(({ span, opening }, at) => ({
      span,
      opening,
      weight: attention[at] as number,
      value: shares?.values[at] ?? null,
    })),
    warnings: warnings.filter((warning) => typeof warning === "string" && warning !== "") as string[],
  };
}

/** Opens a folder that `trainForecaster` wrote. It needs no other file, and no network. */
export async function loadForecaster(folder: string, options: LoadOptions = {}): Promise<Forecaster> {
  const predictor = await Predictor.open(folder, options);
  const { layout, knownUntil } = predictor.saved;
  const read: Forecaster["read"] = async (input) => {
    checkRow(input);
    const passages = (await predictor.read([input.text])).flat();
    if (passages.length === 0) throw new ModelError("input", "there is no text to forecast from");
    return {
      methods: (target) => methodsFor(predictor.target(target), input),
      predict: (how = {}) => predict(predictor, input, passages, how),
    };
  };
  return {
    engine: predictor.engine,
    layout,
    knownUntil,
    knows: (company) => predictor.targets.some(({ history }) => history.has(companyKey(company))),
    predict: async (input, how) => (await read(input)).predict(how),
    read,
    evaluate: (rows) => evaluate(predictor, rows, options),
    release: () => predictor.release(),
  };
}
