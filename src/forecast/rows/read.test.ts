import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fileOf } from "../../../test/support/forecasts.js";
import { readDocument } from "../../document/read.js";
import { readForecastRows } from "./read.js";
import { readWordList } from "./word-list.js";

async function read(file, options) {
  const rows = [];
  for await (const row of readForecastRows(file, options)) rows.push(row);
  return rows;
}

test("a spreadsheet's own names, separators and dates give the same rows as clean JSON", async () => {
  const clean = {
    company: "A",
    date: "2020-02-13",
    text: "Sales fell.",
    previous: -3.5,
    target: 1234.5,
    target_end: "2021-02-12",
  };
  const typed =
    "My rows\n\nTicker;Filed;MD&A;Previous;Vol;Target End\nA;13.02.2020;Sales fell.;-3,5;1234,5;12.02.2021\n";
  const columns = { date: "filed", text: "MD&A", target: "vol" };
  expect(await read(fileOf(typed, "rows.csv"), { columns })).toEqual(await read(fileOf([clean])));
});

test.each([
  ["date,text,previous\n2020-01-01,a,1", /column "target": no such column/],
  ["date,previous,target\n2020-01-01,1,2", /column "text": no such column, nor one named path/],
  ["date,text,previous,target\n2020-01-01,a,1,2\n2020-01-02,a,1,high", /line 3, column "target"/],
  ["date,text,previous,target\n01/02/2020,a,1,2", /line 2, column "date"/],
  ["date,text,previous,target,target_end\n2020-01-01,a,1,2,2019-01-01", /line 2, column "target_end": .* before/],
  ["date,path,previous,target\n2020-01-01,gone.htm,1,2", /line 2, column "path": gone.htm: no such file/],
])("%j is refused", async (text, message) => {
  await expect(read(fileOf(text, "rows.csv"))).rejects.toThrow(message);
});

test("a path gives a filing's Item, which points back to its source", async () => {
  const file = fileOf("date,path,previous,target\n2020-01-01,annual.htm,1,\n2020-01-01,release.txt,1,2", "rows.csv");
  copyFileSync("examples/quillmere/2025-10-k.htm", join(dirname(file), "annual.htm"));
  copyFileSync("examples/quillmere/2025-q1-release.txt", join(dirname(file), "release.txt"));
  const [{ text, targets }, { gap }] = await read(file, { item: "7" });
  expect([targets, gap]).toEqual([{ target: null }, "no such Item"]);
  const { source } = await readDocument("examples/quillmere/2025-10-k.htm");
  for (const { 0: word, index } of text.text.matchAll(/[a-z]{9,}/g))
    expect(source.slice(...text.spanOf(index, index + word.length))).toBe(word);
});

test.each([
  ["words.txt", "LOSS\r\n\r\ngain\r\n"],
  ["words.json", '{"negative": ["loss"], "positive": ["gain"]}'],
  ["words.csv", "Word,Negative,Positive\nAARDVARK,0,0\nGAIN,0,2009\nLOSS,2009,0\nCLOSED,-2020,0\n"],
])("the list %s is read", async (name, text) => {
  expect(await readWordList(fileOf(text, name))).toEqual(["gain", "loss"]);
});

test("one column cannot have two uses", async () => {
  const file = fileOf("date,text,target\n2020-01-01,a,1", "rows.csv");
  await expect(read(file, { columns: { previous: "Target" } })).rejects.toThrow(/named for two uses/);
});
