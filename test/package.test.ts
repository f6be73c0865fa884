import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("the packed package installs into an empty folder, runs, and has types", () => {
  const folder = mkdtempSync(join(tmpdir(), "tenkay-package-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

  // Other tests are using dist/, so it is packed as it is and not rebuilt.
  const tarball = run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], ".").trim().split("\n").at(-1);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  run("npm", ["install", "--prefer-offline", "--no-audit", `./${tarball}`]);
  const release = "node_modules/tenkay/examples/quillmere/2025-q2-release.txt";
  expect(run("npx", ["--no-install", "tenkay", "segments", release])).toMatch(/Motion Control +business +234,000,000/);

  const program =
    'import { parseDocument, readSegments } from "tenkay";\nconst value: string = readSegments(parseDocument("")).figures[0].value;';
  writeFileSync(join(folder, "use.ts"), program);
  expect(() => run(resolve("node_modules/.bin/tsc"), ["--noEmit", "--module", "nodenext", "use.ts"])).toThrow(
    expect.objectContaining({
      stdout: expect.stringMatching(/^use\.ts.*'number' is not assignable to type 'string'\.\n$/),
    }),
  );
});
