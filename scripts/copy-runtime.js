import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const SOURCE = "node_modules/onnxruntime-node";
const TARGET = "runtime";
/** A second copy of the macOS library, and the CUDA files that its install script may have fetched. */
const UNUSED = /\.map$|^libonnxruntime\.\d+\.\d+\.\d+\.dylib$|onnxruntime_providers_/;

/**
 * Copies ONNX Runtime to where `#onnxruntime` points. As a dependency it would run its install script for every user,
 * which downloads CUDA files from outside the registry and fails the install where that is blocked.
 */
export function copyRuntime() {
  const { version, license } = JSON.parse(readFileSync(join(SOURCE, "package.json"), "utf8"));
  const manifest = `${JSON.stringify({ type: "commonjs", version, license }, null, 2)}\n`;
  const manifestPath = join(TARGET, "package.json");
  if (existsSync(manifestPath) && readFileSync(manifestPath, "utf8") === manifest) return;

  rmSync(TARGET, { recursive: true, force: true });
  const filter = (path) => !UNUSED.test(basename(path));
  for (const folder of ["bin", "dist"]) cpSync(join(SOURCE, folder), join(TARGET, folder), { recursive: true, filter });
  cpSync("scripts/runtime-licence.txt", join(TARGET, "LICENSE"));
  // Written last, so that an interrupted copy is never taken for a current one.
  writeFileSync(manifestPath, manifest);
}
