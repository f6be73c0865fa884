import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CORPUS, hasCorpus } from "../../../scripts/corpus.js";
import { fileWith } from "../../../test/support/folders.js";
import { readCompanyFacts, yearsInFacts } from "./facts.js";
import { readFundamentals } from "./fundamentals.js";
import { KPIS, kpiAround } from "./kpis.js";
import { readPrices } from "./prices.js";

const COMPUSTAT = `datadate,tic,indfmt,at,lt,seq,ni,dvp,csho,prcc_f,capr1
20171231,BNK,INDL,1000,900,100,10,1,5,20,
20181231,BNK,INDL,1100,990,110,12,1,5,25,
20191231,BNK,INDL,1200,1080,120,9,1,4,33,
20191231,BNK,FS,1200,,,,,,,12.5
20201231,BNK,INDL,1300,1160,140,15,3,6,28,13.5
`;
const REPORT = { period: "2019-12-28", filed: "2020-02-20" };
const yearsOf = async (content) => (await readFundamentals(fileWith(content)))[0].years;
const near = (previous, target, targetEnd) => ({
  previous: expect.closeTo(previous, 9),
  target: expect.closeTo(target, 9),
  targetEnd,
});

describe("from a table", () => {
  it.each([
    ["roa", 9 / 1200, 15 / 1300],
    ["roe", 9 / 120, 15 / 140],
    ["eps", 2, 2],
    ["tobins_q", 1212 / 1200, 1328 / 1300],
    ["tier1_ratio", 0.125, 0.135],
    ["leverage", 1150 / 115, 1250 / 130],
    // By Python's statistics.stdev.
    ["z_score", 60.89511860250588, 67.20516619006627],
    ["market_to_book", 1.1, 1.2],
  ])("%s", async (kpi, previous, target) => {
    expect(kpiAround(kpi, await yearsOf(COMPUSTAT), REPORT)).toEqual(near(previous, target, "2021-04-15"));
  });

  it("usual names and printed numbers are read", async () => {
    const table =
      'Company,Period End,Filing Date,Total Assets,Net Income,Tier 1 Ratio\nA Bank,12/31/2019,2/20/2020,"$1,200",(9),12.5%';
    const figures = { assets: 1200, netIncome: -9, tier1Ratio: 0.125, preferredDividends: 0 };
    expect(await yearsOf(table)).toEqual([{ end: "2019-12-31", filed: "2020-02-20", figures }]);
  });

  it("a ticker's spellings are one company", async () => {
    expect(await yearsOf("ticker,date,assets\nBRK.B,2018-12-31,1\nbrk-b,2019-12-31,2")).toHaveLength(2);
  });

  it("the next 10-K dates the target, and gaps have reasons", async () => {
    const years = await yearsOf(COMPUSTAT);
    const reports = [{ period: "2021-01-02", filed: "2021-02-19" }];
    expect(kpiAround("roa", years, REPORT, { reports }).targetEnd).toBe("2021-02-19");
    expect(kpiAround("roa", years, REPORT, { reports, asOf: "2021-02-18" }).reason).toBe("target not known yet");
    expect(kpiAround("roa", years.slice(0, 3), REPORT).reason).toBe("no next year");
    expect(kpiAround("roa", years.slice(3), REPORT).reason).toBe("no fiscal year");
    expect(kpiAround("z_score", years.slice(1), REPORT).reason).toBe("too few years");
    expect(kpiAround("tier1_ratio", years, { period: "2018-12-31", filed: "2019-03-01" }).reason).toBe(
      "figures missing",
    );
  });

  it("no previous value depends on the next year", async () => {
    const years = await yearsOf(COMPUSTAT);
    const [next] = years.slice(-1);
    const figures = fc.record(
      Object.fromEntries(Object.keys(next.figures).map((name) => [name, fc.integer({ min: 1 })])),
    );
    fc.assert(
      fc.property(fc.constantFrom(...KPIS), figures, (kpi, changed) => {
        const other = years.with(-1, { ...next, figures: changed });
        expect(kpiAround(kpi, other, REPORT).previous).toBe(kpiAround(kpi, years, REPORT).previous);
      }),
    );
  });

  it.each([
    ["tic,datadate,at\nA,20191231,1\nA,20191231,2", 'line 3, column "assets": line 2 has the same company and year'],
    ["tic,datadate,at\nA,20190630,1\nA,20190930,2\nA,20191231,2", "shorter than a year"],
    ["tic,datadate,at\nA,20191231,many", 'line 2, column "at": "many" is not a number'],
    ["tic,datadate,atq\nA,20191231,1", "no column holds a figure"],
    ["datadate,at\n20191231,1", "names no company"],
    ["tic,fyear,at\nA,2019,1", 'column "period_end": no such column'],
  ])("%j is refused", (content, message) => expect(yearsOf(content)).rejects.toThrow(message));
});

