import { meanSquaredError } from "../learn/metrics.js";
import type { LoopOptions } from "../models/training/loop.js";
import { Random } from "../tensor/random.js";
import type { Split } from "./clock.js";
import type { Scored } from "./comparison.js";
import type { Entry } from "./corpus/corpus.js";
import type { Encodings } from "./corpus/encoded.js";
import { Head, type HeadOptions } from "./head/head.js";
import type { HeadShape } from "./head/network.js";
import { blinded, type Case, type History, numbersIn } from "./methods/cases.js";
import { type Choices, type Curve, type FitSettings, Fitter, type Labelled } from "./methods/fit.js";
import { type Fitted, methodsOf, predictWith } from "./methods/predict.js";
import { type ByMethod, METHODS, type Method, methodsIn } from "./methods/table.js";
import { whyUnusable } from "./rows/types.js";

/** One thing to forecast, and the numbers that it is forecast from. */
export interface Subject {
  target: string;
  features: readonly string[];
  history: History;
}

/** How the methods did on validation rows. */
export interface Calibration {
  /** The one with the least error. */
  method: Method;
  /** The same, among those that read the text. */
  textMethod: Method;
  /** How far each one's interval reaches on either side. */
  margins: ByMethod<number>;
  /** The share of outcomes that such an interval holds. With few validation rows, it is less than was asked. */
  coverage: number;
}

export interface FoldResult {
  fitted: Fitted;
  choices: Choices;
  curves: Curve[];
  /** With the row's numbers, and with the text alone. */
  calibration: Record<"informed" | "blind", Calibration>;
  validation: Scored[];
  test: Scored[];
}

export interface FoldSettings extends FitSettings, HeadShape {
  /** The share of outcomes that an interval is to hold. */
  coverage: number;
}

export function splitFor({ target, features }: Subject, split: Split<Entry>): Split<Entry> {
  const usable = (entries: Entry[]): Entry[] => entries.filter((entry) => !whyUnusable(entry, target, features));
  return {
    training: usable(split.training),
    validation: usable(split.validation),
    known: usable(split.known),
    test: usable(split.test),
  };
}

export function labelled(subject: Subject, entries: readonly Entry[], encodings: Encodings): Labelled {
  return {
    cases: entries.map((entry) => ({ ...numbersIn(entry, subject), ...encodings.of(entry), terms: entry.terms })),
    targets: entries.map(({ targets }) => targets[subject.target] as number),
  };
}

/** Split conformal intervals (Lei et al., 2018), from the validation errors. */
function calibrate(forecasts: ByMethod<number[]>, actual: readonly number[], coverage: number): Calibration {
  const errorOf = (method: Method): number => meanSquaredError(forecasts[method] ?? [], actual);
  const ranked = methodsIn(forecasts).sort((a, b) => errorOf(a) - errorOf(b));
  const place = Math.min(actual.length, Math.ceil((actual.length + 1) * coverage)) - 1;
  const marginOf = (values: readonly number[]): number =>
    values.map((value, row) => Math.abs(value - (actual[row] as number))).sort((a, b) => a - b)[place] as number;
  return {
    method: ranked[0] as Method,
    textMethod: ranked.find((method) => METHODS[method].readsText) as Method,
    coverage: Math.min(coverage, actual.length / (actual.length + 1)),
    margins: Object.fromEntries(Object.entries(forecasts).map(([method, values]) => [method, marginOf(values)])),
  };
}

/** Forecasts rows by every method. `head` must hold the fitted weights. `made` has the forecasts, if they are known. */
export async function scoreRows(
  fitted: Fitted,
  head: Head,
  entries: readonly Entry[],
  { cases, targets }: Labelled,
  textMethod: Method,
  made?: ByMethod<number[]>,
): Promise<Scored[]> {
  const forecasts = made ?? (await predictWith(fitted, head, cases, methodsOf(fitted)));
  const others = new Random("other texts").shuffled(cases);
  const swapped = cases.map(({ given, companyMean }, row) => ({ ...(others[row] as Case), given, companyMean }));
  const control = await predictWith(fitted, head, swapped, [textMethod]);
  return entries.map(({ company = null }, row) => ({
    company,
    actual: targets[row] as number,
    forecasts: Object.fromEntries(methodsIn(forecasts).map((method) => [method, forecasts[method]?.[row]])),
    withText: forecasts[textMethod]?.[row] as number,
    withOtherText: control[textMethod]?.[row] as number,
  }));
}

/** For one target and one split: chooses on validation, fits again on all that is known, and forecasts the test. */
export async function runFold(
  subject: Subject,
  whole: Split<Entry>,
  encodings: Encodings,
  settings: FoldSettings,
  options: LoopOptions & HeadOptions,
): Promise<FoldResult> {
  const split = splitFor(subject, whole);
  const [training, validation, known, test] = [split.training, split.validation, split.known, split.test].map(
    (entries) => labelled(subject, entries, encodings),
  ) as [Labelled, Labelled, Labelled, Labelled];
  const head = new Head(settings, { ...options, seed: settings.seed });
  const fresh = head.weights;
  const forecast = (fitted: Fitted, cases: Case[]): Promise<ByMethod<number[]>> =>
    predictWith(fitted, head, cases, methodsOf(fitted));
  try {
    const {
      fitted: trial,
      choices,
      curves,
    } = await new Fitter(head, fresh, training, settings, options).choose(validation);
    const forecasts = await forecast(trial, validation.cases);
    const informed = calibrate(forecasts, validation.targets, settings.coverage);
    const { copy: _, ...fromText } = await forecast(trial, validation.cases.map(blinded));
    const blind = calibrate(fromText, validation.targets, settings.coverage);
    const validated = await scoreRows(trial, head, split.validation, validation, informed.textMethod, forecasts);
    const fitted = await new Fitter(head, fresh, known, settings, options).refit(choices);
    return {
      fitted,
      choices,
      curves,
      calibration: { informed, blind },
      validation: validated,
      test: await scoreRows(fitted, head, split.test, test, informed.textMethod),
    };
  } finally {
    await head.release();
  }
}
