import { execFile, spawnSync } from "node:child_process";

export const tenkay = (...args: string[]) =>
  spawnSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8", maxBuffer: 1e9 });

export const objects = ({ stdout }: { stdout: string }) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Leaves this process free to answer the command's requests. */
export const tenkayAsync = (...args: string[]) =>
  new Promise<{ stdout: string; stderr: string; status: unknown }>((resolve) => {
    execFile(process.execPath, ["dist/cli/main.js", ...args], (error, stdout, stderr) =>
      resolve({ stdout, stderr, status: error?.code ?? 0 }),
    );
  });
