import { describe, expect, it } from "vitest";
import { page, table } from "../../test/support/html.js";
import { bold, cellsIn, indented, periods, tablesIn, values } from "../../test/support/tables.js";
import { parseDocument } from "../document/read.js";
import { readTables } from "./read.js";

const HEADLINE = bold("Kite Corp. Reports Second Quarter 2024 Results");
const QUARTER = "Three Months Ended June 30, 2024";
const withRows = (...rows: string[][]) => table(["(in millions)", QUARTER], ["Net sales", "$1,200"], ...rows);

describe("periods that are not quarters", () => {
  it.each([
    ["Period from January 1, 2023 through March 15, 2023", "2023-03-15"],
    ["April 1 to June 30, 2023", "2023-06-30/3"],
    ["March 3, 2021 (Inception) through June 30, 2024", "2024-06-30"],
    ["Month Ended June 30, 2024", "2024-06-30"],
  ])("%s is %s", (heading, period) => {
    const cells = cellsIn(HEADLINE, table(["(in millions)", QUARTER, heading], ["Net sales", "$9", "$8"]));
    expect(periods(cells)).toEqual(["2024-06-30/3", period]);
  });

  it("gives no length to a sum since inception, or to single months", () => {
    const since = table(["(in millions)", QUARTER, "Cumulative Since Inception"], ["Net sales", "$9", "$80"]);
    expect(cellsIn(HEADLINE, since).map(({ months }) => months)).toEqual([3, null]);
    const monthly = table(["(in millions)", "May 2024", "June 2024"], ["Net sales", "$9", "$8"]);
    expect(periods(cellsIn(HEADLINE, monthly))).toEqual(["2024-05-31", "2024-06-30"]);
  });
});

describe("numbers in rarer spellings", () => {
  it.each([
    ["&lt;45&gt;", -45e6],
    ["$-0-", 0],
    ["Nil", 0],
    ["45¹", 45e6],
    ["45<font size=1>1</font>", 45e6],
  ])("%s is %d", (printed, value) => {
    expect(values(cellsIn(withRows(["Profit", printed])))).toEqual([1200e6, value]);
  });

  it("reads angle brackets in a fixed-width table", () => {
    const text = [
      "(in thousands)         1997       1996",
      "Net sales           $ 7,100    $ 6,900",
      "Net loss              <530>        -0-",
    ];
    expect(values(readTables(parseDocument(text.join("\n")))[0].cells)).toEqual([7100e3, 6900e3, -530e3, 0]);
  });

  it("warns of a number that it cannot read", () => {
    expect(tablesIn(withRows(["Profit", "45-"], ["Tax", "9"]))[0].warnings).toEqual([expect.stringContaining('"45-"')]);
  });

  it("does not take a lost minus sign for a space", () => {
    const bytes = Buffer.from(page(withRows(["Profit", "\x9645"])), "latin1");
    expect(values(readTables(parseDocument(bytes))[0].cells)).toEqual([1200e6, null]);
    expect(values(readTables(parseDocument(bytes, { encoding: "windows-1252" }))[0].cells)).toEqual([1200e6, -45e6]);
  });

  it("keeps a row that one letter names", () => {
    expect(cellsIn(withRows(["B", "3"], ["K", "4"])).map(({ row }) => row.at(-1))).toEqual(["Net sales", "B", "K"]);
  });
});

describe("units and scales that are easily carried too far", () => {
  it("carries a percent sign down a section of margins, and no further", () => {
    const margins = [
      ["Operating margin:", ""],
      [indented(1, "Kites"), "17.1%"],
      [indented(1, "Reels"), "15.3"],
    ];
    const cells = cellsIn(withRows(...margins, ["Backlog (units)", "71"], ["Depreciation", "12"]));
    expect(cells.map(({ unit }) => unit)).toEqual(["money", "percent", "percent", "other", "money"]);
  });

  it("does not lend a scale to a titled table that rounds in another way", () => {
    const first = table(["(in thousands)", QUARTER], ["Net sales", "$1,900,300"]);
    const second = table(["", QUARTER], ["Kites", "$700.1"], ["Reels", "500.2"]);
    expect(values(cellsIn(first, bold("Sales by product"), second))).toEqual([null, null]);
  });
});
