import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORPUS, hasCorpus } from "../../scripts/corpus.js";
import { Workspace } from "../../src/workspace/workspace.js";
import { serve } from "../support/edgar.js";
import { fileWith } from "../support/folders.js";
import { hasRealPdfs, REAL_PDFS } from "../support/pdfs.js";
import {
  clickInFiling,
  eventually,
  expectHighlight,
  hasChromium,
  highlight,
  paintOf,
  shownFrame,
  useApp,
} from "./app.js";

const FILINGS = [
  "submissions/f-10-k-1993-12-31.txt",
  "submissions/aapl-10-k-1996-09-27.txt",
  "submissions/aapl-10-q-2000-04-01.txt",
  "submissions/msft-10-k-1999-06-30.txt",
  "10-K/f-10-k-2001-12-31.txt",
  "earnings/sears-roebuck-ex99-1-2004-07-03.txt",
  "10-K/intc-10-k-2002-12-28.htm",
  "submissions/aapl-10-k-2004-09-25.txt",
  "submissions/msft-10-k-2006-06-30.txt",
  "submissions/msft-10-k-2009-06-30.txt",
  "earnings/orcl-ex99-1-2014-05-31.htm",
  "10-Q/ea-10-q-2016-12-31.htm",
  "earnings/has-ex99-1-2020-03-29.htm",
  "earnings/pm-ex99-1-2022-09-30.htm",
  "earnings/amzn-ex99-1-2024-12-31.htm",
  "10-K/aapl-10-k-2025-09-27.htm",
  "10-Q/nvda-10-q-2025-07-27.htm",
].map((name) => join(CORPUS, `${name}.gz`));
const PDFS = ["INTEL_2022Q4", "AMCOR_2023Q4", "SALESFORCE_2024Q2"].map((name) =>
  join(REAL_PDFS, `earnings-release/${name}_EARNINGS.pdf`),
);
const REAL = hasCorpus && hasRealPdfs ? [...FILINGS, ...PDFS] : [];

const sizeOf = (text) => Number(text.replace(/[^\d.]/g, ""));

const hostileFiling = (url) => `<html><head>
  <meta http-equiv="refresh" content="0;url=${url}/refresh"><base href="${url}/">
  <link rel="stylesheet" href="${url}/sheet"><link rel="prefetch" href="${url}/prefetch">
  <style>@import "${url}/import"; @font-face { font-family: F; src: url(${url}/font) } p { font-family: F; background: url(${url}/ground) }</style>
  <script>top.wasReached = true; fetch("${url}/script")</script><script src="${url}/remote-script"></script>
  </head><body onload="top.wasReached = true" background="${url}/body">
  <p onclick="top.wasReached = true" onmouseover="top.wasReached = true">Click here</p>
  <p><a href="javascript:top.wasReached = true">Run this</a> <a href="${url}/link" target="_top" ping="${url}/ping">Go there</a></p>
  <img src="${url}/image" srcset="${url}/set 2x" onerror="top.wasReached = true"><video poster="${url}/poster" src="${url}/video" autoplay></video>
  <svg onload="top.wasReached = true"><image href="${url}/svg"/></svg>
  <iframe src="${url}/frame"></iframe><object data="${url}/object"></object><embed src="${url}/embed">
  <form action="${url}/form"><input autofocus onfocus="top.wasReached = true"></form>
  <p>Net sales by segment (in millions)</p>
  <table style="background-image: url(${url}/table)"><tr><td></td><td>Three Months Ended March 31, 2025</td></tr>
  <tr><td>Pumps &lt;img src=x onerror=alert(1)&gt;</td><td>$1,250</td></tr><tr><td>Valves</td><td>830</td></tr>
  <tr><td>Total net sales</td><td>$2,080</td></tr></table></body></html>`;

describe.runIf(hasChromium)("filings", () => {
  const ids = new Map();
  const app = useApp(async (folder) => {
    const workspace = await Workspace.open(folder);
    for (const path of REAL) ids.set(path, (await workspace.add([path], { company: basename(path) }))[0].id);
    await workspace.close();
    return ["serve"];
  });

  /** The middle one of the figures that a filing is the source of, in the first sheet that has any. */
  async function figureFrom(filing) {
    const { company } = await app.get(`/filings/${filing}`);
    for (const months of [3, 12]) {
      const { blocks } = await app.get(`/companies/${encodeURIComponent(company.id)}/series?months=${months}`);
      const own = blocks
        .flatMap(({ rows, gaps }) => [...rows, ...gaps])
        .flatMap(({ cells = [] }, row) =>
          cells.flatMap((cell, column) =>
            cell?.value && !cell.derived && cell.sources[0].filing === filing ? { row, column } : [],
          ),
        );
      if (own.length > 0)
        return { address: `/segments/${encodeURIComponent(company.id)}?months=${months}`, ...own[own.length >> 1] };
    }
    throw new Error("the filing is the source of no figure");
  }

  test.each(REAL.map((path) => [basename(path), path]))("a figure of %s opens its cell, in yellow", async (_, path) => {
    const { address, row, column } = await figureFrom(ids.get(path));
    const page = await app.open(address);
    const cell = page.locator(`[data-row="${row}"] > [data-column="${column}"]`);
    await cell.click();
    const size = sizeOf(await cell.textContent());
    await eventually(async () => sizeOf((await highlight(page))?.text ?? "")).toBe(size);
    expect(await shownFrame(page).getAttribute("src")).toContain(ids.get(path));
    expect((await highlight(page)).isInView).toBe(true);
    // A PDF's picture comes after its words.
    await eventually(() => paintOf(page)).toSatisfy(({ yellow, ink }) => yellow > 0.2 && ink > 0.01);
  });

  test("one that holds scripts, handlers and remote images does nothing", async () => {
    const outside = await serve({});
    const page = await app.open("/");
    const events = [];
    for (const event of ["dialog", "popup", "download"]) page.on(event, () => events.push(event));
    await page.getByLabel("Files that name no company").fill("Hostile");
    await page.locator("input[type=file]").setInputFiles(fileWith(hostileFiling(outside.url), "hostile.htm"));
    await page.getByRole("region", { name: "Companies" }).getByRole("link", { name: "Hostile" }).click();
    await page.getByRole("gridcell", { name: /830/ }).click();
    await expectHighlight(page, "830");
    expect(await page.getByRole("rowheader", { name: /Pumps/ }).textContent()).toContain("<img src=x");

    const [address, frame] = [page.url(), shownFrame(page)];
    expect(await frame.getAttribute("sandbox")).toBe("allow-same-origin");
    for (const text of ["Click here", "Run this", "Go there"]) await clickInFiling(page, text);
    await expectHighlight(page, "830");
    expect(await page.evaluate(() => window.wasReached)).toBeUndefined();
    expect(page.url()).toBe(address);

    // Outside the frame, the response's own policy must hold.
    await page.goto(await frame.getAttribute("src"));
    await page.getByText("Click here").click();
    expect(await page.evaluate(() => window.wasReached)).toBeUndefined();
    expect({ events, requests: outside.requests }).toEqual({ events: [], requests: [] });
  });
});
