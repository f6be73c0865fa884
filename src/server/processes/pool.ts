import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { constants, setPriority } from "node:os";
import type { Progress } from "../../models/options.js";
import { ServerError } from "../errors.js";
import type { Settings } from "../settings.js";
import type { Input, Order, Output, Report, TaskName } from "./messages.js";

export interface PoolOptions {
  /** The most processes at once. */
  size: number;
  /** It yields the processor to everything else, and keeps no idle process for long. */
  isBackground: boolean;
  onProblem(message: string): void;
}

export interface RunOptions {
  /** It kills the task's process. */
  signal?: AbortSignal;
  onStart?(): void;
  onProgress?(progress: Progress): void;
}

interface Task extends RunOptions {
  order: Order;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface Member {
  process: ChildProcess;
  isReady: boolean;
  task?: Task;
  idleTimer?: NodeJS.Timeout;
}

const IDLE_MILLISECONDS = 90_000;
const MOST_WAITING = 1000;

const stopping = (): ServerError => new ServerError("busy", "the server is stopping; start it again");

/** Runs tasks in child processes, one in each at a time. A thread would not do: ending one in a model's pass aborts all. */
export class Pool {
  private readonly members = new Set<Member>();
  private waiting: Task[] = [];
  private isClosed = false;

  constructor(
    private readonly settings: Settings,
    private readonly options: PoolOptions,
  ) {}

  ask<Name extends TaskName>(name: Name, ...input: Input<Name>): Promise<Output<Name>> {
    return this.run(name, input);
  }

  run<Name extends TaskName>(name: Name, input: Input<Name>, options: RunOptions = {}): Promise<Output<Name>> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw stopping();
      if (this.waiting.length >= MOST_WAITING) throw new ServerError("busy", "too many requests wait; try again soon");
      const task: Task = { ...options, order: { name, input }, resolve, reject };
      options.signal?.addEventListener("abort", () => this.cancel(task));
      this.waiting.push(task);
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const task of this.waiting.splice(0)) task.reject(stopping());
    const members = [...this.members];
    const exits = members.map(({ process }) => once(process, "exit"));
    for (const member of members) this.dismiss(member, stopping());
    await Promise.allSettled(exits);
  }

  private dispatch(): void {
    for (const member of this.members) {
      const task = member.isReady && !member.task ? this.waiting.shift() : undefined;
      if (!task) continue;
      member.task = task;
      clearTimeout(member.idleTimer);
      task.onStart?.();
      member.process.send(task.order);
    }
    const isStarting = [...this.members].some(({ isReady }) => !isReady);
    if (this.waiting.length > 0 && !isStarting && this.members.size < this.options.size) this.start();
  }

  private start(): void {
    const entry = createRequire(import.meta.url).resolve("#server-child");
    // Arguments are shown to other users, and a database's address may hold a password.
    const env = { ...globalThis.process.env, TENKAY_SERVER_SETTINGS: JSON.stringify(this.settings) };
    // The parent's options, such as --eval, may not suit a child.
    const process = fork(entry, { env, execArgv: [], serialization: "advanced" });
    const member: Member = { process, isReady: false };
    const onEnd = (cause: unknown): void => {
      if (!this.members.has(member)) return;
      const error = new ServerError("internal", `its process ended (${cause}), perhaps for lack of memory; try again`);
      // One that cannot even start would otherwise be started again for ever.
      if (!member.isReady) this.waiting.shift()?.reject(error);
      this.dismiss(member, error);
    };
    this.members.add(member);
    process.on("message", (report: Report) => this.hear(member, report));
    process.on("error", (error: NodeJS.ErrnoException) => onEnd(error.code));
    process.on("exit", (status, signal) => onEnd(signal ?? `status ${status}`));
    // At once, because threads take the priority that their process has when they start.
    if (this.options.isBackground && process.pid) setPriority(process.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  }

  private hear(member: Member, report: Report): void {
    if (!this.members.has(member)) return;
    if (report.type === "progress") member.task?.onProgress?.(report.progress);
    else if (report.type === "problem") this.options.onProblem(report.message);
    else {
      if (report.type === "done") member.task?.resolve(report.output);
      if (report.type === "failed") member.task?.reject(new ServerError(report.failure.code, report.failure.message));
      Object.assign(member, { isReady: true, task: undefined });
      member.idleTimer = setTimeout(() => {
        if (this.options.isBackground || this.members.size > 1) this.dismiss(member);
      }, IDLE_MILLISECONDS);
      this.dispatch();
    }
  }

  private cancel(task: Task): void {
    this.waiting = this.waiting.filter((other) => other !== task);
    task.reject(task.signal?.reason);
    for (const member of this.members) if (member.task === task) this.dismiss(member);
  }

  /** Every write to the workspace and the caches is atomic, so a kill is always safe. */
  private dismiss(member: Member, error?: ServerError): void {
    this.members.delete(member);
    clearTimeout(member.idleTimer);
    member.process.kill("SIGKILL");
    member.task?.reject(error);
    this.dispatch();
  }
}
