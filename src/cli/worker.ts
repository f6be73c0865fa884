import { type Outcome, runTask, type Task } from "./job.js";

/** Only plain data can go back to the main thread, so the output is made here and now. */
export default async function runOnThread(task: Task): Promise<Outcome> {
  const outcome = await runTask(task);
  return { ...outcome, output: [...outcome.output] };
}
