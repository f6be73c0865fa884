import { sigmoid } from "../learn/logistic.js";
import { disclosed, type Judge, type RiskScorer, type Slot, wholeText } from "../risk/scorer.js";
import { forecastSelections } from "./attribute.js";
import { type LoadOptions, Predictor } from "./predictor.js";

export interface ForecastScorerOptions extends LoadOptions {
  /** Default: the forecaster's first. */
  target?: string;
  /** For a target such as a capital ratio. */
  lowerIsRiskier?: boolean;
}

/** With it, the logistic curve is within 0.01 of the normal distribution's. */
const NORMAL_SCALE = 1.702;

/** Risk is where the forecast from the risk factors alone falls among the training targets: 5 at their mean. */
export async function createForecastScorer(folder: string, options: ForecastScorerOptions = {}): Promise<RiskScorer> {
  const predictor = await Predictor.open(folder, options);
  const target = predictor.target(options.target);
  const { name, outcomes, calibration } = target.saved;
  const method = calibration.blind.textMethod;
  const slope = ((options.lowerIsRiskier ? -1 : 1) * NORMAL_SCALE) / (outcomes.deviation || 1);

  async function read(slots: readonly Slot[]): Promise<Judge> {
    const factors = [...new Set(slots.flatMap(({ now, before }) => [now, before]))].filter((factor) => !!factor);
    const passages = new Map((await predictor.read(factors.map(wholeText))).map((own, index) => [factors[index], own]));
    return {
      async score(plays) {
        const forecasts = await forecastSelections(target, method, target.numbersOf({}), plays, ({ coalition }) =>
          disclosed(slots, coalition).flatMap((factor) => passages.get(factor) ?? []),
        );
        return forecasts.map((forecast) => 10 * sigmoid(slope * (forecast - outcomes.mean)));
      },
    };
  }

  return {
    about: { kind: "forecast", engine: predictor.engine, model: `${method} for ${name}` },
    defaults: { runs: 1, budget: 2048, factors: true },
    read,
    release: () => predictor.release(),
  };
}