describe.runIf(hasCorpus)("from real company facts, against the statements in the 10-Ks", () => {
  const factsOf = async (name) =>
    yearsInFacts(await readCompanyFacts(join(CORPUS, `edgar-api/${name}-companyfacts.json.gz`)));

  it("a year that was restated is as first reported", async () => {
    const years = await factsOf("aapl");
    // A 10-K/A made these 8,235 and 47,501.
    expect(kpiAround("roa", years, { period: "2009-09-26", filed: "2009-10-27" })).toEqual(
      near(5704 / 53851, 14013 / 75183, "2010-10-27"),
    );
    expect(kpiAround("roa", years, { period: "2008-09-27", filed: "2008-11-05" }).reason).toBe(
      "figures came after the filing",
    );
    // A split came between these two.
    expect(kpiAround("eps", years, { period: "2019-09-28", filed: "2019-10-31" })).toEqual(
      near(55256 / 4443.236, 57411 / 16976.763, "2020-10-30"),
    );
  });

  it("market value takes prices as traded, and no others", async () => {
    const [years, report] = [await factsOf("aapl"), { period: "2016-09-24", filed: "2016-10-26" }];
    const withPrices = async (name) =>
      kpiAround("market_to_book", years, report, {
        prices: await readPrices(join(CORPUS, "../datasets/daily-prices", name)),
      });
    expect(await withPrices("quandl-wiki-AAPL.csv")).toEqual(
      near((112.71 * 5336.166) / 128249, (154.12 * 5126.201) / 134047, "2017-11-03"),
    );
    expect(await withPrices("nasdaq-AAPL.csv")).toEqual({ reason: "no market value" });
  });

  it.each([
    ["googl", "2023-12-31", "2024-01-31", 73795 / 283379, 100118 / 325084, "2025-02-05"],
    ["nvda", "2023-01-29", "2023-02-24", 4368 / 22101, 29760 / 42978, "2024-02-21"],
  ])("%s", async (name, period, filed, previous, target, targetEnd) => {
    expect(kpiAround("roe", await factsOf(name), { period, filed })).toEqual(near(previous, target, targetEnd));
  });
});

it("a bank's facts give its preferred dividends and Tier 1 ratio, or leave them unknown", () => {
  const figuresOf = (values) => {
    const concepts = Object.entries({ NetIncomeLoss: 10, ...values }).map(([concept, val]) => {
      const facts = [{ end: "2019-12-31", val, form: "10-K", filed: "2020-02-20" }];
      return [concept, { units: { USD: facts, pure: facts } }];
    });
    return yearsInFacts({ facts: { "us-gaap": Object.fromEntries(concepts) } })[0].figures;
  };
  expect(figuresOf({ PreferredStockValue: 5 }).preferredDividends).toBeUndefined();
  expect(
    figuresOf({ PreferredStockValue: 5, NetIncomeLossAvailableToCommonStockholdersBasic: 8 }).preferredDividends,
  ).toBe(2);
  expect(figuresOf({ TierOneRiskBasedCapitalToRiskWeightedAssets: 0.125 }).tier1Ratio).toBe(0.125);
  expect(figuresOf({ TierOneRiskBasedCapitalToRiskWeightedAssets: 12.5 }).tier1Ratio).toBeUndefined();
});

it("a file that is not company facts is refused", async () => {
  await expect(readCompanyFacts(fileWith("<html>"))).rejects.toThrow("not valid JSON");
  await expect(readCompanyFacts(fileWith('{"cik":1}'))).rejects.toThrow("not a company's facts");
});
