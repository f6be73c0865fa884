import type { Play } from "../shapley/types.js";
import { shapleyValues } from "../shapley/values.js";
import type { Case } from "./methods/cases.js";
import { METHODS, type Method } from "./methods/table.js";
import { caseOf, type Passage, type TargetPredictor } from "./predictor.js";

/** The work grows with the square of the players, so in a longer text neighbouring chunks play together. */
const MOST_PLAYERS = 128;
/** Chunks seldom interact much, so two pairs of orders come close. */
const COALITIONS_PER_PLAYER = 4;
const LEAST_BUDGET = 256;
const CASES_AT_ONCE = 256;

/** Forecasts from each of many selections of passages. */
export async function forecastSelections(
  target: TargetPredictor,
  method: Method,
  numbers: Pick<Case, "given" | "companyMean">,
  plays: readonly Play[],
  select: (play: Play) => Passage[],
): Promise<number[]> {
  const forecasts: number[] = [];
  for (let start = 0; start < plays.length; start += CASES_AT_ONCE) {
    const cases = plays.slice(start, start + CASES_AT_ONCE).map((play) => caseOf(select(play), numbers));
    forecasts.push(...(await target.forecast(cases, method)));
  }
  return forecasts;
}

/** Each passage's Shapley value for a method's forecast, and the forecast with no text at all. */
export async function attribute(
  target: TargetPredictor,
  method: Method,
  passages: readonly Passage[],
  numbers: Pick<Case, "given" | "companyMean">,
  { budget, seed }: { budget?: number; seed?: number },
): Promise<{ values: number[]; baseline: number }> {
  const size = Math.ceil(passages.length / MOST_PLAYERS);
  const players = Math.ceil(passages.length / size);
  const playerOf = (passage: number): number => Math.floor(passage / size);
  const select = ({ coalition }: Play): Passage[] => passages.filter((_, passage) => coalition[playerOf(passage)]);
  const { outputs } = await shapleyValues(
    {
      players,
      idle: METHODS[method].readsText ? [] : [...Array(players).keys()],
      values: async (plays) =>
        (await forecastSelections(target, method, numbers, plays, select)).map((value) => [value]),
    },
    { seed, budget: budget ?? Math.max(LEAST_BUDGET, COALITIONS_PER_PLAYER * players) },
  );
  const [{ baseline, players: shares }] = outputs as [(typeof outputs)[number]];
  const membersOf = (player: number): number => Math.min(size, passages.length - player * size);
  return {
    baseline,
    values: passages.map((_, at) => (shares[playerOf(at)]?.value as number) / membersOf(playerOf(at))),
  };
}
