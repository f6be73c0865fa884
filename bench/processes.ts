import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export type CommandLine = [program: string, ...args: string[]];

export const inBench = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const dataset = (name: string): string => inBench(`../../shared/datasets/${name}`);
export const PYTHON: string = inBench(".venv/bin/python");
export const TENKAY: CommandLine = [process.execPath, inBench("../dist/cli/main.js")];

/** Holds a process, with its garbage collector and compiler threads, to one core. */
export const onOneCore = (command: CommandLine): CommandLine => ["taskset", "--cpu-list", "0", ...command];

export function output([program, ...args]: CommandLine): string {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

const PEERS = {
  parsers: ["edgartools", "doc2dict", "datamule"],
  models: ["torch", "transformers", "accelerate", "shap", "scikit-learn"],
  spot: ["scikit-learn", "xgboost-cpu"],
};

export const round = (value: number, digits = 2): number => Number(value.toFixed(digits));

export function installPeers(kind: keyof typeof PEERS): void {
  process.env.HF_HUB_DISABLE_TELEMETRY = "1";
  output(["python3", "-m", "venv", inBench(".venv")]);
  output([PYTHON, "-m", "pip", "install", "--quiet", "--upgrade", ...PEERS[kind]]);
}

/** The median wall-clock time of a command, start-up included. */
export function medianSeconds([program, ...args]: CommandLine, runs: number): number {
  const times = Array.from({ length: runs }, () => {
    const started = performance.now();
    const { status } = spawnSync(program, args, { stdio: "ignore" });
    if (status !== 0) throw new Error(`${program} ${args[1]} exited with ${status}`);
    return (performance.now() - started) / 1000;
  });
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)] as number;
}

/** A Node command's peak resident memory, in MB. */
export function peakMegabytes([program, ...args]: CommandLine): number {
  const report = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  const { stderr } = spawnSync(program, ["--import", report, ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  return (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
}

export async function inScratch<Result>(work: (folder: string) => Result | Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "tenkay-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
