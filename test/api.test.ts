import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readXlsx } from "hucre";
import { parquetReadObjects } from "hyparquet";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { trainClassifier } from "../src/classify/training/train.js";
import { trainForecaster } from "../src/forecast/train.js";
import { sum } from "../src/learn/vectors.js";
import { serve } from "../src/server/serve.js";
import { Workspace } from "../src/workspace/workspace.js";
import { clientOf } from "./support/api.js";
import { asForecastRows, plantedRows } from "./support/forecasts.js";
import { risesAndFalls, tiny } from "./support/models.js";
import { drawRelease, pdfBytes } from "./support/pdfs.js";
import { runsIn, textAt } from "./support/rendering.js";

const folder = mkdtempSync(join(tmpdir(), "tenkay-"));
const FIGURE = { segment: "Motion Control", metric: "Revenue", periodEnd: "2025-05-03", months: 3 };
let [server, api, report] = [];

beforeAll(async () => {
  process.env.TENKAY_CACHE = join(folder, "cache");
  const workspace = await Workspace.open(folder);
  await workspace.add(["examples"]);
  await workspace.refresh();
  report = (await workspace.filings("quillmere")).at(-1).id;
  await workspace.close();
  const quick = { model: tiny("bert"), pooling: "mean", precision: "fp32", rates: [0.01], epochs: 1, threads: 1 };
  await trainForecaster(asForecastRows(plantedRows(40)), { ...quick, out: join(folder, "models", "volatility") });
  server = await serve({
    workspace: folder,
    port: 0,
    uploadLimit: 1,
    explainModel: tiny("bart"),
    headingsModel: tiny("bert"),
  });
  api = clientOf(server.url);
});

afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

const fetched = (path, options) => fetch(`${server.url}/api${path}`, options);
const cellOf = ({ blocks }) => blocks[0].rows[0].cells.find((cell) => cell?.periodEnd === FIGURE.periodEnd);

/** `fetch` does not let a script set Host. */
const statusWith = (headers, url = `${server.url}/api/jobs`) =>
  new Promise((resolve) => request(url, { headers }, (response) => resolve(response.resume().statusCode)).end());

describe("reading", () => {
  test("the home page's lists", async () => {
    expect(await api.get("/status")).toMatchObject({ contact: null, limits: { uploadBytes: 1e6 } });
    expect((await api.get("/companies")).map(({ filingCount }) => filingCount)).toEqual([6, 6]);
    expect(await api.get("/filings?limit=1")).toMatchObject([{ id: report, origin: "2025-10-k.htm" }]);
    expect(await api.get("/review")).toEqual({ doubts: [], pages: 0 });
    expect(await api.get("/search?q=covenants&item=1A&limit=1")).toMatchObject({
      hits: [{ item: "1A" }],
      hasMore: true,
    });
  });

  test("every printed figure of a series is at its span in its filing's rendering", async () => {
    const { blocks, filings, lengths } = await api.get("/companies/brindlewick/series");
    const sources = blocks.flatMap(({ rows }) =>
      rows.flatMap(({ cells }) => cells.flatMap((cell) => cell?.versions ?? [])),
    );
    expect([lengths.slice(0, 1), sources.length > 50]).toEqual([[3], true]);
    for (const { id } of filings) {
      const runs = runsIn(await (await fetched(`/filings/${id}/html`)).text());
      const own = sources.filter(({ filing }) => filing === id);
      expect(own.map(({ span }) => Number(textAt(runs, span).replace(/\D/g, "")))).toEqual(
        own.map(({ printed }) => Math.abs(printed)),
      );
    }
  });

  test("an as-of date hides later filings, and shares of revenue sum to one", async () => {
    const { periods, blocks } = await api.get("/companies/quillmere/series?months=3&asOf=2025-06-01");
    expect(periods.map(({ periodEnd }) => periodEnd)).toEqual(["2024-05-04", "2025-05-03"]);
    const business = blocks[0].rows.filter(({ kind }) => kind === "business");
    expect(sum(business.map(({ cells }) => cells[1].share))).toBeCloseTo(1);
  });

  test("companies are compared by name or by sector", async () => {
    const names = async (query) => (await api.get(`/compare?${query}`)).companies.map(({ company }) => company.id);
    expect(await names("companies=quillmere&companies=brindlewick")).toEqual(["9999999901", "9999999902"]);
    expect(await names("sector=20&months=12")).toEqual(["9999999902"]);
  });

  test("the OpenAPI document describes each route's answer", async () => {
    const { paths, components } = await (await fetched("/openapi.json")).json();
    expect(paths["/companies/{company}/series"].get.responses[200].content["application/json"].schema.$ref).toMatch(
      /Sheet$/,
    );
    expect(components.schemas.Cell.required).toContain("recast");
    const manual = readFileSync("docs/api.md", "utf8");
    expect(Object.keys(paths).filter((path) => !manual.includes(` ${path}\``))).toEqual([]);
  });
});

