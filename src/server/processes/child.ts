import { Worker } from "node:worker_threads";
import type { Progress } from "../../models/options.js";
import { Workspace } from "../../workspace/workspace.js";
import { failureOf } from "../errors.js";
import type { Settings } from "../settings.js";
import type { Context, Order, Report } from "./messages.js";
import { queries } from "./queries.js";
import { work } from "./work.js";

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** It has a thread of its own, because a model or a parser may keep the main one from seeing the server go. */
const WATCHDOG = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 250)`;

const settings: Settings = JSON.parse(process.env.TENKAY_SERVER_SETTINGS as string);
const tasks = { ...queries, ...work };
const report = (message: Report): unknown => process.send?.(message);

let workspace: Workspace | undefined;
let last = { activity: "", at: 0 };

function onProgress(progress: Progress): void {
  const now = performance.now();
  if (progress.activity === last.activity && now - last.at < MILLISECONDS_BETWEEN_REPORTS) return;
  last = { activity: progress.activity, at: now };
  report({ type: "progress", progress });
}

async function carryOut({ name, input }: Order): Promise<void> {
  try {
    workspace ??= await Workspace.open(settings.location);
    const task = tasks[name] as (context: Context, ...input: unknown[]) => unknown;
    report({ type: "done", output: await task({ workspace, settings, onProgress }, ...input) });
  } catch (error) {
    report({ type: "failed", failure: failureOf(error, settings, (message) => report({ type: "problem", message })) });
  }
}

new Worker(WATCHDOG, { eval: true }).unref();
// Ctrl-C reaches the whole group, and it is for the server to end its children.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", carryOut);
report({ type: "ready" });
