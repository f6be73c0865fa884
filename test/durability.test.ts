import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { Random } from "../src/tensor/random.js";
import { objects, tenkay, tenkayAsync } from "./support/command.js";
import { emptyFolder } from "./support/folders.js";
import { workspaceWith } from "./support/workspace.js";

const add = (folder) => [
  "add",
  "examples/quillmere",
  "examples/brindlewick",
  "--company",
  "brindlewick",
  "--json",
  "--workspace",
  folder,
];
const acknowledged = (stdout) => objects({ stdout: stdout.slice(0, stdout.lastIndexOf("\n") + 1) }).map(({ id }) => id);

async function contentsOf(folder) {
  const workspace = await workspaceWith([], folder);
  return Promise.all((await workspace.companies()).map(({ id }) => workspace.history(id)));
}

/** The workspace opens, holds whatever was acknowledged, and after a rerun is what a clean run makes. */
async function expectToRecover(folder, stdout, clean) {
  const workspace = await workspaceWith([], folder);
  const stored = (await workspace.companies()).flatMap(({ filings }) => filings);
  expect(stored).toEqual(expect.arrayContaining(acknowledged(stdout)));
  await workspace.add(["examples/quillmere", "examples/brindlewick"], { company: "brindlewick" });
  expect(JSON.stringify(await contentsOf(folder))).toBe(clean);
  return stored.length;
}

let firstRun: Promise<{ milliseconds: number; clean: string }> | undefined;

/** What an unbroken run makes, and how long it takes. */
function cleanRun() {
  firstRun ??= (async () => {
    const [folder, started] = [emptyFolder(), performance.now()];
    expect(tenkay(...add(folder)).status).toBe(0);
    return { milliseconds: performance.now() - started, clean: JSON.stringify(await contentsOf(folder)) };
  })();
  return firstRun;
}

/** Each falls in its own slice of the run, so that a few cover it all. Set the variable for a longer trial. */
const KILLS = Number(process.env.TENKAY_TEST_KILLS ?? 15);

test(`\`add\` outlasts ${KILLS} kills at random moments`, async () => {
  const { milliseconds, clean } = await cleanRun();
  const random = new Random("kills");
  const stored = new Set();
  for (let kill = 0; kill < KILLS; kill++) {
    const folder = emptyFolder();
    const child = spawn(process.execPath, ["dist/cli/main.js", ...add(folder)]);
    let stdout = "";
    child.stdout.on("data", (text) => {
      stdout += text;
    });
    const timer = setTimeout(() => child.kill("SIGKILL"), ((kill + random.uniform()) / KILLS) * milliseconds);
    await once(child, "close");
    clearTimeout(timer);
    stored.add(await expectToRecover(folder, stdout, clean));
  }
  expect(stored.size).toBeGreaterThan(2);
}, 400_000);

test.runIf(process.platform === "linux").each([20, 300, 700])(
  "`add` outlasts a disk that is full after %i kB",
  async (kilobytes) => {
    const folder = emptyFolder();
    const limited = [
      "-c",
      `ulimit -f ${kilobytes}; exec "$@"`,
      "-",
      process.execPath,
      "dist/cli/main.js",
      ...add(folder),
    ];
    const { stdout, stderr, status } = spawnSync("bash", limited, { encoding: "utf8" });
    expect({ status, stderr }).toEqual({
      status: 1,
      stderr: expect.stringMatching(/^error: the workspace .* free some disk space/),
    });
    await expectToRecover(folder, stdout, (await cleanRun()).clean);
  },
);

test("three commands at once on a new workspace store each filing once", async () => {
  const folder = emptyFolder();
  const runs = await Promise.all([1, 2, 3].map(() => tenkayAsync(...add(folder))));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(runs.flatMap(objects).filter(({ status }) => status === "added")).toHaveLength(12);
  expect(JSON.stringify(await contentsOf(folder))).toBe((await cleanRun()).clean);
});
