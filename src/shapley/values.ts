import { mean } from "../learn/vectors.js";
import { Random } from "../tensor/random.js";
import { drawCost, type Estimator, enumerate, exactCost, sample } from "./estimators.js";
import { planFidelity } from "./fidelity.js";
import { type Enlist, Plays, type Unit, withUnits } from "./plays.js";
import { type Draws, fitToTotals, meanRow, summarise } from "./summary.js";
import type { Attribution, Coalition, Game, ShapleyOptions, ShapleyResult } from "./types.js";

// Baseline Shapley values (Sundararajan and Najmi, 2020), of groups and of the players within them.

export const DEFAULT_BUDGET = 1024;
/** Over all runs. Each coalition is held in memory. */
const MOST_PLAYS = 2 ** 20;
const MOST_ENTRIES = 2 ** 28;
/** An interval needs two. */
const FEWEST_DRAWS = 2;

/** One level of the answer, such as the groups, and how its values are found. */
interface Level {
  groups: Unit[][];
  /** Null where it is exact. */
  draws: number | null;
  cost: number;
}

const leastCost = (groups: Unit[][]): number => Math.min(exactCost(groups), 2 + FEWEST_DRAWS * drawCost(groups));

function levelWithin(groups: Unit[][], budget: number): Level {
  if (exactCost(groups) <= budget) return { groups, draws: null, cost: exactCost(groups) };
  const draws = Math.floor((budget - 2) / drawCost(groups));
  return { groups, draws, cost: 2 + draws * drawCost(groups) };
}

/** The groups come first, since the players' values are made to sum to theirs. */
function levelsWithin(teams: readonly Unit[], split: boolean, budget: number): Level[] {
  const [wholes, members] = [[[...teams]], teams.map((team) => team.map((player) => [player]))];
  if (split && exactCost(members) <= budget) return [levelWithin(wholes, budget), levelWithin(members, budget)];
  const [forWholes, forMembers] = [leastCost(wholes), split ? leastCost(members) : 0];
  if (forWholes + forMembers > budget)
    throw new RangeError(`a budget of ${budget} coalitions is too small here; give at least ${forWholes + forMembers}`);
  const spare = budget - forMembers;
  const share = exactCost(wholes) <= spare || !split ? spare : Math.max(forWholes, Math.min(spare, budget / 2));
  const first = levelWithin(wholes, share);
  return split ? [first, levelWithin(members, budget - first.cost)] : [first];
}

function estimatorOf({ groups, draws }: Level, nobody: Coalition, enlist: Enlist, random: Random): Estimator {
  return draws === null ? enumerate(groups, nobody, enlist) : sample(groups, nobody, enlist, draws, random);
}

function check({ players }: Game, groups: readonly Unit[], budget: number, runs: number): void {
  if (![budget, runs].every((count) => Number.isInteger(count) && count > 0))
    throw new RangeError("the budget and the runs must be whole numbers, 1 or more");
  const members = groups.flat().sort((a, b) => a - b);
  if (members.length !== players || members.some((player, place) => player !== place))
    throw new RangeError(`the groups must hold each of the ${players} players once`);
  const [plays, most] = [
    runs * Math.min(budget, 2 ** players),
    Math.min(MOST_PLAYS, Math.floor(MOST_ENTRIES / players)),
  ];
  if (plays > most)
    throw new RangeError(`${plays} coalitions are more than the limit of ${most}; lower the budget or the runs`);
}

/** Puts the values of those that play among zeros for those that do not. */
function spread(attributions: readonly Attribution[], places: readonly number[], length: number): Attribution[] {
  const byPlace = new Map(places.map((place, index) => [place, attributions[index]]));
  return Array.from({ length }, (_, place) => byPlace.get(place) ?? { value: 0, interval: [0, 0], consistency: 0 });
}

/** Shares out the difference between each of a game's outputs and its baseline. */
export async function shapleyValues(game: Game, options: ShapleyOptions = {}): Promise<ShapleyResult> {
  const { budget = DEFAULT_BUDGET, runs = 1, seed = 0, splitGroups = true } = options;
  const groups = options.groups ?? Array.from({ length: game.players }, (_, player) => [player]);
  check(game, groups, budget, runs);
  const idle = new Set(game.idle);
  const active = groups.map((group) => group.filter((player) => !idle.has(player)));
  const teams = active.filter((group) => group.length > 0);
  const teamPlaces = active.flatMap((group, place) => (group.length > 0 ? place : []));
  const levels = levelsWithin(teams, splitGroups && teams.some((team) => team.length > 1), budget);

  const plays = new Plays(game);
  const nobody: Coalition = new Uint8Array(game.players);
  const everybody = withUnits(nobody, teams);
  const enlisters = Array.from({ length: runs }, (_, run) => plays.inRun(run));
  const estimators = levels.map((level, depth) =>
    enlisters.map((enlist, run) => estimatorOf(level, nobody, enlist, new Random("shapley", seed, run, depth))),
  );
  const isSampled = levels[0]?.draws !== null;
  await plays.evaluate(options.fidelity && isSampled ? 2 * (teams.length - 1) * runs : 0);

  const pending = Array.from({ length: plays.width }, (_, output) => {
    const worth = (play: number): number => plays.worth(play, output);
    const [ofTeams = [], ofMembers] = estimators.map((byRun): Draws => byRun.map((estimate) => estimate(worth)));
    const sizes = teams.map(({ length }) => length);
    const fitted = ofMembers?.map((draws, run) => {
      const totals = meanRow(ofTeams[run] as number[][]);
      return draws.map((values) => fitToTotals(values, sizes, totals));
    });
    const teamValues = summarise(ofTeams);
    const meanAt = (coalition: Coalition): number => mean(enlisters.map((enlist) => worth(enlist(coalition))));
    const fidelity = options.fidelity ? planFidelity(teams, teamValues, everybody, enlisters) : null;
    return () => ({
      value: meanAt(everybody),
      baseline: meanAt(nobody),
      players: splitGroups ? spread(fitted ? summarise(fitted) : teamValues, teams.flat(), game.players) : [],
      groups: spread(teamValues, teamPlaces, groups.length),
      fidelity: fidelity?.(worth) ?? null,
    });
  });
  await plays.evaluate();
  return {
    outputs: pending.map((finish) => finish()),
    exact: { groups: !isSampled, players: levels.at(-1)?.draws === null },
    runs,
    evaluations: plays.count,
  };
}
