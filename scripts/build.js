import { execSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";
import { build } from "vite";
import { copyRuntime } from "./copy-runtime.js";

copyRuntime();
rmSync("dist", { recursive: true, force: true });
execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });
// Bundled, the command starts about 30 ms sooner.
buildSync({
  entryPoints: ["src/cli/main.ts", "src/cli/worker.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});
chmodSync("dist/cli/main.js", 0o755);
await build({ configFile: "web/vite.config.ts", logLevel: "warn" });
