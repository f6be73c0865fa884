import { mean } from "../learn/vectors.js";
import { type Enlist, type Unit, withUnits } from "./plays.js";
import type { Attribution, Coalition, Fidelity } from "./types.js";

/** Enlists the coalitions of the paper's removal tests (§4.5.2) in each run, and measures them once they have values. */
export function planFidelity(
  groups: readonly Unit[],
  attributions: readonly Attribution[],
  everybody: Coalition,
  runs: readonly Enlist[],
): (worth: (play: number) => number) => Fidelity {
  const sizeOf = (group: number): number => Math.abs(attributions[group]?.value ?? 0);
  const ranked = [...groups.keys()].sort((a, b) => sizeOf(b) - sizeOf(a)).map((group) => groups[group] as Unit);
  const removals = (order: readonly Unit[]): { whole: number; rest: number }[][] =>
    order.map((_, last) => {
      const rest = withUnits(everybody, order.slice(0, last + 1), 0);
      return runs.map((enlist) => ({ whole: enlist(everybody), rest: enlist(rest) }));
    });
  const [plus, minus] = [removals(ranked), removals(ranked.toReversed())];
  return (worth) => {
    const curve = (steps: typeof plus): number[] =>
      steps.map((plays) => mean(plays.map(({ whole, rest }) => Math.abs(worth(whole) - worth(rest)))));
    return { plus: curve(plus), minus: curve(minus) };
  };
}
