import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { readXlsx } from "hucre/xlsx";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { CORPUS, hasCorpus } from "../../scripts/corpus.js";
import { emptyFolder } from "../../test/support/folders.js";
import { emptyLocation, workspaceWith } from "../../test/support/workspace.js";
import { readRows } from "../rows/read.js";
import { openDatabase } from "./database/open.js";
import { writeSetting } from "./database/settings.js";
import { Workspace } from "./workspace.js";

const FILES = readdirSync("examples/quillmere").map((name) => `examples/quillmere/${name}`);
const [Q1, Q2] = ["q1", "q2"].map((quarter) => `examples/quillmere/2025-${quarter}-release.txt`);
const FIGURE = { segment: "motion control", metric: "net sales", periodEnd: "2025-05-03" };

const seriesOf = ({ series }, segment, metric = "Revenue") =>
  series.find((one) => one.segment === segment && one.metric === metric);
const quarters = (...args) => seriesOf(...args).points.filter(({ months }) => months === 3);
const statuses = (results) => results.map(({ status }) => status);
function saved(name, content) {
  const path = join(emptyFolder(), name);
  writeFileSync(path, content);
  return path;
}

test("a company's files give quarters that add up, each pointing into its stored original", async () => {
  const workspace = await workspaceWith(["examples/quillmere"]);
  const history = await workspace.history("quillmere");
  expect(seriesOf(history, "Sensing & Analytics").printedSegments).toEqual(["Sensing Systems", "Sensing & Analytics"]);
  const year = seriesOf(history, "Motion Control").points.find(
    ({ months, periodEnd }) => months === 12 && periodEnd === "2025-02-01",
  );
  expect(year).toMatchObject({ value: 931_200_000, recast: true });
  expect(
    quarters(history, "Motion Control")
      .slice(-4)
      .reduce((sum, { value }) => sum + value, 0),
  ).toBe(923_300_000);
  expect(history.reconciliations.filter(({ metric, reconciles }) => metric === "Revenue" && !reconciles)).toEqual([]);

  const [{ filing, figure }] = quarters(history, "Motion Control").at(-3).sources;
  expect((await workspace.document(filing)).source.slice(...figure.span)).toBe("234.0");
  expect(Buffer.from(await workspace.original(filing)).equals(readFileSync(Q2))).toBe(true);
});

test("the order of adding never changes a series, and adding later filings never changes an --as-of answer", async () => {
  const numbers = async (workspace, asOf) => {
    const { series, reconciliations } = await workspace.history("quillmere", { asOf });
    return { series, reconciliations };
  };
  const [whole, early] = [await numbers(await workspaceWith(FILES)), await numbers(await workspaceWith([Q1, Q2]))];
  const property = fc.asyncProperty(fc.shuffledSubarray(FILES, { minLength: FILES.length }), async (files) => {
    const workspace = await workspaceWith();
    for (const file of files) await workspace.add([file]);
    expect(await numbers(workspace)).toEqual(whole);
    expect(await numbers(workspace, "2025-08-28")).toEqual(early);
  });
  await fc.assert(property, { numRuns: 4 });
});

test("a filing is stored once, whether it comes again zipped, saved another way, or as its own exhibit", async () => {
  const text = readFileSync(Q2, "utf8");
  const exhibit = saved("exhibit.htm", /<TYPE>EX-99.1.*?<TEXT>(.*?)<\/TEXT>/s.exec(text)[1]);
  const copies = [Q2, saved("a.txt.gz", gzipSync(text)), saved("b.txt", text.replaceAll("\n", "\r\n")), exhibit];
  const [first, second] = [await workspaceWith([Q2]), await workspaceWith([exhibit, Q2])];
  for (const workspace of [first, second]) {
    expect(statuses(await workspace.add(copies))).toEqual(Array(4).fill("already stored"));
    expect((await workspace.companies()).map(({ filings }) => filings.length)).toEqual([1]);
  }
  expect(await second.filings("quillmere")).toEqual(await first.filings("quillmere"));
});

