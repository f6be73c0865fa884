import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { emptyFolder } from "./support/folders.js";

const RELEASE = "node_modules/tenkay/examples/quillmere/2025-q2-release.txt";
const MODEL = resolve("test/fixtures/models/bert");

// `npm test` hands this project's .npmrc down as variables, which a user would not have.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/onnxruntime|^tenkay/i.test(name)));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

function repositoryOfWorkingTree() {
  const folder = emptyFolder();
  const files = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((path) => existsSync(path))) cpSync(file, join(folder, file));
  run(folder, "git", "init");
  run(folder, "git", "add", ".");
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  run(folder, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "-m", "Copy the working tree");
  return folder;
}

// npm builds and packs a git dependency as it would for the registry, so this checks the packed package too.
test("a git URL installs into an empty folder, runs, and has types", { timeout: 400_000 }, () => {
  const folder = emptyFolder();
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", `git+${pathToFileURL(repositoryOfWorkingTree())}`);
  expect(readdirSync(join(folder, "node_modules"))).not.toContain("onnxruntime-node");
  const runtime = join(folder, "node_modules/tenkay/runtime");
  expect(readdirSync(runtime)).toContain("LICENSE");
  expect(readdirSync(join(runtime, "bin/napi-v6"))).toEqual(["darwin", "linux", "win32"]);

  const tenkay = (...args) => run(folder, "npx", "--no-install", "tenkay", ...args);
  expect(tenkay("segments", RELEASE)).toMatch(/Motion Control +business +234,000,000/);

  const { tokens, chunks } = JSON.parse(tenkay("embed", RELEASE, "--model", MODEL, "--no-cache", "--json"));
  expect(tokens).toBeGreaterThan(100);
  expect(chunks.length).toBeGreaterThan(0);
  for (const { span, vector } of chunks) {
    expect(span[1]).toBeGreaterThan(span[0]);
    expect(vector.map(Number.isFinite)).toEqual(Array(16).fill(true));
  }

  const program =
    'import { parseDocument, readSegments } from "tenkay";\nconst value: string = readSegments(parseDocument("")).figures[0].value;';
  writeFileSync(join(folder, "use.ts"), program);
  expect(() => run(folder, resolve("node_modules/.bin/tsc"), "--noEmit", "--module", "nodenext", "use.ts")).toThrow(
    expect.objectContaining({
      stdout: expect.stringMatching(/^use\.ts.*'number' is not assignable to type 'string'\.\n$/),
    }),
  );
});
