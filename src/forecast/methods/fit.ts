import { meanSquaredError } from "../../learn/metrics.js";
import type { Rows } from "../../learn/regression/sparse.js";
import type { LoopOptions } from "../../models/training/loop.js";
import type { Validation } from "../../models/training/state.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import { findFocus } from "../head/focus.js";
import type { Head, HeadWeights } from "../head/head.js";
import { type Example, type HeadRecipe, startingWeights, trainHead } from "../head/train.js";
import { type Case, type Scaling, scaled, scalingFor } from "./cases.js";
import { type Fitted, type FittedMethod, headInput, rowsFor, type View, wordRows } from "./predict.js";
import {
  HEAD_REGRESSORS,
  type Regressor,
  type RegressorChoice,
  regress,
  regressorFitter,
  WORD_REGRESSORS,
} from "./regressors.js";
import type { ByMethod, Method } from "./table.js";
import { denseRows, fitWordView, unitFactor, type WordView } from "./views.js";

export interface Labelled {
  cases: Case[];
  targets: number[];
}

export interface FitSettings extends Omit<HeadRecipe, "learningRate"> {
  rates: readonly number[];
  focus: boolean;
  vocabularySize: number;
  /** The ids of the user's words. */
  listed?: ReadonlySet<number>;
}

/** What validation chose. */
export interface Choices {
  /** FETILDA has none where its own output layer won. */
  regressors: ByMethod<RegressorChoice>;
  rate: number;
  epochs: number;
  isFocused: boolean;
}

export interface Curve {
  rate: number;
  isFocused: boolean;
  /** After each epoch, in the target's own units. */
  history: Validation[];
}

const PLAIN: RegressorChoice[] = [{ kind: "linear", penalty: 0 }];

export function examplesOf(scaling: Scaling, { cases, targets }: Labelled): Example[] {
  return cases.map((row, index) => ({
    ...headInput(scaling, row),
    target: scaled(scaling, targets[index] as number),
  }));
}

interface Candidate {
  fitted: FittedMethod;
  choice?: RegressorChoice;
  loss: number;
}

interface Trial extends Candidate {
  weights: HeadWeights;
  epochs: number;
  curve: Curve;
}

/** Fits every method for one target: first with each setting, to choose on validation, and then with those chosen. */
export class Fitter {
  private readonly scaling: Scaling;
  private readonly initial: HeadWeights;

  /** `fresh` is the head's weights before any training. */
  constructor(
    private readonly head: Head,
    fresh: HeadWeights,
    private readonly training: Labelled,
    private readonly settings: FitSettings,
    private readonly options: LoopOptions & RuntimeOptions,
  ) {
    this.scaling = scalingFor(training.cases, training.targets);
    this.initial = { ...fresh, ...startingWeights(head, examplesOf(this.scaling, training)) };
  }

  async choose(validation: Labelled): Promise<{ fitted: Fitted; choices: Choices; curves: Curve[] }> {
    const { head, scaling, settings, options } = this;
    const winners: ByMethod<Candidate> = {};
    for (const [method, view, choices] of this.baselines()) winners[method] = this.bestOf(view, choices, validation);

    const examples = { training: examplesOf(scaling, this.training), validation: examplesOf(scaling, validation) };
    const curves: Curve[] = [];
    let chosen: Trial | undefined;
    const keep = (trial: Trial): Trial => {
      curves.push(trial.curve);
      options.onProgress?.({ activity: "sweeping", done: curves.length, total: settings.rates.length });
      return chosen && chosen.loss <= trial.loss ? chosen : trial;
    };
    for (const rate of settings.rates) chosen = keep(await this.tryHead(examples, validation, rate));
    const found = settings.focus
      ? await findFocus(examples.training, this.initial, { ...options, seed: settings.seed })
      : null;
    if (chosen && found?.isClear)
      chosen = keep(await this.tryHead(examples, validation, chosen.curve.rate, found.focus));

    const { weights, epochs, curve } = chosen as Trial;
    head.weights = weights;
    const part = <Key extends keyof Candidate>(key: Key): ByMethod<Candidate[Key]> =>
      Object.fromEntries(
        Object.entries({ ...winners, fetilda: chosen as Trial }).map(([method, winner]) => [method, winner[key]]),
      );
    return {
      fitted: { scaling, head: weights, methods: part("fitted") },
      choices: { regressors: part("choice"), rate: curve.rate, epochs, isFocused: curve.isFocused },
      curves,
    };
  }

