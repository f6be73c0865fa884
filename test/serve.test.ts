import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../src/server/serve.js";
import { Workspace } from "../src/workspace/workspace.js";
import { clientOf } from "./support/api.js";
import { CONTACT } from "./support/edgar.js";
import { emptyFolder } from "./support/folders.js";
import { edgarListing, FEED, feed, RELEASES } from "./support/followed-company.js";
import { tiny } from "./support/models.js";

const PATIENCE = { timeout: 60_000, interval: 100 };

async function started(args, env = {}) {
  const command = spawn(process.execPath, ["dist/cli/main.js", ...args, "--port", "0"], {
    env: { ...process.env, ...env },
  });
  onTestFinished(() => command.kill("SIGKILL"));
  const [line] = await once(command.stdout, "data");
  return { command, api: clientOf(/http\S+/.exec(line)[0]) };
}

/** A process that has ended stays listed until something collects it. */
function living() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
}

test("the demo serves the examples, and leaves nothing behind", async () => {
  const temporary = emptyFolder();
  const { command, api } = await started(["demo"], { TMPDIR: temporary });
  expect((await api.get("/status")).demo).toBe(true);
  expect((await api.get("/companies/quillmere/series")).blocks[0].metric).toBe("Revenue");
  await api.upload("waiting.txt", Buffer.from("text"));
  command.kill("SIGINT");
  expect(await once(command, "exit")).toEqual([0, null]);
  expect([readdirSync(temporary), existsSync(process.env.TENKAY_WORKSPACE)]).toEqual([[], false]);
});

test("when the server is killed, so is a model that is running", async () => {
  const { command, api } = await started(["serve", "--explain-model", tiny("bart")]);
  const { id } = await api.post("/jobs", { kind: "explain", text: "net sales ".repeat(12), labels: [..."abcdefghij"] });
  await expect.poll(async () => (await api.get(`/jobs/${id}`)).progress?.activity, PATIENCE).toBe("explaining");
  const children = living().flatMap(([pid, parent]) => (Number(parent) === command.pid ? pid : []));
  expect(children.length).toBeGreaterThan(1);
  command.kill("SIGKILL");
  await expect.poll(() => living().filter(([pid]) => children.includes(pid)), { timeout: 3000 }).toEqual([]);
});

test("EDGAR is asked only with a contact and for a followed company, whose new filings then arrive", async () => {
  const edgar = await edgarListing(RELEASES[0]);
  const server = await serve({ port: 0, edgarUrl: edgar.url, interval: 1 });
  onTestFinished(server.close);
  const api = clientOf(server.url);
  const add = () => api.job({ kind: "add", targets: ["qlmr", "docs"], since: "2025-01-01" });
  await expect(add()).rejects.toMatchObject({ status: 428, code: "contact" });
  await api.put("/contact", { contact: CONTACT });
  expect([(await api.get("/status")).watching.state, edgar.requests]).toEqual(["waiting", []]);

  // There is a folder called docs, and it is not read.
  expect((await add()).result.filings).toMatchObject([
    { origin: "docs", status: "failed" },
    { status: "added", company: { tickers: ["QLMR"] } },
  ]);
  edgar.routes[FEED] = feed(RELEASES[1]);
  const found = async () =>
    new Set((await api.get("/search?q=sales&limit=100")).hits.map(({ filing }) => filing.origin));
  await expect.poll(found, PATIENCE).toEqual(new Set([RELEASES[0].accession, RELEASES[1].accession]));
  expect((await api.get("/status")).watching).toMatchObject({ state: "watching", problems: [] });
  await server.close();

  const [workspace, news] = [await Workspace.open(), []];
  await workspace.watch({ once: true, edgarUrl: edgar.url, onNews: ({ filing }) => news.push(filing.origin) });
  await workspace.close();
  expect(news).toEqual([RELEASES[1].accession]);
});

test("what keeps it from starting is an error that says what to do", async () => {
  const { url, close } = await serve({ port: 0 });
  onTestFinished(close);
  await expect(serve({ port: Number(new URL(url).port) })).rejects.toThrow(/in use; choose another/);
  await expect(serve({ port: 0, forecasters: ["docs"] })).rejects.toThrow(/holds no forecaster/);
});