describe("correcting", () => {
  test("of two edits to one figure at once, one wins, outlasts a new analysis, and is exported", async () => {
    const { revision } = await api.get("/companies/quillmere/series");
    const edit = (value) => api.post("/companies/quillmere/corrections", { action: "set", ...FIGURE, revision, value });
    const outcomes = await Promise.allSettled([edit(226_400_001), edit(226_400_002)]);
    expect(outcomes.flatMap(({ reason }) => reason ?? [])).toMatchObject([{ status: 409, code: "conflict" }]);
    const { id, correction } = outcomes.find(({ value }) => value).value;

    expect((await api.job({ kind: "reanalyse", company: "quillmere" })).result.analysed).toBe(6);
    const sheet = await api.get("/companies/quillmere/series");
    expect(cellOf(sheet)).toMatchObject({ value: correction.value, corrected: true, corrections: [id] });
    const exported = (format) => fetched(`/export?companies=quillmere&format=${format}`);
    const xlsx = await exported("xlsx");
    expect(xlsx.headers.get("content-disposition")).toMatch(/^attachment; filename="Quillmere[\w-]+\.xlsx"$/);
    const { sheets } = await readXlsx(new Uint8Array(await xlsx.arrayBuffer()));
    expect(sheets[0].rows.flat()).toContain(correction.value);
    const notes = JSON.stringify(sheets.flatMap(({ cells }) => [...cells.values()]));
    expect([notes.includes("2025-10-k.htm"), notes.includes(process.cwd())]).toEqual([true, false]);
    expect(await (await exported("csv")).text()).toContain(String(correction.value));
    const rows = await parquetReadObjects({ file: await (await exported("parquet")).arrayBuffer() });
    expect(rows.map(({ value }) => value)).toContain(correction.value);

    const undo = (company) => api.post(`/companies/${company}/corrections/${id}/undo`, { revision: sheet.revision });
    await expect(undo("brindlewick")).rejects.toMatchObject({ status: 404 });
    await undo("quillmere");
    expect(cellOf(await api.get("/companies/quillmere/series"))).toMatchObject({ value: 226.3e6, corrected: false });
  });
});

describe("uploads", () => {
  test("a PDF is added, shown as pages with words over them, and removed; a bad file beside it says why", async () => {
    const uploads = [
      await api.upload("../../up/made.pdf", await pdfBytes(drawRelease)),
      await api.upload("x.json", Buffer.from('{"a":1}')),
    ];
    const { filings } = (await api.job({ kind: "add-files", uploads })).result;
    expect(filings).toMatchObject([
      { origin: "made.pdf", status: "added", company: { id: "unknown" } },
      { origin: "x.json", status: "failed", error: expect.stringContaining("JSON data") },
    ]);
    await expect(api.job({ kind: "add-files", uploads })).rejects.toMatchObject({ status: 404 });

    const path = `/filings/${filings[0].id}`;
    expect((await api.get(path)).pages).toMatchObject([{ number: 1, width: 612 }]);
    const { span, places } = (await api.get(`${path}/cells`)).find(({ value }) => value === 830e6);
    expect(textAt(runsIn(await (await fetched(`${path}/html`)).text()), span)).toBe("830");
    expect(await api.post(`${path}/places`, { spans: [span] })).toEqual([places]);
    const picture = sharp(await (await fetched(`${path}/pages/1`)).arrayBuffer());
    const [{ width, height }, [left, top, right, bottom]] = [await picture.metadata(), places[0].box];
    const [x, y] = [width, height].map((side) => (thousandths) => Math.round((side * thousandths) / 1000));
    const ink = await picture
      .extract({ left: x(left), top: y(top), width: x(right - left), height: y(bottom - top) })
      .raw()
      .toBuffer();
    expect(Math.min(...ink)).toBeLessThan(60);
    expect((await fetched(`${path}/pages/2`)).status).toBe(404);

    expect(await api.delete(path)).toEqual({ removed: 1 });
    expect((await fetched(`${path}/html`)).status).toBe(404);
  });

  test("one over the limit is refused, whether or not it says its length", async () => {
    const bytes = new Uint8Array(1_000_001);
    await expect(api.upload("big", bytes)).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining("1 MB"),
    });
    const streamed = { method: "POST", body: new Blob([bytes]).stream(), duplex: "half" };
    expect((await fetched("/uploads?name=big", streamed)).status).toBe(413);
    expect((await fetched("/uploads?name=form", { method: "POST", body: new FormData() })).status).toBe(400);
    await expect(api.upload("none", new Uint8Array())).rejects.toMatchObject({ status: 400 });
  });
});

