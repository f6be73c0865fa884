import { type Failure, failureOf } from "./errors.js";
import { Jobs } from "./jobs/jobs.js";
import { Upkeep } from "./jobs/upkeep.js";
import { Pool } from "./processes/pool.js";
import type { ServeOptions, Settings } from "./settings.js";
import { Uploads } from "./uploads.js";

/** What the routes work with. The server's own process never opens the workspace, so nothing can stall it. */
export interface Services {
  settings: Settings;
  demo: boolean;
  /** For what a request waits for. */
  readers: Pool;
  /** For pictures of pages, which are slow and are asked for many at a time. */
  painters: Pool;
  /** For jobs that add or analyse filings, and for those that run a model. Neither kind waits for the other. */
  adders: Pool;
  models: Pool;
  jobs: Jobs;
  upkeep: Upkeep;
  uploads: Uploads;
  failureOf(error: unknown): Failure;
  close(): Promise<void>;
}

/** Enough that a large filing and its cells, asked for together, leave one free. */
const READERS = 4;

export function startServices(settings: Settings, options: ServeOptions): Services {
  const { uploadLimit = 100, watch = true, interval = 60, demo = false, onProblem = console.error } = options;
  const background = (): Pool => new Pool(settings, { size: 1, isBackground: true, onProblem });
  const readers = new Pool(settings, { size: READERS, isBackground: false, onProblem });
  const painters = new Pool(settings, { size: 1, isBackground: false, onProblem });
  const [adders, models, keepers] = [background(), background(), background()];
  const toFailure = (error: unknown): Failure => failureOf(error, settings, onProblem);
  const jobs = new Jobs(toFailure);
  const upkeep = new Upkeep({ readers, pool: keepers, jobs }, { watch, interval, onProblem });
  const uploads = new Uploads(uploadLimit * 1e6);

  async function close(): Promise<void> {
    upkeep.close();
    await Promise.all([readers, painters, adders, models, keepers].map((pool) => pool.close()));
    await uploads.close();
  }

  return { settings, demo, readers, painters, adders, models, jobs, upkeep, uploads, failureOf: toFailure, close };
}
