import type { Engine } from "../models/engine.js";
import type { Coalition, Play } from "../shapley/types.js";
import type { RiskFactor } from "./outline/types.js";

/** One risk factor, as a player. It reads as `now` in a coalition, and as `before` outside it. */
export interface Slot {
  heading: string | null;
  /** Null if it was dropped. */
  now: RiskFactor | null;
  /** Null if it is new, and always against the empty baseline. */
  before: RiskFactor | null;
}

/** Why a scorer weighs a factor as it does. */
export interface FactorReading {
  /** From 0, for what could happen to anyone, to 3, for distress that has come. */
  severity: number;
  /** The sentence that sets it. */
  evidence: string;
}

export interface Judge {
  /** The risk, from 0 to 10, of each coalition of the slots. Up to `later` more may follow, in one more call. */
  score(plays: readonly Play[], later?: number): Promise<number[]> | number[];
  readings?: ReadonlyMap<RiskFactor, FactorReading>;
}

export interface ScorerSource {
  kind: string;
  /** Of a model on this machine. */
  engine?: Engine;
  /** Of a model on a server. `sent` has the settings that it took, and the name that it gave itself. */
  server?: string;
  model?: string;
  sent?: Record<string, unknown>;
}

export interface RiskScorer {
  /** What computes the scores. Every result carries it. */
  readonly about: ScorerSource;
  /** What suits its cost and its noise. */
  defaults: { runs: number; budget: number; factors: boolean };
  /** The slots are in the order of their headings. */
  read(slots: readonly Slot[]): Promise<Judge>;
  release(): Promise<void>;
}

/** Title and body, on lines of their own. */
export const wholeText = ({ title, text }: RiskFactor): string => `${title}\n${text}`.trim();

/** The factors that a coalition discloses. */
export function disclosed(slots: readonly Slot[], coalition: Coalition): RiskFactor[] {
  return slots.flatMap(({ now, before }, player) => (coalition[player] ? now : before) ?? []);
}