test("files are chosen by form and date, given to a company, and removed; a bad one stops nothing", async () => {
  const workspace = await workspaceWith();
  const results = await workspace.add([saved("empty.htm", ""), "nowhere.htm", Q1, Q2, FILES[0]], {
    forms: ["8k"],
    since: "2025-06-01",
  });
  expect(statuses(results)).toEqual(["failed", "failed", "skipped", "added", "skipped"]);

  await workspace.add(["examples/brindlewick"], { company: "brindlewick" });
  const history = await workspace.history("Brindlewick Foods");
  expect(history.filings).toHaveLength(6);
  expect(quarters(history, "Bakery").find(({ periodEnd }) => periodEnd === "2025-03-31").value).toBe(79_057_000);
  expect((await workspace.compare({ sector: history.company.sic.slice(0, 2) })).companies).toMatchObject([
    { snapshot: { periodEnd: "2025-12-31" } },
  ]);

  expect(await workspace.remove(history.filings[0].cover.accession)).toBe(1);
  expect(await workspace.remove("brindlewick")).toBe(5);
  await expect(workspace.history("brindlewick")).rejects.toThrow(/has no company brindlewick/);
  expect(statuses(await workspace.add(["examples/brindlewick/2024-10-k.txt"]))).toEqual(["added"]);
});

test("corrections are logged, outlast a new analysis, reach the next filing, and can be undone", async () => {
  const folder = await emptyLocation();
  const workspace = await workspaceWith([Q1], folder);
  const made = [
    await workspace.correct("quillmere", { action: "set", ...FIGURE, value: 226_000_000 }),
    await workspace.correct("quillmere", { action: "rename", segment: "Motion Control", name: "Drives" }),
    await workspace.correct("quillmere", { action: "reject", segment: "Software" }),
    await workspace.correct("quillmere", {
      action: "set",
      ...FIGURE,
      segment: "Leasing",
      kind: "business",
      value: 300_000,
    }),
  ];
  const database = await openDatabase(folder);
  await database.updateTable("analyses").set({ analyser: "older" }).execute();
  await database.updateTable("results").set({ result: "{}" }).execute();
  await workspace.add([Q2]);

  const history = await workspace.history("quillmere");
  expect(quarters(history, "Drives").slice(-2)).toMatchObject([
    { value: 226_000_000, corrected: true },
    { value: 234_000_000, corrected: false },
  ]);
  expect(seriesOf(history, "Software")).toBeUndefined();
  const sums = history.reconciliations.filter(
    ({ metric, periodEnd }) => metric === "Revenue" && periodEnd === FIGURE.periodEnd,
  );
  expect(sums.map(({ kind, gap }) => [kind, gap])).toEqual([
    ["business", 0],
    ["product", 48_800_000],
  ]);

  for (const { id } of made) await workspace.undo(id);
  expect((await workspace.history("quillmere")).series).toEqual(
    (await (await workspaceWith([Q1, Q2])).history("quillmere")).series,
  );
  expect((await workspace.corrections("quillmere")).filter(({ undoneAt }) => undoneAt)).toHaveLength(4);
  await expect(workspace.undo(made[0].id)).rejects.toThrow(/no correction 1 stands/);
});

test("a correction moves no other figure, outlasts the undoing of another, and cannot join two segments", async () => {
  const workspace = await workspaceWith(FILES);
  const year = { metric: "revenue", periodEnd: "2025-02-01", months: 12 };
  const services = async () =>
    seriesOf(await workspace.history("quillmere"), "Field Services").points.find(
      ({ periodEnd, months }) => periodEnd === year.periodEnd && months === 12,
    ).value;
  await workspace.correct("quillmere", { action: "reject", segment: "Motion Control", ...year });
  expect(await services()).toBe(365_300_000);
  const { id } = await workspace.correct("quillmere", {
    action: "set",
    segment: "Field Services",
    ...year,
    value: 365_400_000,
  });
  await workspace.correct("quillmere", { action: "set", segment: "Field Services", ...year, value: 365_500_000 });
  await workspace.undo(id);
  expect(await services()).toBe(365_500_000);
  await expect(
    workspace.correct("quillmere", { action: "rename", segment: "Energy Storage", name: "field services" }),
  ).rejects.toThrow(/one filing prints both/);
});

test.runIf(hasCorpus)(
  "real filings: pro forma revenue is not the total, and one table's three lists are three",
  async () => {
    const workspace = await workspaceWith(
      ["10-K/nvda-10-k-2023-01-29.htm.gz", "8-K/aapl-8-k-2024-02-01.txt.gz"].map((file) => join(CORPUS, file)),
    );
    for (const company of ["NVDA", "AAPL"]) {
      const sums = (await workspace.history(company)).reconciliations.filter(({ metric }) => metric === "Revenue");
      expect(sums.length).toBeGreaterThan(3);
      expect(sums.filter(({ reconciles }) => !reconciles)).toEqual([]);
    }
  },
);