describe("models", () => {
  test("risk changes need no model", async () => {
    const { changes, baseline } = await api.get(`/filings/${report}/risk/changes`);
    expect(changes.find(({ change }) => change === "reworded").redline.map(({ kind }) => kind)).toContain("added");
    await expect(api.get(`/filings/${baseline}/risk/changes`)).rejects.toMatchObject({
      message: expect.stringContaining("no earlier 10-K"),
    });
  });

  test("risk is unscored until a job scores it, and is then kept for those choices alone", async () => {
    const choice = "headings=general&forecaster=volatility";
    const statuses = async () => (await api.get(`/compare/risk?${choice}`)).companies.map(({ status }) => status);
    expect(await statuses()).toEqual(["unscored", "unscored"]);
    const release = (await api.get("/companies/quillmere")).filings.find(({ cover }) => cover.form === "8-K").id;
    const job = await api.job({
      kind: "risk",
      filings: [release, report],
      headings: "general",
      forecaster: "volatility",
    });
    expect(job).toMatchObject({ status: "done", result: { scored: 1, failures: [{ filing: release }] } });
    expect(await statuses()).toEqual(["unscored", "scored"]);
    const { score, baselineScore, attributions } = (await api.get(`/filings/${report}/risk?${choice}`)).explanation;
    expect(sum(attributions.map(({ value }) => value))).toBeCloseTo(score - baselineScore);
    for (const other of ["headings=general", `${choice}&baseline=previous`])
      expect((await api.get(`/filings/${report}/risk?${other}`)).explanation).toBeNull();
  });

  test("a forecast comes with its baselines, and chunks that lie in its Item", async () => {
    expect((await api.get("/models")).forecasters).toMatchObject([{ name: "volatility", targets: ["target"] }]);
    const path = `/filings/${report}/forecast?forecaster=volatility&item=1A&previous=-4`;
    expect(await api.get(path)).toEqual({ forecast: null });
    await api.job({ kind: "forecast", filing: report, forecaster: "volatility", item: "1A", previous: -4 });
    const { methods, method, prediction, chunks } = (await api.get(path)).forecast;
    expect(methods.find((one) => one.method === "copy").prediction).toBeCloseTo(-4);
    expect(methods.find((one) => one.method === method).prediction).toBeCloseTo(prediction);
    const { spans } = (await api.get(`/filings/${report}`)).items.find(({ id }) => id === "1A");
    expect([chunks[0].span[0] >= spans[0][0], chunks.at(-1).span[1] <= spans.at(-1)[1]]).toEqual([true, true]);
  });

  test("a sentence is explained word by word, and a job that fails says why", async () => {
    const { outputs } = (await api.job({ kind: "explain", text: "net sales fell" })).result;
    expect(outputs[0].attributions.map(({ feature }) => feature)).toEqual(["net", "sales", "fell"]);
    expect(await api.job({ kind: "explain", text: "!" })).toMatchObject({ status: "failed", error: { code: "input" } });
  });

  test("jobs can be cancelled, running or queued, and only so many may wait", async () => {
    const slow = (number) => api.post("/jobs", { kind: "explain", text: `${"net sales ".repeat(90)}${number}` });
    const first = await slow(0);
    expect((await slow(0)).id).toBe(first.id);
    const started = await Promise.allSettled(Array.from({ length: 40 }, (_, number) => slow(number + 1)));
    expect(started.find(({ reason }) => reason).reason).toMatchObject({ status: 429 });
    expect((await api.get(`/jobs/${first.id}`)).status).toBe("running");
    expect(await api.get("/companies")).toHaveLength(2);
    for (const { id } of [...started.flatMap(({ value }) => value ?? []), first])
      expect((await api.delete(`/jobs/${id}`)).status).toBe("cancelled");
    expect((await api.job({ kind: "explain", text: "sales" })).status).toBe("done");
  });
});

test("uploaded pages are sorted, shown, relabelled, and given back as rows to train on", async () => {
  await trainClassifier(risesAndFalls(40), {
    model: tiny("bert"),
    out: join(folder, "models", "kinds"),
    maxSteps: 1,
    threads: 1,
  });
  const uploads = [await api.upload("made.pdf", await pdfBytes(drawRelease))];
  expect((await api.job({ kind: "sort", classifier: "kinds", uploads })).result).toMatchObject({
    pages: 1,
    failures: [],
  });
  const [{ id, file }] = (await api.get("/pages?reviewed=false")).pages;
  expect([file, (await fetched(`/pages/${id}/picture`)).headers.get("content-type")]).toEqual([
    "made.pdf",
    "image/jpeg",
  ]);
  expect((await api.put(`/pages/${id}/label`, { label: "release" })).corrected).toBe("release");
  expect(await (await fetched("/pages/rows")).json()).toMatchObject({ document: "made.pdf", label: "release" });
});