  async refit({ regressors, rate, epochs, isFocused }: Choices): Promise<Fitted> {
    const { head, scaling, settings } = this;
    const methods: ByMethod<FittedMethod> = {};
    for (const [method, view] of this.baselines())
      methods[method] = this.fitterFor(view)(regressors[method] as RegressorChoice);

    const training = examplesOf(scaling, this.training);
    const found = isFocused && (await findFocus(training, this.initial, { ...this.options, seed: settings.seed }));
    head.weights = { ...this.initial, ...(found && { focus: found.focus }) };
    await trainHead(head, { training }, { ...settings, learningRate: rate, epochs }, this.options);
    const seen = regressors.fetilda && (await this.featuresOf(training));
    methods.fetilda =
      seen && regressors.fetilda
        ? this.fitterFor({ factor: unitFactor(seen) }, seen)(regressors.fetilda)
        : { regressor: null };
    return { scaling, head: head.weights, methods };
  }

  /** One run of the head, with its best epoch and its best final regressor. */
  private async tryHead(
    examples: Record<"training" | "validation", Example[]>,
    validation: Labelled,
    rate: number,
    focus?: Float32Array,
  ): Promise<Trial> {
    const { head, scaling } = this;
    head.weights = { ...this.initial, ...(focus && { focus }) };
    const { history, best } = await trainHead(head, examples, { ...this.settings, learningRate: rate }, this.options);
    const [seen, held] = [await this.featuresOf(examples.training), await this.featuresOf(examples.validation)];
    const regressed = this.bestOf({ factor: unitFactor(seen) }, HEAD_REGRESSORS, validation, [seen, held]);
    const inUnits = ({ step, loss, trainingLoss = 0 }: Validation): Validation => ({
      step,
      loss: loss * scaling.range ** 2,
      trainingLoss: trainingLoss * scaling.range ** 2,
    });
    return {
      ...(regressed.loss < best.loss ? regressed : { fitted: { regressor: null }, loss: best.loss }),
      weights: head.weights,
      epochs: history.indexOf(best) + 1,
      curve: { rate, isFocused: focus !== undefined, history: history.map(inUnits) },
    };
  }

  private *baselines(): Generator<[Method, View, RegressorChoice[]]> {
    const { vocabularySize, listed } = this.settings;
    const viewOf = (weighting: WordView["weighting"], only?: ReadonlySet<number>): View => {
      this.options.signal?.throwIfAborted();
      const words = fitWordView(weighting, this.training.cases, vocabularySize, only);
      return { words, factor: unitFactor(wordRows(words, this.training.cases)) };
    };
    yield ["linear", {}, PLAIN];
    yield ["svr", {}, [{ kind: "support vectors" }]];
    yield ["company-mean", { hasCompanyMean: true }, PLAIN];
    yield ["tf-idf", viewOf("tf-idf"), WORD_REGRESSORS];
    yield ["log1p", viewOf("log1p"), WORD_REGRESSORS];
    if (listed) yield ["log1p-list", viewOf("log1p", listed), WORD_REGRESSORS];
  }

  private async featuresOf(examples: readonly Example[]): Promise<Rows> {
    return denseRows((await this.head.read(examples)).map(({ features }) => features));
  }

  private fitterFor(view: View, features?: Rows): (choice: RegressorChoice) => FittedMethod {
    const { scaling, training } = this;
    const targets = training.targets.map((target) => scaled(scaling, target));
    const numbers = this.head.shape.numbers + Number(view.hasCompanyMean ?? false);
    const fitOne = regressorFitter(rowsFor(view, scaling, training.cases, features), targets, numbers);
    return (choice) => ({ ...view, regressor: fitOne(choice) });
  }

  /** `features` are the head's, of the training and the validation rows. */
  private bestOf(
    view: View,
    choices: readonly RegressorChoice[],
    validation: Labelled,
    features?: [Rows, Rows],
  ): Candidate {
    const fitOne = this.fitterFor(view, features?.[0]);
    const rows = rowsFor(view, this.scaling, validation.cases, features?.[1]);
    const wanted = validation.targets.map((target) => scaled(this.scaling, target));
    const candidates = choices.map((choice) => {
      const fitted = fitOne(choice);
      return { fitted, choice, loss: meanSquaredError(regress(fitted.regressor as Regressor, rows), wanted) };
    });
    return candidates.reduce((best, other) => (other.loss < best.loss ? other : best));
  }
}
