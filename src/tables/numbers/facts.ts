import type { Fact, Span } from "../../document/types.js";
import type { Unit } from "../types.js";

/** The tag around a span. `facts` are in source order. */
export function factAt(facts: readonly Fact[], [start]: Span): Fact | null {
  let [low, high] = [0, facts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((facts[middle] as Fact).span[0] <= start) low = middle + 1;
    else high = middle;
  }
  const fact = facts[low - 1];
  return fact && start < fact.span[1] ? fact : null;
}

export function unitOfFact({ unit, currency, scale }: Fact, printedUnit: Unit): Unit {
  if (currency) return !unit.includes("/") ? "money" : /shares$/i.test(unit) ? "per-share" : "other";
  if (/^shares$/i.test(unit)) return "shares";
  return printedUnit === "percent" || scale === -2 ? "percent" : "other";
}
