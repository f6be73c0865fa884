import type { Interval } from "../learn/statistics.js";
import type { Attribution, Explained, Fidelity, ShapleyOptions, ShapleyResult } from "../shapley/types.js";
import { shapleyValues } from "../shapley/values.js";
import { alignFactors, type ChangeKind, factorsOf } from "./changes/align.js";
import { isIdentical, type PlacedFactor, placeOf } from "./changes/compare.js";
import { RiskError } from "./errors.js";
import type { RiskFactor, RiskOutline } from "./outline/types.js";
import type { FactorReading, RiskScorer, Slot } from "./scorer.js";

export interface RiskOptions extends Pick<ShapleyOptions, "budget" | "runs" | "seed"> {
  /** An earlier filing's outline. Default: no text at all. */
  baseline?: RiskOutline;
  /** Whether to split each heading's value over its factors. The defaults of this, `budget` and `runs` are the scorer's. */
  factors?: boolean;
}

export interface FactorAttribution extends PlacedFactor, Partial<FactorReading> {
  /** Null where headings are not split. */
  value: number | null;
  interval: Interval | null;
  /** Null against the empty baseline. */
  change: ChangeKind | null;
  /** The reading of its earlier wording, if it was reworded. */
  baselineReading?: FactorReading;
}

export interface HeadingAttribution extends Attribution {
  heading: string | null;
  factors: FactorAttribution[];
}

export interface RiskExplanation extends Pick<ShapleyResult, "runs" | "evaluations"> {
  /** From 0 to 10. The attributions sum to `score - baselineScore`. */
  score: number;
  baselineScore: number;
  attributions: HeadingAttribution[];
  /** Over the headings that differ from the baseline. */
  fidelity: Fidelity;
  exact: { headings: boolean; factors: boolean | null };
  scorer: RiskScorer["about"];
  warnings: string[];
}

type Entry = Slot & { change: ChangeKind | null };

const SATURATED = 9.5;

function entriesOf(outline: RiskOutline, baseline?: RiskOutline): { title: string | null; factors: Entry[] }[] {
  if (baseline) return alignFactors(outline, baseline);
  if (outline.status !== "found")
    throw new RiskError("input", `there are no risk factors to score (${outline.status})`);
  factorsOf(outline);
  return outline.headings.map(({ title, factors }) => ({
    title,
    factors: factors.map((now) => ({ heading: title, now, before: null, change: null })),
  }));
}

/** Scores a filing's risk factors, and shares the score, or its change, among headings and factors. */
export async function explainRisk(
  outline: RiskOutline,
  scorer: RiskScorer,
  options: RiskOptions = {},
): Promise<RiskExplanation> {
  const { defaults } = scorer;
  const { baseline, seed, runs = defaults.runs, budget = defaults.budget, factors = defaults.factors } = options;
  const headings = entriesOf(outline, baseline);
  const entries = headings.flatMap((heading) => heading.factors);
  const playerOf = new Map(entries.map((entry, player) => [entry, player]));
  const idle = entries.flatMap(({ change }, player) => (change && isIdentical(change) ? player : []));
  // An idle player is always at its baseline, which must then read exactly as the filing does.
  const slots = entries.map((entry) =>
    entry.change && isIdentical(entry.change) ? { ...entry, before: entry.now } : entry,
  );

  const judge = await scorer.read(slots);
  const groups = headings.map((heading) => heading.factors.map((entry) => playerOf.get(entry) as number));
  const { outputs, exact, evaluations } = await shapleyValues(
    {
      players: slots.length,
      idle,
      values: async (plays, later) => (await judge.score(plays, later)).map((score) => [score]),
    },
    { groups, splitGroups: factors, fidelity: true, runs, budget, seed },
  );
  const explained = outputs[0] as Explained;

  function factorOf(entry: Entry): FactorAttribution {
    const { value = null, interval = null } = explained.players[playerOf.get(entry) as number] ?? {};
    const reading = judge.readings?.get((entry.now ?? entry.before) as RiskFactor);
    const baselineReading = entry.change === "reworded" && judge.readings?.get(entry.before as RiskFactor);
    return {
      ...placeOf(entry),
      change: entry.change,
      value,
      interval,
      ...reading,
      ...(baselineReading && { baselineReading }),
    };
  }

  const isSaturated = Math.max(explained.value, explained.baseline) >= SATURATED;
  return {
    score: explained.value,
    baselineScore: explained.baseline,
    attributions: headings.map(({ title, factors }, group) => ({
      heading: title,
      ...(explained.groups[group] as Attribution),
      factors: factors.map(factorOf),
    })),
    fidelity: explained.fidelity as Fidelity,
    exact: { headings: exact.groups, factors: factors ? exact.players : null },
    runs,
    evaluations,
    scorer: { ...scorer.about },
    warnings: isSaturated ? ["the score is at the top of its scale, so its attributions say little"] : [],
  };
}
