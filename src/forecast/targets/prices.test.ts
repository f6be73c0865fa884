import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CORPUS, hasCorpus } from "../../../scripts/corpus.js";
import { fileWith } from "../../../test/support/folders.js";
import { addDays } from "../../document/dates.js";
import { streamRows } from "../../rows/read.js";
import { readPrices, yearEndPrice } from "./prices.js";
import { volatilityAround } from "./volatility.js";

const DATASETS = join(CORPUS, "../datasets");
const vendor = (name) => readPrices(join(DATASETS, "daily-prices", name));
const read = (content) => readPrices(fileWith(content));
const daily = (closes) => ({ days: closes.map((close, day) => ({ date: addDays("2020-01-01", day), close })) });

describe.runIf(hasCorpus)("vendors' files", () => {
  it.each([
    ["yahoo-AAPL.csv", 1800, "2017-01-12", 27.709597, null],
    ["stooq-web-AAPL.csv", 1000, "2020-03-12", 60.9411, null],
    ["stooq-bulk-AAPL.txt", 1000, "2013-11-22", 68.848, null],
    ["nasdaq-AAPL.csv", 2516, "2025-05-02", 205.35, null],
    ["investing-AAPL.csv", 756, "2022-12-30", 129.93, null],
    ["quandl-wiki-AAPL.csv", 1100, "2014-06-06", 86.80444541453501, 645.57],
  ])("%s", async (name, count, date, close, traded) => {
    const { days, warnings, whyNotTraded } = await vendor(name);
    expect(days).toHaveLength(count);
    expect(days).toContainEqual({ date, close, traded });
    expect(days.map((day) => day.date)).toEqual(days.map((day) => day.date).sort());
    expect([warnings, whyNotTraded === null]).toEqual([[], traded !== null]);
  });

  it.each([
    ["yahoo-AAPL.csv", "stooq-web-AAPL.csv", "2021-10-29"],
    ["yahoo-AAPL.csv", "nasdaq-AAPL.csv", "2021-10-29"],
    ["yahoo-AAPL.csv", "investing-AAPL.csv", "2021-10-29"],
    ["quandl-wiki-AAPL.csv", "stooq-bulk-AAPL.txt", "2015-01-15"],
  ])("%s and %s give one volatility, within 1%", async (one, other, date) => {
    const [first, second] = [volatilityAround(await vendor(one), date), volatilityAround(await vendor(other), date)];
    expect(Math.abs(first.previous - second.previous)).toBeLessThan(0.01);
    expect(Math.abs(first.target - second.target)).toBeLessThan(0.01);
  });

  it.each([2018, 2019, 2020, 2021, 2022])("give the dataset's row for %i, to its six decimals", async (year) => {
    const columns = Object.fromEntries(
      ["ticker", "date", "previous", "target", "target_end"].map((name) => [name, "required"]),
    );
    expect.assertions(1);
    for await (const { values } of streamRows(join(DATASETS, `mda-volatility/${year}.jsonl.gz`), { columns })) {
      if (values.ticker !== "AAPL") continue;
      expect(volatilityAround(await vendor("yahoo-AAPL.csv"), values.date)).toEqual({
        previous: expect.closeTo(Number(values.previous), 6),
        target: expect.closeTo(Number(values.target), 6),
        targetEnd: values.target_end,
      });
      break;
    }
  });

  it("give no year-end price across a split, or long after their end", async () => {
    const prices = await vendor("quandl-wiki-AAPL.csv");
    expect(yearEndPrice(prices, "2016-09-24", "2016-10-26")).toBe(112.71);
    expect(yearEndPrice(prices, "2014-05-31", "2014-07-15")).toBeUndefined();
    expect(yearEndPrice(prices, "2018-09-29", "2018-11-05")).toBeUndefined();
  });
});

describe("prices", () => {
  it.each([
    "Price,Close,Volume\nTicker,X,X\nDate,,\n2020-01-02,10,5\n2020-01-03,10.5,5",
    "Ticker,X,X\nPrice,Open,Close\nDate,,\n2020-01-02,1,10\n2020-01-03,1,10.5",
    "Date,Close\n,X\n2020-01-02 00:00:00-05:00,10\n2020-01-03 00:00:00-05:00,10.5",
    "<TICKER>,<DATE>,<TIME>,<CLOSE>\nX.US,20200102,000000,10\nX.US,20200103,000000,10.5",
    "Date,Close,Adj Close\n2020-01-03,7,10.5\n2020-01-06,null,null\n2020-01-07,0,0\n2020-01-02,7,10\n2020-01-03,7,10.5",
    "Date;Close\n02.01.2020;10,000\n03.01.2020;10,5",
  ])("are read from %j", async (content) => {
    expect((await read(content)).days).toEqual([
      { date: "2020-01-02", close: 10, traded: null },
      { date: "2020-01-03", close: 10.5, traded: null },
    ]);
  });

  it.each([
    ["Date,Open\n2020-01-02,1", 'column "close": no such column'],
    ["Day,Price\n2020-01-02,1", 'column "date": no such column'],
    ["Date,Close\n2020-01-02,1\n2020-01-02,2", 'line 3, column "Close": 2020-01-02 has the prices 1 and 2'],
    ["Date,Symbol,Close\n2020-01-02,A,1\n2020-01-03,B,2", "both A and B"],
    ["Date,Close\n2020-01-03,1\n2020-01-10,1", "not daily"],
    ["Date,Close\n2020-01-03,-1", "negative"],
    ["Date,Close\n2020-01-03,null", "no row has a price"],
  ])("are refused in %j", (content, message) => expect(read(content)).rejects.toThrow(message));

  it("that are named as unadjusted are as traded, and a split in them is pointed out", async () => {
    const { days, warnings } = await read("Date,Unadjusted Close\n2020-01-02,100\n2020-01-03,51");
    expect(days[0].traded).toBe(100);
    expect(warnings).toEqual([expect.stringContaining("from 100 to 51 on 2020-01-03")]);
  });
});

describe("volatility", () => {
  it("says why it is unknown", () => {
    const prices = daily([1, 2, 1, 2, 1, 2, 1]);
    const reason = (given, date, asOf) => volatilityAround(given, date, { days: 2, asOf }).reason;
    expect(reason(prices, "2020-01-04")).toBeUndefined();
    expect(reason(prices, "2020-01-03")).toBe("too few days");
    expect(reason(prices, "2020-01-06")).toBe("too few days");
    expect(reason(prices, "2020-01-04", "2020-01-05")).toBe("target not known yet");
    expect(reason({ days: [...prices.days, { date: "2020-02-01", close: 2 }] }, "2020-01-06")).toBe(
      "gap in the prices",
    );
    expect(reason(daily(Array(7).fill(1)), "2020-01-04")).toBe("prices do not move");
  });

  it("before a date knows nothing of that day or later, and after it nothing earlier", () => {
    const closes = (length) =>
      fc.uniqueArray(fc.integer({ min: 1, max: 1e6 }), { minLength: length, maxLength: length });
    const around = (...parts) => volatilityAround(daily(parts.flat()), "2020-01-07", { days: 5 });
    fc.assert(
      fc.property(closes(6), closes(6), closes(6), (before, after, other) => {
        expect(around(before, other).previous).toBe(around(before, after).previous);
        expect(around(other, after).target).toBe(around(before, after).target);
      }),
    );
  });
});
