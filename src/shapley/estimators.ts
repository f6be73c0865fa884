import type { Random } from "../tensor/random.js";
import { type Enlist, type Unit, withUnits } from "./plays.js";
import type { Coalition } from "./types.js";

/**
 * Made before any coalition is evaluated, so that all can be evaluated together. Given their values, it gives
 * independent draws of the units' values, in the order of `groups.flat()`. An exact one gives one draw.
 */
export type Estimator = (worth: (play: number) => number) => number[][];

/** Units that join one after another, with no outsider between them. */
type Group = readonly Unit[];

/** The chance that exactly a given `size` of the `count - 1` others come before a unit. */
function chanceOf(size: number, count: number): number {
  let chance = 1 / count;
  for (let taken = 1; taken <= size; taken++) chance *= taken / (count - taken);
  return chance;
}

/** The members of the one at `mask` are that number's bits. */
function subsetsOf<Member>(members: readonly Member[]): Member[][] {
  return Array.from({ length: 2 ** members.length }, (_, mask) => members.filter((_, bit) => mask & (1 << bit)));
}

/** The Shapley values of one group's units, when `present` has come before them. */
function enumerateGroup(
  units: Group,
  present: Coalition,
  enlist: Enlist,
): (worth: (play: number) => number) => number[] {
  const subsets = subsetsOf(units);
  const plays = subsets.map((subset) => enlist(withUnits(present, subset)));
  const chances = subsets.map(({ length }) => (length < units.length ? chanceOf(length, units.length) : 0));
  return (worth) => {
    const values = plays.map(worth);
    const gain = (mask: number, bit: number): number =>
      (chances[mask] as number) * ((values[mask | (1 << bit)] as number) - (values[mask] as number));
    return units.map((_, bit) => values.reduce((sum, _, mask) => sum + gain(mask, bit), 0));
  };
}

/** How many distinct coalitions `enumerate` needs. */
export function exactCost(groups: readonly Group[]): number {
  const partial = groups.reduce((sum, units) => sum + 2 ** units.length - 2, 0);
  return 2 ** groups.length + partial * 2 ** (groups.length - 1);
}

/** Owen (1977). With one group, these are Shapley's values. */
export function enumerate(groups: readonly Group[], nobody: Coalition, enlist: Enlist): Estimator {
  const cases = groups.map((units, index) =>
    subsetsOf(groups.toSpliced(index, 1)).map((earlier) => ({
      chance: chanceOf(earlier.length, groups.length),
      values: enumerateGroup(units, withUnits(nobody, earlier.flat()), enlist),
    })),
  );
  return (worth) => [
    cases.flatMap((ofGroup) =>
      ofGroup
        .map(({ chance, values }) => values(worth).map((value) => chance * value))
        .reduce((sums, values) => sums.map((sum, unit) => sum + (values[unit] as number))),
    ),
  ];
}

/** The most coalitions that one draw adds, beside the empty and the full one. */
export const drawCost = (groups: readonly Group[]): number => 2 * (groups.flat().length - 1);

/** Each draw is a random order of joining and its reverse, whose errors largely cancel (Mitchell et al., 2022). */
export function sample(
  groups: readonly Group[],
  nobody: Coalition,
  enlist: Enlist,
  draws: number,
  random: Random,
): Estimator {
  const units = groups.flat();
  const places = new Map(units.map((unit, place) => [unit, place]));
  function walk(order: readonly Unit[]): { place: number; before: number; after: number }[] {
    let [coalition, after] = [nobody, enlist(nobody)];
    return order.map((unit) => {
      const before = after;
      coalition = withUnits(coalition, [unit]);
      after = enlist(coalition);
      return { place: places.get(unit) as number, before, after };
    });
  }
  const walks = Array.from({ length: draws }, () => {
    const order = random.shuffled(groups).flatMap((group) => random.shuffled(group));
    return [...walk(order), ...walk(order.toReversed())];
  });
  return (worth) =>
    walks.map((steps) => {
      const values = units.map(() => 0);
      for (const { place, before, after } of steps)
        values[place] = (values[place] as number) + (worth(after) - worth(before)) / 2;
      return values;
    });
}
