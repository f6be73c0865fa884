/** Below this much to parse, starting threads and warming them up costs more than they save. */
export const PARALLEL_BYTES = 20_000_000;
/** Results wait their turn, so only this many per thread are started ahead. */
const TASKS_AHEAD = 4;

/** Runs the default export of the module `worker` on each task, and gives the results in the tasks' order. */
export async function* onThreads<Task, Result>(
  tasks: Iterable<Task> | AsyncIterable<Task>,
  { worker, threads }: { worker: string; threads: number },
  onCrash: (task: Task, error: unknown) => Result,
): AsyncGenerator<Result> {
  const { Tinypool } = await import("tinypool");
  // The parent's options, such as --eval, may not suit a worker.
  const pool = new Tinypool({ filename: worker, minThreads: threads, maxThreads: threads, execArgv: [] });
  const started: { result: Promise<Result>; isDone: boolean }[] = [];
  const next = (): Promise<Result> => started.shift()?.result as Promise<Result>;
  try {
    for await (const task of tasks) {
      const run = { result: pool.run(task).catch((error: unknown) => onCrash(task, error)), isDone: false };
      run.result.then(() => Object.assign(run, { isDone: true }));
      started.push(run);
      while (started.length > threads * TASKS_AHEAD || started[0]?.isDone) yield next();
    }
    while (started.length > 0) yield next();
  } finally {
    await pool.destroy();
  }
}