describe("safety", () => {
  test("another site's requests are refused", async () => {
    const { host } = new URL(server.url);
    expect(await statusWith({ origin: server.url, "sec-fetch-site": "same-origin" })).toBe(200);
    expect(await statusWith({ host: host.replace("127.0.0.1", "localhost") })).toBe(200);
    for (const headers of [
      { host: "rebound.example" },
      { host: "localhost.rebound.example" },
      { origin: "https://other.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
      { "sec-fetch-site": "cross-site" },
    ])
      expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
  });

  test("a filing is served in a sandbox that allows no script", async () => {
    const policy = (await fetched(`/filings/${report}/html`)).headers.get("content-security-policy");
    expect(policy).toMatch(/^sandbox allow-same-origin; default-src 'none'; /);
    expect(policy).not.toContain("script");
  });

  test("any address of the app gives its page, and none gives another file", async () => {
    const page = readFileSync("dist/web/index.html", "utf8");
    for (const path of ["/", "/companies/name:acme%20inc.", "/..%2f..%2fpackage.json"]) {
      const response = await fetch(server.url + path);
      expect([await response.text(), response.headers.get("content-security-policy")]).toEqual([
        page,
        expect.stringContaining("script-src 'self';"),
      ]);
    }
    expect((await fetch(`${server.url}/assets/gone.js`)).status).toBe(404);
  });

  test("no request names a path", async () => {
    await expect(api.job({ kind: "add", targets: ["examples/quillmere"] })).rejects.toMatchObject({ status: 400 });
    for (const forecaster of [join(folder, "models", "volatility"), "../models/volatility"])
      await expect(api.job({ kind: "forecast", filing: report, forecaster })).rejects.toMatchObject({ status: 404 });
  });

  test("bad input is an error that names it", async () => {
    const refusal = (asked) => asked.catch(({ status, message }) => `${status} ${message}`);
    expect(await refusal(api.get("/companies/quillmere/series?asOf=2025-02-30"))).toMatch(/^400 asOf: /);
    expect(await refusal(api.get("/companies/nobody/series"))).toMatch(/^404 .*no company nobody/);
    expect(await refusal(api.get("/nothing"))).toMatch(/^404 .*openapi\.json/);
    const edit = { action: "set", ...FIGURE, value: 1 };
    expect(await refusal(api.post("/companies/quillmere/corrections", edit))).toMatch(/^400 revision: /);
    expect(await refusal(api.put("/contact", { contact: "nobody" }))).toMatch(/^400 .*email/);
    expect(await refusal(api.put("/contact", { contact: "x".repeat(1e6) }))).toMatch(/^413 /);
    const streamed = (text) =>
      fetched("/jobs", {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: new Blob([text]).stream(),
        duplex: "half",
      });
    expect([(await streamed('{"kind":"refresh"}')).status, (await streamed(" ".repeat(1e6 + 1))).status]).toEqual([
      200, 413,
    ]);
    const broken = { method: "PUT", headers: { "content-type": "application/json" }, body: "{" };
    expect((await (await fetched("/contact", broken)).json()).error.message).toMatch(/not JSON/);
  });

  test("an open address needs a token, which a script sends and a browser keeps", async () => {
    await expect(serve({ host: "0.0.0.0", port: 0 })).rejects.toThrow(/needs an access token/);
    await expect(serve({ allowedHosts: ["tenkay.example"], port: 0 })).rejects.toThrow(/needs an access token/);
    await expect(serve({ token: "short", port: 0 })).rejects.toThrow(/16 or more/);
    const token = "0123456789abcdef";
    const { url, close } = await serve({ port: 0, token, allowedHosts: ["tenkay.example"] });
    onTestFinished(close);
    const status = (headers, path = "/api/jobs") => statusWith(headers, url + path);
    expect([await status({}), await status({}, "/"), await status({}, "/?token=wrong")]).toEqual([401, 401, 401]);
    expect(await status({ authorization: "Bearer wrong" })).toBe(401);
    expect(await status({ authorization: `Bearer ${token}`, host: "tenkay.example" })).toBe(200);
    const { headers } = await fetch(`${url}/compare?sector=20&token=${token}`, { redirect: "manual" });
    expect([headers.get("location"), headers.get("set-cookie")]).toEqual([
      "/compare?sector=20",
      expect.stringContaining("HttpOnly"),
    ]);
    expect(await status({ cookie: headers.get("set-cookie").split(";")[0] })).toBe(200);
  });
});
