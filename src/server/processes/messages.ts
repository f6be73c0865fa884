import type { Progress } from "../../models/options.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Failure } from "../errors.js";
import type { Settings } from "../settings.js";
import type { queries } from "./queries.js";
import type { work } from "./work.js";

/** What a task has at hand in its process. */
export interface Context {
  workspace: Workspace;
  settings: Settings;
  onProgress(progress: Progress): void;
}

type Tasks = typeof queries & typeof work;

export type TaskName = keyof Tasks;
export type Input<Name extends TaskName> = Tasks[Name] extends (context: Context, ...input: infer Rest) => unknown
  ? Rest
  : never;
export type Output<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export interface Order {
  name: TaskName;
  input: unknown[];
}

export type Report =
  | { type: "ready" }
  | { type: "progress"; progress: Progress }
  | { type: "problem"; message: string }
  | { type: "done"; output: unknown }
  | { type: "failed"; failure: Failure };
