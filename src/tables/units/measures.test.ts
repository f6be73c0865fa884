import { describe, expect, it } from "vitest";
import { p, table } from "../../../test/support/html.js";
import { cellsIn } from "../../../test/support/tables.js";

/** The value and unit of each row under a note. */
const measures = (note: string, ...rows: string[][]) =>
  cellsIn(p(note), table(["", "2024"], ...rows)).map(({ value, unit }) => [value, unit]);
const revenue = ["Revenue", "$482"];

describe("a row among amounts", () => {
  it.each([
    ["(in thousands)", "Restaurants open at end of period", "45", 45, "other"],
    ["(in thousands)", "Selling days", "64", 64, "other"],
    ["(in millions)", "Store openings, including relocations", "25", 25, "other"],
    ["(dollars in thousands)", "Paid memberships at end of period", "300", 300, "other"],
    ["(in millions)", "Weighted average life", "7.5", 7.5, "other"],
    ["(in millions)", "EPS (diluted US cents)", "52.5", 0.525, "per-share"],
    ["(in millions)", "EPS (in dollars and cents)", "2.25", 2.25, "per-share"],
    ["(in millions)", "Dividends (25 cents per share)", "40", 40e6, "money"],
    ["(in thousands)", "MW", "20", 20, "other"],
    ["(in thousands)", "Tons shipped", "300", null, "other"],
    ["(dollars in thousands)", "Tons shipped", "300", 300, "other"],
    ["(dollars in millions, tons in thousands)", "Tons shipped", "300", 300_000, "other"],
    ["(in millions)", "Number of transactions", "6,505", null, "other"],
    ["(in millions)", "Shipments (units bn)", "24.8", 24.8e9, "other"],
    ["(in thousands)", "Average selling price", "$350", null, "other"],
    ["(in thousands)", "Revenue per ton", "$12.50", 12.5, "other"],
    ["(in thousands)", "Gross margin", "45.2", 45.2, "percent"],
    ["(in thousands)", "Gross margin", "218", 218_000, "money"],
    ["(in thousands)", "Payments to employees", "70", 70_000, "money"],
    ["(in thousands)", "Dividends per share", "$1", 1, "per-share"],
    ["(in billions)", "Net income", "$1.25", 1.25e9, "money"],
  ])("%s reads %s", (note, label, printed, value, unit) => {
    expect(measures(note, revenue, [label, printed])[1]).toEqual([value, unit]);
  });

  it("is money if it goes into a total of money, whatever its noun", () => {
    const rows = [
      ["Online", "$40"],
      ["Retail stores", "60"],
      ["Total", "$100"],
    ];
    expect(measures("(in thousands)", ...rows)[1]).toEqual([60_000, "money"]);
  });

  it("is per share on a bridge between amounts per share", () => {
    const rows = [
      ["Diluted EPS", "$0.70"],
      ["Restructuring", "0.05"],
      ["Adjusted EPS", "$0.75"],
    ];
    expect(measures("(in thousands)", revenue, ["Costs", "300"], ...rows)[3]).toEqual([0.05, "per-share"]);
  });

  it("is not made money by a whole number in its column of changes", () => {
    const rows = [
      ["Revenue", "$482", "3"],
      ["Equity to assets", "14.22", "(4)"],
    ];
    const cells = cellsIn(p("(in thousands)"), table(["", "2024", "% Change"], ...rows));
    expect(cells[2]).toMatchObject({ value: 14.22, unit: "other" });
  });
});

describe("a table with no currency sign", () => {
  it("counts votes", () => {
    const cells = cellsIn(table(["", "Votes For", "Abstentions"], ["A. Director", "1,671,132", "351"]));
    expect(cells).toMatchObject([
      { value: 1_671_132, unit: "other", currency: null },
      { value: 351, unit: "other", currency: null },
    ]);
  });

  it.each(["(In Millions of KWHs)", "(in million units)", "(tons in millions)"])("counts what %s names", (note) => {
    expect(measures(note, ["East", "120"])).toEqual([[120e6, "other"]]);
  });
});

describe("share counts", () => {
  const statement = (count: string) => [
    ["Net income", "$5,000"],
    ["Earnings per share", "$0.60"],
    ["Weighted average shares", count],
  ];

  it.each([
    ["(dollars in thousands)", "8,344,201", 8_344_201],
    ["(in thousands, except share data)", "8,344", 8_344_000],
  ])("follow earnings per share where %s misleads", (note, printed, value) => {
    expect(measures(note, ...statement(printed))[2]).toEqual([value, "shares"]);
  });

  it("keep that scale where a later table repeats them", () => {
    const [note, count] = [p("(in thousands, except share data)"), ["Weighted average shares", "8,344"]];
    const cells = cellsIn(note, table(...statement("8,344")), p("Adjustments follow."), note, table(count));
    expect(cells[0]?.value).toBe(8_344_000);
  });

  it("stay counts in a column of amounts per share", () => {
    const cells = cellsIn(
      p("(in millions)"),
      table(["", "Per Share"], ["Income", "$0.24"], ["Average shares", "216.5"]),
    );
    expect(cells[1]).toMatchObject({ value: 216_500_000, unit: "shares" });
  });

  it("are whole where the note would make them too many", () => {
    expect(measures("(in thousands)", ["Shares outstanding", "64,249,084"])).toEqual([[64_249_084, "shares"]]);
  });
});

describe("a section", () => {
  it("of percentages keeps its unit under a column of dollars, with the sign on its first row alone", () => {
    const rows = [revenue, ["Net sales mix:", ""], ["North", "61%"], ["South", "27"], ["West", "12"]];
    expect(measures("(in millions)", ...rows).slice(2)).toEqual([
      [27, "percent"],
      [12, "percent"],
    ]);
  });

  it("of sales holds money, even in a row named for stores", () => {
    const rows = [
      ["Net sales:", ""],
      ["Online", "$482"],
      ["Physical stores", "17"],
    ];
    expect(measures("(in millions)", ...rows)[1]).toEqual([17e6, "money"]);
  });
});

it("a row of growth is in percent, whatever it is the growth of", () => {
  expect(measures("($ in millions)", ["Revenue", "482"], ["% growth - EBIT and EPS", "(11)"])[1]).toEqual([
    -11,
    "percent",
  ]);
});
