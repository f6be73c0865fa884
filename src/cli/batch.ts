import { listInputs } from "./inputs.js";
import { failure, type Job, type Outcome, runTask, type Task, VIEWS } from "./job.js";
import { fail, print, tell } from "./streams.js";

/** Below this, starting threads and warming them up costs more than they save. */
const PARALLEL_BYTES = 20_000_000;
const LARGE_FILE_BYTES = 20_000_000;
/** Results wait their turn to be printed, so only this many per thread are started ahead. */
const TASKS_AHEAD = 4;

async function* inTurn(tasks: Task[]): AsyncGenerator<Outcome> {
  for (const task of tasks) yield runTask(task);
}

async function* onThreads(tasks: Task[], threads: number): AsyncGenerator<Outcome> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
  });
  const started: Promise<Outcome>[] = [];
  for (const task of tasks) {
    started.push(pool.run(task).catch((error: unknown) => failure(task.file, error)));
    if (started.length > threads * TASKS_AHEAD) yield* started.splice(0, 1);
  }
  yield* started;
  await pool.destroy();
}

/** Runs a job on each file and prints the results in the order given. A file that fails does not stop the rest. */
export async function runBatch(paths: readonly string[], job: Job, mostThreads: number): Promise<void> {
  const inputs = listInputs(paths);
  const tasks = inputs.map(({ file }) => ({ ...job, file }));
  const threads = Math.min(mostThreads, tasks.length);
  const parallel = threads > 1 && inputs.reduce((sum, input) => sum + input.bytes, 0) > PARALLEL_BYTES;

  // V8 lets its heap grow to several times what is live. For a large file, a little time buys a lower peak.
  if (inputs.some(({ bytes }) => bytes > LARGE_FILE_BYTES))
    (await import("node:v8")).setFlagsFromString("--heap-growing-percent=30");

  if (job.format === "csv") await print((await VIEWS[job.command]()).csvHeader ?? "");
  for await (const { file, output, warnings, error } of parallel ? onThreads(tasks, threads) : inTurn(tasks)) {
    for (const chunk of output) await print(chunk);
    for (const warning of warnings) tell(`warning: ${file}: ${warning}`);
    if (error !== null) fail(`${file}: ${error}`);
  }
}
