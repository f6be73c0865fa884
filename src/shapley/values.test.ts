import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gameOf, maskOf, tables, valuesOf } from "../../test/support/games.js";
import { mean, sum } from "../learn/vectors.js";
import { Random } from "../tensor/random.js";
import { shapleyValues } from "./values.js";

const { games } = JSON.parse(readFileSync("test/fixtures/references/shapley.json", "utf8"));
const near = (values) => values.map((value) => expect.closeTo(value, 9));
const plain = (attributions) => attributions.map(({ value }) => value);
const GROUPS = [[4, 0], [2], [1, 3, 5]];
const METHODS = Object.entries({
  exact: {},
  sampled: { budget: 40 },
  "exact Owen": { groups: GROUPS },
  "sampled Owen": { groups: GROUPS, budget: 35 },
});
const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => ordersOf(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

test("exact values of several outputs are shap's", async () => {
  for (const { table, values } of games) {
    const game = {
      players: values[0].length,
      values: (plays) => plays.map(({ coalition }) => table[maskOf(coalition)]),
    };
    const { outputs, exact } = await shapleyValues(game);
    expect(outputs.map(({ players }) => plain(players))).toEqual(values.map(near));
    expect(exact).toEqual({ groups: true, players: true });
  }
});

test("Owen values are the mean gain over every order that keeps groups together", async () => {
  const groupOf = (player) => GROUPS.findIndex((group) => group.includes(player));
  const orders = ordersOf([0, 1, 2, 3, 4, 5]).filter(
    (order) => order.filter((player, at) => groupOf(player) !== groupOf(order[at - 1])).length === GROUPS.length,
  );
  const table = games[2].table.map(([value]) => value);
  const gain = (order, player) => {
    const before = sum(order.slice(0, order.indexOf(player)).map((other) => 1 << other));
    return table[before | (1 << player)] - table[before];
  };
  const expected = [0, 1, 2, 3, 4, 5].map((player) => mean(orders.map((order) => gain(order, player))));
  expect(await valuesOf(6, (mask) => table[mask], { groups: GROUPS })).toEqual(near(expected));
});

test.each(METHODS)("%s values are complete, at both levels, and keep to the budget", async (name, options) => {
  await fc.assert(
    fc.asyncProperty(tables(6), async (table) => {
      const { outputs, exact, evaluations } = await shapleyValues(
        gameOf(6, (mask) => table[mask]),
        options,
      );
      const [{ value, baseline, players, groups }] = outputs;
      expect([value, baseline]).toEqual(near([table[63], table[0]]));
      expect(sum(plain(players))).toBeCloseTo(value - baseline, 9);
      if (options.groups)
        expect(GROUPS.map((group) => sum(group.map((at) => players[at].value)))).toEqual(near(plain(groups)));
      expect(exact.players).toBe(name.startsWith("exact"));
      expect(evaluations).toBeLessThanOrEqual(options.budget ?? 64);
    }),
  );
});

test.each(METHODS)("with %s values, a dummy gets zero", async (_, options) => {
  await fc.assert(
    fc.asyncProperty(tables(6), async (table) => {
      expect((await valuesOf(6, (mask) => table[mask & ~8], options))[3]).toBeCloseTo(0, 9);
    }),
  );
});

test.each(METHODS.slice(0, 3))("%s values are linear", async (_, options) => {
  await fc.assert(
    fc.asyncProperty(tables(6), tables(6), async (f, g) => {
      const [ofF, ofG] = [await valuesOf(6, (mask) => f[mask], options), await valuesOf(6, (mask) => g[mask], options)];
      const mixed = await valuesOf(6, (mask) => 2 * f[mask] - g[mask], options);
      expect(mixed).toEqual(near(ofF.map((value, player) => 2 * value - ofG[player])));
    }),
  );
});

test("players that can be swapped get the same", async () => {
  await fc.assert(
    fc.asyncProperty(tables(5), async (table) => {
      const [first, second] = await valuesOf(5, (mask) => table[(mask & 3) === 2 ? mask ^ 3 : mask]);
      expect(first).toBeCloseTo(second, 9);
    }),
  );
});

test.each(METHODS)("with %s values, no play is asked for twice and none has an idle player", async (_, options) => {
  const batches = [];
  const values = (plays) => {
    batches.push(plays.map(({ coalition, run }) => 64 * run + maskOf(coalition)));
    return plays.map(({ coalition }) => [Math.sqrt(maskOf(coalition))]);
  };
  const { outputs, evaluations } = await shapleyValues(
    { players: 6, idle: [2], values },
    { ...options, runs: 3, fidelity: true },
  );
  const asked = batches.flat();
  expect([new Set(asked).size, evaluations]).toEqual([asked.length, asked.length]);
  expect(batches.length).toBeLessThanOrEqual(2);
  expect(asked.filter((mask) => mask & 4)).toEqual([]);
  expect(outputs[0].players[2]).toEqual({ value: 0, interval: [0, 0], consistency: 0 });
});

test("a game in which nobody plays is evaluated once", async () => {
  const { outputs, evaluations } = await shapleyValues({ ...gameOf(3, () => 4), idle: [0, 1, 2] }, { fidelity: true });
  expect(evaluations).toBe(1);
  expect(outputs[0]).toMatchObject({ value: 4, baseline: 4, fidelity: { plus: [], minus: [] } });
});

test("the intervals of sampling and of noisy runs hold the true value about 95 times in 100", async () => {
  const smooth = (mask) =>
    Math.tanh(sum([0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) => ((mask >> at) & 1) * Math.sin(at + 1))) + 0.5);
  const truth = await valuesOf(9, smooth);
  const random = new Random("noise");
  const cases = [
    [smooth, { budget: 400 }],
    [(mask) => smooth(mask) + random.normal(), { budget: 40, runs: 10 }],
  ];
  for (const [worth, options] of cases) {
    const hits = [];
    for (let seed = 0; seed < 60; seed++) {
      const [{ players }] = (await shapleyValues(gameOf(9, worth), { ...options, seed })).outputs;
      hits.push(...players.map(({ interval: [low, high] }, at) => Number(low <= truth[at] && truth[at] <= high)));
    }
    expect(Math.abs(mean(hits) - 0.95)).toBeLessThan(0.035);
  }
});

test("rank consistency and fidelity are as worked out by hand", async () => {
  const weights = [
    [1, -2, 6],
    [4, -2, 6],
  ];
  const values = (plays) =>
    plays.map(({ coalition, run }) => [sum(weights[run].map((weight, at) => weight * coalition[at]))]);
  const [{ players, fidelity }] = (await shapleyValues({ players: 3, values }, { runs: 2, fidelity: true })).outputs;
  expect(plain(players)).toEqual(near([2.5, -2, 6]));
  expect(players.map(({ consistency }) => consistency)).toEqual([0.5, 0.5, 0]);
  expect(players[0].interval[1]).toBeCloseTo(2.5 + 12.7062 * 1.5, 3);
  expect(fidelity).toEqual({ plus: [6, 8.5, 6.5], minus: [2, 1.5, 6.5] });
});

test.each([
  [gameOf(20, Number), { budget: 10 }, /give at least 78/],
  [gameOf(30, Number), { budget: 1e9 }, /more than the limit/],
  [gameOf(3, Number), { groups: [[0, 1], [1]] }, /each of the 3 players once/],
  [gameOf(3, () => Number.NaN), {}, /finite numbers/],
  [{ players: 2, values: () => [[1]] }, {}, /1 results for 4 coalitions/],
])("a bad game or option is refused (%#)", async (game, options, message) => {
  await expect(shapleyValues(game, options)).rejects.toThrow(message);
});
