import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../errors.js";
import type { Pool } from "../processes/pool.js";
import type { Job } from "../schemas/jobs.js";
import type { Jobs, Plan } from "./jobs.js";

export interface Watching {
  /** It is `waiting` until a company is followed and a contact is set. */
  state: "off" | "waiting" | "watching";
  checkedAt: string | null;
  /** Of the last poll. */
  problems: string[];
}

/** What the server does unasked: it polls EDGAR for the followed companies, and does the workspace's pending work. */
export class Upkeep {
  watching: Watching;
  private latest?: Job;
  private readonly stop = new AbortController();

  constructor(
    private readonly parts: { readers: Pool; pool: Pool; jobs: Jobs },
    private readonly options: { watch: boolean; interval: number; onProblem(message: string): void },
  ) {
    this.watching = { state: options.watch ? "waiting" : "off", checkedAt: null, problems: [] };
  }

  /** Runs until `close`. */
  async run(): Promise<void> {
    const { signal } = this.stop;
    while (!signal.aborted) {
      await this.catchUp();
      if (this.options.watch && (await this.poll())) await this.catchUp();
      await sleep(this.options.interval * 1000, undefined, { signal }).catch(() => {});
    }
  }

  /** Starts a job if work is pending. After one was cancelled or failed, it waits for `resume`. */
  async catchUp(): Promise<void> {
    const { readers, jobs } = this.parts;
    if (this.latest && this.latest.status !== "done") return;
    try {
      const { stale, unindexed } = await readers.ask("pending");
      if (stale + unindexed > 0) this.latest = jobs.start({ kind: "refresh" }, this.plan());
    } catch (error) {
      if (!this.stop.signal.aborted) this.options.onProblem(`pending work was put off: ${messageOf(error)}`);
    }
  }

  resume(): void {
    this.latest = undefined;
    void this.catchUp();
  }

  plan(): Plan {
    return { label: "Bring filings up to date", run: (options) => this.parts.pool.run("refresh", [{}], options) };
  }

  close(): void {
    this.stop.abort();
  }

  /** Whether it asked EDGAR. */
  private async poll(): Promise<boolean> {
    const { readers, pool } = this.parts;
    try {
      const isWanted =
        (await readers.ask("contact")) && (await readers.ask("companies")).some(({ followed }) => followed);
      this.watching.state = isWanted ? "watching" : "waiting";
      if (!isWanted) return false;
      this.watching.problems = await pool.ask("poll");
      this.watching.checkedAt = new Date().toISOString();
    } catch (error) {
      this.watching.problems = [messageOf(error)];
    }
    return true;
  }
}
