import { expect, onTestFinished, test } from "vitest";
import { serve } from "../dist/index.js";
import { openDatabase } from "../src/workspace/database/open.js";
import { gateOf } from "../src/workspace/edgar-access.js";
import { Workspace } from "../src/workspace/workspace.js";
import { objects, tenkay } from "./support/command.js";
import { emptyFolder } from "./support/folders.js";
import { addressIn, startPostgres } from "./support/postgres.js";
import { emptyLocation, workspaceWith } from "./support/workspace.js";

const FIGURE = { segment: "motion control", metric: "net sales", periodEnd: "2025-05-03" };

/** By the database's own list of tables, so that one that the copy forgets is seen. */
async function contentsOf(folder) {
  const database = await openDatabase(folder);
  const tables = (await database.introspection.getTables()).filter(({ name }) => !name.startsWith("passage_words"));
  const rowsIn = async (name) =>
    (await database.selectFrom(name).selectAll().execute())
      .map((row) =>
        JSON.stringify(row, (_, value) =>
          value instanceof ArrayBuffer ? Buffer.from(value).toString("base64") : value,
        ),
      )
      .sort();
  return Object.fromEntries(await Promise.all(tables.map(async ({ name }) => [name, await rowsIn(name)])));
}

test("a workspace goes to PostgreSQL and back whole, and is served and edited there", async () => {
  const [first, address, last] = [emptyFolder(), await emptyLocation(), emptyFolder()];
  const workspace = await workspaceWith(["examples/quillmere"], first);
  await workspace.correct("quillmere", { ...FIGURE, action: "set", value: 1 });
  await workspace.risks.outline((await workspace.search("suppliers")).hits[0].filing.id);
  const prediction = { label: "a", confidence: 1 / 3, novelty: Math.PI, unfamiliar: true, nearest: [] };
  const input = { page: 1, text: "é 😀", image: Uint8Array.of(0, 255, 92) };
  await workspace.pages.keep({ engine: { model: { name: "m" } }, labels: ["a"] }, "a.pdf", { input, prediction });

  const copied = tenkay("copy", address, "--workspace", first);
  expect(copied.stdout).toMatch(/^postgres:\/\/localhost\/\w+: copied 6 filings/);
  expect(objects(tenkay("copy", last, "--database", address, "--json"))).toEqual([{ to: last, filings: 6 }]);
  expect(await contentsOf(last)).toEqual(await contentsOf(first));
  await expect(workspace.copyTo(address)).rejects.toThrow(/is not empty/);
  await expect(workspace.copyTo(first)).rejects.toThrow(/is not empty/);

  const shared = await workspaceWith([], address);
  expect(await shared.history("quillmere")).toEqual(await workspace.history("quillmere"));
  expect(await shared.pages.list()).toEqual(await workspace.pages.list());
  expect((await shared.pages.summary()).waiting).toBe(1);
  expect((await shared.correct("quillmere", { ...FIGURE, action: "set", value: 2 })).id).toBe(2);
  const server = await serve({ database: address, port: 0, watch: false });
  onTestFinished(() => server.close());
  expect((await (await fetch(`${server.url}/api/search?q=suppliers%00`)).json()).hits).not.toHaveLength(0);
});

test("machines that start at once make one workspace, store a filing once, and take turns at EDGAR", async () => {
  const address = await emptyLocation();
  const machines = await Promise.all([1, 2, 3].map(() => workspaceWith([], address)));
  const added = await Promise.all(machines.map((machine) => machine.add(["examples/quillmere"])));
  expect(added.flat().filter(({ status }) => status === "added")).toHaveLength(6);
  const databases = await Promise.all(machines.map(() => openDatabase(address)));
  const waits = await Promise.all(
    databases.map((database) =>
      gateOf(database)
        .enter(60_000)
        .finally(() => database.destroy()),
    ),
  );
  expect(waits.filter((wait) => wait === 0)).toHaveLength(1);
});

test("a crash of the database fails the command that it cuts off, and the same command then completes it", async () => {
  const server = startPostgres();
  onTestFinished(server.stop);
  const address = addressIn(server.folder, "postgres");
  await expect(Workspace.open(address, { create: false })).rejects.toThrow(
    /there is no workspace in postgres:\/\/localhost\/postgres;/,
  );
  const workspace = await workspaceWith([], address);
  const told = [];
  const onFiling = ({ id }) => told.push(id) === 2 && server.crash();
  await expect(workspace.add(["examples/quillmere"], { onFiling })).rejects.toMatchObject({
    code: "storage",
    message: expect.not.stringContaining("secret"),
  });
  server.start();
  const again = await workspace.add(["examples/quillmere"]);
  expect(again.map(({ status, id }) => (status === "added" ? status : id))).toEqual([
    ...told,
    ...Array(4).fill("added"),
  ]);
  await expect(Workspace.open(addressIn(server.folder, "absent"))).rejects.toThrow(
    /does not exist\); create that database first/,
  );
});
