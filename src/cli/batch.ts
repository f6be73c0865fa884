import { listInputs } from "../document/folders.js";
import { onThreads, PARALLEL_BYTES } from "../threads.js";
import { failure, type Job, type Outcome, runTask, type Task, VIEWS } from "./job.js";
import { fail, print, tell } from "./streams.js";

const LARGE_FILE_BYTES = 20_000_000;

async function* inTurn(tasks: Task[]): AsyncGenerator<Outcome> {
  for (const task of tasks) yield runTask(task);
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
  const worker = new URL("./worker.js", import.meta.url).href;
  const outcomes = parallel
    ? onThreads(tasks, { worker, threads }, ({ file }, error) => failure(file, error))
    : inTurn(tasks);
  for await (const { file, output, warnings, error } of outcomes) {
    for (const chunk of output) await print(chunk);
    for (const warning of warnings) tell(`warning: ${file}: ${warning}`);
    if (error !== null) fail(`${file}: ${error}`);
  }
}
