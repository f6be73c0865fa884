import { once } from "node:events";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { applyMove, BETA_1, BETA_2, EPSILON, handedOver, type Move } from "./adamw-kernel.js";
import type { GradientSum, GradientSums } from "./gradient-sums.js";
import type { Parameter } from "./parameter.js";

export type Moments = Pick<Move, "first" | "second">;

export interface Update {
  /** Counted from 1. */
  step: number;
  learningRate: number;
  /** Biases and normalisation gains do not decay. */
  weightDecay: number;
  /** The largest norm of all gradients together. 0 turns clipping off. */
  clip: number;
}

/** With fewer, a thread saves less time than the messages take. */
const WEIGHTS_PER_THREAD = 3_000_000;
/** More would only wait for memory. */
const MOST_THREADS = 8;

/** Rises from zero over the warm-up, then falls to zero. `done` counts the steps already taken. */
export function scheduledRate(peak: number, done: number, steps: number, warmupSteps: number): number {
  return peak * (done < warmupSteps ? done / warmupSteps : (steps - done) / (steps - warmupSteps));
}

/** A row that has never had a gradient only decays, so leaving out the rest of its update changes nothing. */
function moveRows(table: Omit<Move, "gradient">, width: number, rows: GradientSum["rows"]): void {
  const { weights, first, second, kept } = table;
  const none = new Float32Array(width);
  for (let from = 0, to = width; from < weights.length; from = to, to += width) {
    const gradient = rows.get(from / width) ?? (second[from] === 0 ? null : none);
    if (gradient) {
      const row = {
        weights: weights.subarray(from, to),
        first: first.subarray(from, to),
        second: second.subarray(from, to),
      };
      applyMove({ ...table, ...row, gradient });
    } else if (kept !== 1) {
      for (let at = from; at < to; at++) weights[at] = (weights[at] as number) * kept;
    }
  }
}

export class AdamW {
  readonly moments = new Map<Parameter, Moments>();
  private readonly workers: Worker[];

  constructor(parameters: readonly Parameter[], threads: number = availableParallelism()) {
    for (const parameter of parameters) {
      const shared = (): Float32Array => new Float32Array(new SharedArrayBuffer(parameter.data.byteLength));
      this.moments.set(parameter, { first: shared(), second: shared() });
    }
    const size = parameters.reduce((sum, { data }) => sum + data.length, 0);
    const length = Math.min(threads, MOST_THREADS, Math.ceil(size / WEIGHTS_PER_THREAD)) - 1;
    // The parent's options, such as --eval, may not suit a worker.
    this.workers = Array.from(
      { length },
      () => new Worker(createRequire(import.meta.url).resolve("#adamw-worker"), { execArgv: [] }),
    );
  }

  /** Updates the parameters and gives the gradients' norm. If that is not finite, it changes nothing. */
  async update(gradients: GradientSums, { step, learningRate, weightDecay, clip }: Update): Promise<number> {
    const norm = gradients.norm();
    if (!Number.isFinite(norm)) return norm;
    const settled = Math.sqrt(1 - BETA_2 ** step);
    const moveOf = (parameter: Parameter): Omit<Move, "gradient"> => ({
      ...(this.moments.get(parameter) as Moments),
      weights: parameter.data,
      scale: clip > 0 ? Math.min(1, clip / (norm + 1e-6)) : 1,
      kept: parameter.shape.length > 1 ? 1 - learningRate * weightDecay : 1,
      stride: (learningRate * settled) / (1 - BETA_1 ** step),
      floor: EPSILON * settled,
    });
    const denseMove = (parameter: Parameter): Move => ({
      ...moveOf(parameter),
      gradient: gradients.sums.get(parameter)?.dense as Float32Array,
    });

    const [own = [], ...others] = this.shareOut(gradients);
    const elsewhere = this.workers.map(async (worker, index) => {
      const share = others[index] ?? [];
      const moves = share.map(denseMove);
      worker.postMessage(moves, handedOver(moves));
      const [returned] = (await once(worker, "message")) as [Move[]];
      for (const [position, parameter] of share.entries()) parameter.data = (returned[position] as Move).weights;
    });
    for (const parameter of own) applyMove(denseMove(parameter));
    for (const [parameter, { dense, rows }] of gradients.sums) {
      if (!dense) moveRows(moveOf(parameter), parameter.data.length / (parameter.shape[0] as number), rows);
    }
    await Promise.all(elsewhere);
    return norm;
  }

  async release(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  /** The parameters with dense gradients, in one share for each thread. This thread's comes first. */
  private shareOut({ sums }: GradientSums): Parameter[][] {
    const shares = Array.from({ length: this.workers.length + 1 }, () => ({ size: 0, parameters: [] as Parameter[] }));
    for (const [parameter, { dense }] of sums) {
      // A sparse table is this thread's work, at about a third of a dense one's cost.
      const share = shares.reduce((least, other) => (dense && other.size < least.size ? other : least));
      share.size += dense?.length ?? parameter.data.length / 3;
      if (dense) share.parameters.push(parameter);
    }
    return shares.map(({ parameters }) => parameters);
  }
}
