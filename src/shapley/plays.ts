import type { Coalition, Game, Play } from "./types.js";

/** Players that join together. */
export type Unit = readonly number[];

/** Gives a coalition's number, by which its value is looked up later. */
export type Enlist = (coalition: Coalition) => number;

export function withUnits(coalition: Coalition, units: readonly Unit[], state = 1): Coalition {
  const changed = coalition.slice();
  for (const unit of units) for (const player of unit) changed[player] = state;
  return changed;
}

/** Numbers the distinct plays that are asked for, and evaluates them together. */
export class Plays {
  private readonly numbers = new Map<string, number>();
  private readonly outputs: number[][] = [];
  private waiting: Play[] = [];

  constructor(private readonly game: Game) {}

  get count(): number {
    return this.numbers.size;
  }

  get width(): number {
    return this.outputs[0]?.length ?? 0;
  }

  inRun(run: number): Enlist {
    return (coalition) => {
      const key = `${run} ${Buffer.from(coalition).toString("latin1")}`;
      if (!this.numbers.has(key)) {
        this.numbers.set(key, this.numbers.size);
        this.waiting.push({ coalition, run });
      }
      return this.numbers.get(key) as number;
    };
  }

  async evaluate(later = 0): Promise<void> {
    const plays = this.waiting;
    if (plays.length === 0) return;
    this.waiting = [];
    const rows = await this.game.values(plays, later);
    if (rows.length !== plays.length)
      throw new RangeError(`the game gave ${rows.length} results for ${plays.length} coalitions`);
    for (const row of rows) {
      this.outputs.push(row);
      if (row.length !== this.width || !row.every(Number.isFinite))
        throw new RangeError(`the game gave [${row}] for a coalition, where ${this.width} finite numbers were needed`);
    }
  }

  worth(play: number, output: number): number {
    return this.outputs[play]?.[output] as number;
  }
}
