import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { hc } from "hono/client";
import { corpusFiles } from "../scripts/corpus.js";
import type { Api } from "../src/server/api.js";
import type { Job } from "../src/server/schemas/jobs.js";
import { inBench, inScratch, output, round, TENKAY } from "./processes.js";

const ROUTES = ["/jobs", "/companies", "/companies/quillmere/series", "/search?q=sales"];
const ROUNDS = Number(process.env.ROUNDS ?? 100);
/** A person's requests come with pauses, in which a model takes over the processor. */
const PAUSE_MILLISECONDS = 20;
const REPORTS = 8;

/** Each route's times in milliseconds, in order of size. */
async function timeRoutes(url: string): Promise<number[][]> {
  const times = ROUTES.map((): number[] => []);
  for (let turn = 0; turn < ROUNDS; turn++) {
    for (const [at, route] of ROUTES.entries()) {
      await sleep(PAUSE_MILLISECONDS);
      const started = performance.now();
      const response = await fetch(url + route);
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`${route} gave ${response.status}`);
      times[at]?.push(performance.now() - started);
    }
  }
  return times.map((own) => own.sort((a, b) => a - b));
}

async function measure(url: string): Promise<object[]> {
  const api = hc<Api>(url);
  const jobOf = async (response: Promise<{ json(): Promise<unknown> }>): Promise<Job> =>
    (await (await response).json()) as Job;
  await jobOf(api.jobs.$post({ query: { wait: 60 }, json: { kind: "refresh" } }));
  await timeRoutes(url);
  const idle = await timeRoutes(url);

  const latest = await api.filings.$get({ query: { limit: 200 } });
  const filings = latest.ok
    ? (await latest.json()).filter(({ cover }) => cover.form === "10-K").map(({ id }) => id)
    : [];
  const { id } = await jobOf(api.jobs.$post({ query: {}, json: { kind: "risk", filings } }));
  const state = (): Promise<Job> => jobOf(api.jobs[":id"].$get({ param: { id }, query: {} }));
  for (let job = await state(); !job.progress?.activity.endsWith("reading"); job = await state()) {
    if (job.endedAt) throw new Error(`the model did not run: ${job.error?.message}`);
    await sleep(200);
  }
  const busy = await timeRoutes(url);
  if ((await state()).status !== "running") throw new Error("the model's run ended before the timing did");

  const quantile = (times: number[] = [], share: number): number =>
    times[Math.floor(share * (times.length - 1))] as number;
  return ROUTES.map((route, at) => ({
    route,
    "idle, ms": round(quantile(idle[at], 0.5), 1),
    "model running, ms": round(quantile(busy[at], 0.5), 1),
    ratio: round(quantile(busy[at], 0.5) / quantile(idle[at], 0.5)),
    "ratio at the 95th percentile": round(quantile(busy[at], 0.95) / quantile(idle[at], 0.95)),
  }));
}

/** The API's latency while idle, and while the local scorer reads real risk factors with nothing cached. */
export function server(): Promise<void> {
  return inScratch(async (folder) => {
    const reports = corpusFiles().filter(({ form, path }) => form === "10-K" && /-202\d-/.test(path));
    const paths = reports.slice(0, REPORTS).map(({ path }) => path);
    output([...TENKAY, "add", inBench("../examples"), ...paths, "--workspace", folder]);
    const [program, ...args] = [...TENKAY, "serve", "--workspace", folder, "--port", "0"];
    const serving = spawn(program, args, {
      env: { ...process.env, TENKAY_CACHE: folder },
      stdio: ["ignore", "pipe", "inherit"],
    });
    try {
      const [line] = await once(serving.stdout, "data");
      console.log(`Median latency of the API, over ${ROUNDS} requests to each route`);
      console.table(await measure(`${/http\S+/.exec(String(line))?.[0]}/api`));
    } finally {
      serving.kill();
      await once(serving, "exit");
    }
  });
}
