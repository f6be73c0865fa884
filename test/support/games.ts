import fc from "fast-check";
import type { Coalition, Game, ShapleyOptions } from "../../src/shapley/types.js";
import { shapleyValues } from "../../src/shapley/values.js";

export const maskOf = (coalition: Coalition) => coalition.reduce((mask, state, player) => mask | (state << player), 0);

export const gameOf = (players: number, worth: (mask: number) => number): Game => ({
  players,
  values: (plays) => plays.map(({ coalition }) => [worth(maskOf(coalition))]),
});

export const valuesOf = async (players: number, worth: (mask: number) => number, options?: ShapleyOptions) =>
  (await shapleyValues(gameOf(players, worth), options)).outputs.flatMap(({ players }) =>
    players.map(({ value }) => value),
  );

/** A number for each coalition of some players. */
export const tables = (players: number, min = -10) =>
  fc.array(fc.double({ min, max: 10, noNaN: true }), { minLength: 2 ** players, maxLength: 2 ** players });
