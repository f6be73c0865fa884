import { randomUUID } from "node:crypto";
import { type Failure, ServerError } from "../errors.js";
import type { RunOptions } from "../processes/pool.js";
import type { Job, JobRequest } from "../schemas/jobs.js";
import { LIMITS } from "../settings.js";

export interface Plan {
  label: string;
  run(options: RunOptions): Promise<Job["result"]>;
}

interface Entry {
  job: Job;
  controller: AbortController;
  ended: Promise<void>;
}

const ENDED_KEPT = 100;

export const isActive = ({ status }: Job): boolean => status === "queued" || status === "running";

/** The long work of this run of the server. What it makes is in the workspace, so the list itself need not last. */
export class Jobs {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly failureOf: (error: unknown) => Failure) {}

  /** Newest first. */
  list(): Job[] {
    return Array.from(this.entries.values(), ({ job }) => job).reverse();
  }

  get(id: string): Job {
    return this.entry(id).job;
  }

  /** Asking again for what is under way gives that job. */
  start(request: JobRequest, { label, run }: Plan): Job {
    const [all, asked] = [this.list(), JSON.stringify(request)];
    const active = all.filter(isActive);
    const same = active.find((job) => JSON.stringify(job.request) === asked);
    if (same) return same;
    if (active.length >= LIMITS.jobs)
      throw new ServerError("busy", `${LIMITS.jobs} jobs are waiting already; let some end, or cancel them`);
    for (const { id } of all.filter((job) => !isActive(job)).slice(ENDED_KEPT)) this.entries.delete(id);

    const times = { createdAt: new Date().toISOString(), endedAt: null };
    const state = { status: "queued", progress: null, result: null, error: null };
    const job = { id: randomUUID(), kind: request.kind, label, request, ...state, ...times } as Job;
    const controller = new AbortController();
    const end = (outcome: object): void => {
      if (isActive(job)) Object.assign(job, outcome, { progress: null, endedAt: new Date().toISOString() });
    };
    controller.signal.addEventListener("abort", () => end({ status: "cancelled" }));
    const ended = run({
      signal: controller.signal,
      onStart: () => Object.assign(job, { status: "running" }),
      onProgress: (progress) => Object.assign(job, { progress }),
    }).then(
      (result) => end({ status: "done", result }),
      (error: unknown) => (isActive(job) ? end({ status: "failed", error: this.failureOf(error) }) : undefined),
    );
    this.entries.set(job.id, { job, controller, ended });
    return job;
  }

  /** One that has ended stays as it is. */
  cancel(id: string): Job {
    const { job, controller } = this.entry(id);
    if (isActive(job)) controller.abort();
    return job;
  }

  /** Gives the job once it has ended, or after so many seconds. */
  async wait(id: string, seconds: number): Promise<Job> {
    const { job, ended } = this.entry(id);
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([ended, new Promise((resolve) => (timer = setTimeout(resolve, seconds * 1000)))]);
    clearTimeout(timer);
    return job;
  }

  private entry(id: string): Entry {
    const entry = this.entries.get(id);
    if (entry) return entry;
    throw new ServerError("unknown", "there is no such job; the server may have restarted, so start the work again");
  }
}
