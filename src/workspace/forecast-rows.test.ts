import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { CORPUS, hasCorpus } from "../../scripts/corpus.js";
import { objects, tenkay } from "../../test/support/command.js";
import { CONTACT, recorded, serve } from "../../test/support/edgar.js";
import { emptyFolder, fileWith } from "../../test/support/folders.js";
import { workspaceWith } from "../../test/support/workspace.js";
import { addDays } from "../document/dates.js";
import { readItems } from "../items/read.js";
import { readRows } from "../rows/read.js";
import { symbolsIn } from "./targets/files.js";

const TEN_KS = [
  "examples/brindlewick/2024-10-k.txt",
  "examples/brindlewick/2025-10-k.txt",
  "examples/quillmere/2025-10-k.htm",
];
const PRICES = `Date,Close\n${Array.from({ length: 600 }, (_, day) => `${addDays("2025-01-01", day)},${100 + (day % 7)}`).join("\n")}`;
const FUNDAMENTALS =
  "company,period_end,assets,net_income\nBrindlewick Foods,2024-12-31,100,5\nBrindlewick Foods,2025-12-31,100,-7";

const pricesFolder = (content = PRICES) => dirname(fileWith(content, "9999999902.csv"));
const written = (path) => objects({ stdout: readFileSync(path, "utf8") });

it.each([
  ["aapl.us.txt", ["AAPL"]],
  ["aapl_us_d.csv.gz", ["AAPL"]],
  ["aapl_daily_prices.csv", ["AAPL"]],
  ["AAPL Historical Data.csv", ["AAPL"]],
  ["BRK.B.csv", ["BRK-B"]],
  ["DATA.csv", ["DATA"]],
  ["yahoo-BRK-B.csv", ["YAHOO-BRK-B", "BRK-B"]],
  ["CIK0000320193.json", ["0000320193"]],
])("%s names %j", (name, symbols) => expect(symbolsIn(name)).toEqual(symbols));

it("joins Items 7 and 7A to volatility, and hides what came later", async () => {
  const workspace = await workspaceWith(TEN_KS);
  const options = { out: join(emptyFolder(), "rows.jsonl"), prices: pricesFolder(), days: 30 };
  expect(await workspace.forecastRows(options)).toMatchObject({ rows: 2, leftOut: { "no filing date": 1 } });
  const [row] = written(options.out);
  expect(Object.keys(row).join()).toBe("id,company,date,text,previous,target,target_end,filing,item,spans");
  expect(row).toMatchObject({ date: "2025-03-07", target_end: "2025-04-06", item: "7" });
  const items = readItems(await workspace.document(row.filing)).items.filter(({ id }) => ["7", "7A"].includes(id));
  expect(row.text).toBe(items.map(({ text }) => text).join("\n\n"));
  expect(row.spans).toEqual(items.flatMap(({ spans }) => spans));

  await expect(workspace.forecastRows(options)).rejects.toThrow("--overwrite");
  await expect(workspace.forecastRows({ ...options, overwrite: true, asOf: "2025-04-05" })).rejects.toThrow(
    "target not known yet: 1, not public yet: 1",
  );
  expect(written(options.out)).toHaveLength(2);
  expect(readdirSync(dirname(options.out))).toEqual(["rows.jsonl"]);
});

it("the command writes several targets to CSV, and goes on past a bad file", async () => {
  const folder = emptyFolder();
  await workspaceWith(TEN_KS, folder);
  const out = join(emptyFolder(), "rows.csv");
  const run = (prices, ...more) =>
    tenkay(
      ...["forecast", "rows", "--workspace", folder, "--out", out, "--item", "1a", "--days", "30"],
      ...["--target", "volatility,ROA", "--prices", prices, "--fundamentals", fileWith(FUNDAMENTALS), ...more],
    );
  expect(run(pricesFolder()).stdout).toMatch(/wrote 2 rows\nleft out \(no filing date: 1\)\nroa is empty \(.*: 1\)\n$/);
  const columns = { roa: "nullable", previous_roa: "nullable", target_end: "required", item: "required" };
  expect((await readRows(out, { columns })).map(({ values }) => values)).toEqual([
    { roa: "-0.07", previous_roa: "0.05", target_end: "2026-03-16", item: "1A" },
    { target_end: "2026-04-15", item: "1A" },
  ]);

  const failed = run(pricesFolder("Date,Close\nsoon,1"), "--overwrite", "--json");
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('line 2, column "Date"') });
  expect(objects(failed)).toMatchObject([{ rows: 1, empty: { volatility: { "no prices": 1 } } }]);
});

it.each([
  [{}, "needs daily prices"],
  [{ targets: ["roa"] }, "needs one of --fundamentals"],
  [{ targets: ["profit"] }, "is not a target"],
  [{ item: "8" }, "choose 1A"],
  [{ out: "rows.xlsx" }, "end it in .jsonl or .csv"],
  [{ prices: "no-such-folder" }, "no file or folder"],
])("refuses %j", async (options, message) => {
  const workspace = await workspaceWith(TEN_KS.slice(0, 1));
  await expect(workspace.forecastRows({ out: join(emptyFolder(), "rows.csv"), ...options })).rejects.toThrow(message);
});

it.runIf(hasCorpus)("takes a real 10-K's KPIs from EDGAR, or from the same facts in a file", async () => {
  const workspace = await workspaceWith([join(CORPUS, "submissions/aapl-10-k-2009-09-26.txt.gz"), TEN_KS[0]]);
  const facts = recorded("edgar-api/aapl-companyfacts.json");
  const { url } = await serve({ "/api/xbrl/companyfacts/CIK0000320193.json": facts });
  const options = { out: join(emptyFolder(), "rows.jsonl"), overwrite: true, targets: ["roa"] };
  for (const source of [
    { edgar: true, edgarUrl: url, contact: CONTACT },
    { facts: fileWith(facts, "CIK0000320193.json") },
  ]) {
    expect(await workspace.forecastRows({ ...options, ...source })).toMatchObject({
      leftOut: { "no fundamentals": 1 },
    });
    expect(written(options.out)).toMatchObject([{ previous: 5704 / 53851, target_end: "2010-10-27" }]);
  }
  const mistaken = { ...options, companies: ["brindlewick"], facts: fileWith(facts) };
  await expect(workspace.forecastRows(mistaken)).rejects.toThrow("the facts are of CIK 0000320193");
});
