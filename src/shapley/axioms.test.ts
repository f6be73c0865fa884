// The axioms of §3 of the paper on risk attribution. Player 0 is the feature in question, and a "wording" of it is
// the gain that it brings to each coalition of the other three.
import fc from "fast-check";
import { expect, test } from "vitest";
import { tables, valuesOf } from "../../test/support/games.js";

const TOLERANCE = 1e-9;
const [any, gains] = [tables(3), tables(3, 0)];
const plus = (a, b) => a.map((value, at) => value + b[at]);
const attributed = async (others, wording) =>
  (await valuesOf(4, (mask) => others[mask >> 1] + (mask & 1) * wording[mask >> 1]))[0];
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts));

test("average individual monotonicity: a feature that always helps gets no less than zero", () =>
  holds(any, gains, async (others, wording) => {
    expect(await attributed(others, wording)).toBeGreaterThan(-TOLERANCE);
  }));

test("demand individual monotonicity: a stronger wording gets no less", () =>
  holds(any, any, gains, async (others, wording, more) => {
    expect((await attributed(others, plus(wording, more))) - (await attributed(others, wording))).toBeGreaterThan(
      -TOLERANCE,
    );
  }));

test.each([
  ["diminishing", 1],
  ["increasing", -1],
])("%s marginal effect: the steps in attribution follow the steps in output", (_, sign) =>
  holds(any, any, gains, gains, async (others, weak, small, extra) => {
    const [first, second] = sign > 0 ? [plus(small, extra), small] : [small, plus(small, extra)];
    const wordings = [weak, plus(weak, first), plus(plus(weak, first), second)];
    const [low, middle, high] = await Promise.all(wordings.map((wording) => attributed(others, wording)));
    expect(sign * (middle - low - (high - middle))).toBeGreaterThan(-TOLERANCE);
  }),
);

test("pairwise monotonicity: a feature that always does more than another gets no less", () =>
  holds(tables(4), tables(2, 0), async (table, lead) => {
    const [stronger, weaker] = await valuesOf(4, (mask) =>
      (mask & 3) === 1 ? table[mask ^ 3] + lead[mask >> 2] : table[mask],
    );
    expect(stronger - weaker).toBeGreaterThan(-TOLERANCE);
  }));

test("first-order dominance: a feature gets no less from a model that is always more sensitive to it", () =>
  holds(any, any, any, gains, async (restOfF, restOfG, wording, more) => {
    expect((await attributed(restOfF, plus(wording, more))) - (await attributed(restOfG, wording))).toBeGreaterThan(
      -TOLERANCE,
    );
  }));

test("§3.4: different features of different models cannot be compared", () =>
  holds(fc.double({ min: 0.1, max: 5, noNaN: true }), async (lead) => {
    // From the shared baseline, feature 0 moves f by more than feature 1 moves g. Yet it gets less.
    const [ofF] = await valuesOf(2, (mask) => [0, 1 + lead, 0, 1 + lead][mask]);
    const [, ofG] = await valuesOf(2, (mask) => [0, 0, 1, 1 + 4 * lead][mask]);
    expect([ofF, ofG]).toEqual([expect.closeTo(1 + lead), expect.closeTo(1 + 2 * lead)]);
  }));