test("a rejection can retrain the classifier, which then leaves the name out by itself", async () => {
  const workspace = await workspaceWith([Q1]);
  const { id } = await workspace.correct("quillmere", { action: "reject", segment: "Software" });
  expect(await workspace.retrain()).toBe(1);
  await workspace.undo(id);
  const taught = await workspace.history("quillmere");
  expect([seriesOf(taught, "Software"), seriesOf(taught, "Motion Control")?.kind]).toEqual([undefined, "business"]);
  expect(await workspace.retrain()).toBe(0);
  expect(seriesOf(await workspace.history("quillmere"), "Software").kind).toBe("product");
});

test.each([
  [{ segment: "Motion" }, /no segment Motion; give --kind to add it, or choose from: Motion Control, /],
  [{ metric: "turnover" }, /no metric turnover; choose from: Revenue, Operating income/],
  [{ periodEnd: "2025-08-02" }, /more than one period ends on 2025-08-02; choose with --months: 3, 6/],
  [{ periodEnd: "2025-06-15" }, /has no such period; choose from: 2025-08-02, /],
  [{ periodEnd: "5/3/2025" }, /write it as YYYY-MM-DD/],
])("a correction with %o is refused, with the choices", async (mistake, message) => {
  await expect(
    (await workspaceWith([Q1, Q2])).correct("quillmere", { action: "set", ...FIGURE, value: 1, ...mistake }),
  ).rejects.toThrow(message);
});

test("each export holds the same numbers, and a label that starts with = stays text", async () => {
  const workspace = await workspaceWith([Q1, Q2]);
  await workspace.correct("quillmere", { action: "rename", segment: "Motion Control", name: "=1+1" });
  const folder = emptyFolder();
  const [xlsx, csv, jsonl, parquet] = ["xlsx", "csv", "jsonl", "parquet"].map((format) =>
    join(folder, `series.${format}`),
  );
  for (const path of [xlsx, csv, jsonl, parquet]) await workspace.export(path);
  await expect(workspace.export(xlsx)).rejects.toThrow(/exists; choose another name, or replace it with --overwrite/);

  const rows = readFileSync(jsonl, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const row = rows.find(({ value }) => value === 234_000_000);
  expect(row).toMatchObject({
    segment: "=1+1",
    printedSegment: "Motion Control",
    metric: "Revenue",
    preliminary: true,
    publicAt: "2025-08-28T20:06:31Z",
  });
  expect(await parquetReadObjects({ file: await asyncBufferFromFile(parquet) })).toEqual(rows);
  expect(
    (await readRows(csv, { columns: { segment: "required", value: "required" } })).map(({ values }) => values),
  ).toEqual(rows.map(({ segment, value }) => ({ segment: segment.replace(/^=/, "'="), value: String(value) })));

  const [sheet] = (await readXlsx(readFileSync(xlsx))).sheets;
  expect(sheet.rows[0].at(-1)).toEqual(new Date("2025-08-02"));
  expect(sheet.rows[1]).toEqual([
    "Revenue",
    "=1+1",
    "business",
    "USD",
    expect.any(Number),
    expect.any(Number),
    226_300_000,
    234_000_000,
  ]);
  expect(sheet.cells.get("1,1")?.formula).toBeUndefined();
  expect(sheet.cells.get("1,7")).toMatchObject({
    hyperlink: { target: row.url },
    comment: { text: expect.stringContaining(row.accession) },
  });
});

test("a workspace from a later version, or a file that is none, is refused and left alone", async () => {
  const [later, other] = [await emptyLocation(), emptyFolder()];
  await writeSetting(await openDatabase(later), "format", "99");
  await expect(Workspace.open(later)).rejects.toThrow(/written by a later version of Tenkay/);
  writeFileSync(join(other, "tenkay.db"), "some notes ".repeat(500));
  await expect(Workspace.open(other)).rejects.toThrow(/cannot be used \(.*not a database\); restore it/);
  expect(readFileSync(join(other, "tenkay.db"), "utf8")).toBe("some notes ".repeat(500));
});
