import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export interface Serving {
  url: string;
  stop(): Promise<void>;
}

/** Runs the built `tenkay serve` or `tenkay demo` on a free port. It does not poll EDGAR. */
export async function startServer(args: readonly string[], env: NodeJS.ProcessEnv = process.env): Promise<Serving> {
  const child = spawn(process.execPath, [MAIN, ...args, "--port", "0", "--no-watch"], { env });
  const exited = once(child, "exit");
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const [line] = await Promise.race([once(child.stdout, "data"), exited]);
  const url = String(line).match(/http:\/\/[^\s/]+/)?.[0];
  if (!url) throw new Error(`The server did not start: ${said}`);
  return {
    url,
    async stop() {
      child.kill();
      await exited;
    },
  };
}
