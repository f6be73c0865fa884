import type { Interval } from "../learn/statistics.js";

/** One entry for each player: 1 takes its value in the input, and 0 its baseline. */
export type Coalition = Uint8Array;

/** A coalition to evaluate, in one of a noisy game's independent runs. */
export interface Play {
  coalition: Coalition;
  run: number;
}

export interface Game {
  players: number;
  /** Players that equal their baseline. They get exactly zero, cost nothing, and are 0 in every coalition. */
  idle?: readonly number[];
  /**
   * The outputs of each play, as many for one as for another. It sees no play twice. It is called once more if fidelity
   * needs further plays, and `later` is the most that those can be for one output.
   */
  values(plays: readonly Play[], later: number): Promise<number[][]> | number[][];
}

export interface ShapleyOptions {
  /** The most coalitions in one run. Values that would need more are estimated by sampling. Default: 1,024. */
  budget?: number;
  /** For a game whose answers vary. Default: 1. */
  runs?: number;
  /** Default: 0. */
  seed?: number;
  /** Every player, each in one group. The players' values are then Owen's, and sum to their group's. */
  groups?: readonly (readonly number[])[];
  /** False leaves groups whole, which needs far fewer coalitions. `players` is then empty. */
  splitGroups?: boolean;
  /** Whether to measure fidelity. Where values are sampled, that takes up to two more coalitions for each group. */
  fidelity?: boolean;
}

export interface Attribution {
  value: number;
  /** 95%, for the noise of sampling and of the runs. It has no width where there is neither. */
  interval: Interval;
  /** How far the rank of its size strays in a run from its rank on average: the paper's Co. 0 is steady. */
  consistency: number;
}

/** At `k - 1`, how far the output moves when `k` groups go back to their baselines. */
export interface Fidelity {
  /** Fi+: the most important go first. */
  plus: number[];
  /** Fi−: the least important go first. */
  minus: number[];
}

export interface Explained {
  /** With every player, and with none. The attributions sum to the difference. */
  value: number;
  baseline: number;
  players: Attribution[];
  /** Without the option `groups`, each player is one. */
  groups: Attribution[];
  fidelity: Fidelity | null;
}

export interface ShapleyResult {
  outputs: Explained[];
  /** Whether the values were computed from every coalition that they depend on. */
  exact: { groups: boolean; players: boolean };
  runs: number;
  /** How many plays were evaluated. */
  evaluations: number;
}
