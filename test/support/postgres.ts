import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPostgres } from "../../scripts/postgres.js";

/** A server of its own, reached only through a socket in a temporary folder. PostgreSQL refuses to run as root. */
export function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "tenkay-postgres-"));
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chmodSync(folder, 0o777);
  const run = (program: string, ...args: string[]) => {
    const [command, ...rest] = [...(isRoot ? ["runuser", "-u", "postgres", "--"] : []), join(findPostgres(), program)];
    execFileSync(command, [...rest, "-D", join(folder, "data"), ...args], { cwd: folder, stdio: "pipe" });
  };
  const control = (...args: string[]) =>
    run("pg_ctl", "-l", join(folder, "log"), "-o", `-k ${folder} -h '' -c fsync=off`, ...args);
  run("initdb", "--no-sync", "--auth=trust", "--username=tenkay", "--encoding=UTF8", "--locale=C");
  control("start");
  return {
    folder,
    crash: () => control("stop", "-m", "immediate"),
    start: () => control("start"),
    stop() {
      control("stop", "-m", "immediate");
      rmSync(folder, { recursive: true });
    },
  };
}

export const addressIn = (folder: string, database: string): string =>
  `postgres://tenkay:secret@localhost/${database}?host=${folder}`;

export default function setup({ provide }) {
  const { folder, stop } = startPostgres();
  provide("postgres", folder);
  return stop;
}
