import { describe, expect, it } from "vitest";
import { p, table } from "../../../test/support/html.js";
import { bold, cellsIn, periods, wide } from "../../../test/support/tables.js";

const release = (quarter: string, ended: string) =>
  bold(`Harbor Reports ${quarter} Results`) + p(`Sales rose in the quarter ended ${ended}.`);
const midYear = release("Second Quarter", "June 30, 2020");
const under = (...headings: string[]) => table(["", ...headings], ["Boats", ...headings.map(() => "$1")]);

describe("a release's periods", () => {
  it.each([
    ["Qtr 1 2020", "2020-03-31/3"],
    ["Quarter 4 2019", "2019-12-31/3"],
    ["2019Q4", "2019-12-31/3"],
    ["Q1'20", "2020-03-31/3"],
    ["March Quarter 2020", "2020-03-31/3"],
    ["YTD'19", "2019-06-30/6"],
    ["26 Wks Ended June 27, 2020", "2020-06-27/6"],
    ["31/03/2020", "2020-03-31"],
    ["31.03.2020", "2020-03-31"],
    ["LTM", "2020-06-30/12"],
    ["Last 12 Months 2020", "2020-06-30/12"],
    ["2020 Guidance", "2020-12-31/12"],
    ["2020E", "2020-12-31/12"],
    ["FY21", "2021-12-31/12"],
    ["FY19", null],
    ["Prior Quarter", null],
    ["Year-Ago Quarter", null],
  ])("in mid-year, %s is %s", (heading, period) => {
    expect(periods(cellsIn(midYear, under(heading)))).toEqual([period]);
  });

  it("take FY for the whole year once it is over", () => {
    const cells = cellsIn(release("Fourth Quarter", "December 31, 2024"), under("FY'24", "Fiscal 2023"));
    expect(periods(cells)).toEqual(["2024-12-31/12", "2023-12-31/12"]);
  });

  it.each([
    [bold("Third Quarter Outlook"), "2020-09-30/3"],
    [bold("2020 Outlook"), "2020-12-31/12"],
    [p("For the next quarter we expect the following:"), null],
  ])("do not put the forecast under %s in the quarter reported", (above, period) => {
    expect(periods(cellsIn(midYear, above, under("Low")))).toEqual([period]);
  });

  it("tell calendar years from fiscal ones", () => {
    const fiscal = release("Second Quarter Fiscal 2020", "December 31, 2019");
    for (const year of [2019, 2020]) {
      const cells = cellsIn(fiscal, under(`Three Months ${year}`, `Three Months ${year - 1}`));
      expect(periods(cells)).toEqual(["2019-12-31/3", "2018-12-31/3"]);
    }
  });

  it("do not end past years on the date above the table", () => {
    const cells = cellsIn(midYear, p("June 30, 2020"), under("2019", "Q1 2020"));
    expect(periods(cells)).toEqual(["2019-12-31/12", "2020-03-31/3"]);
  });

  it("have no length under a line that names two", () => {
    const cells = cellsIn(midYear, p("Three Months Ended Six Months Ended"), under("June 30, 2020"));
    expect(periods(cells)).toEqual(["2020-06-30"]);
  });

  it("come from a footnote that introduces the table", () => {
    const footnote = p("(b) Adjustments for the six months ended June 30, 2019, include the following:");
    expect(periods(cellsIn(midYear, footnote, under("Amortization")))).toEqual(["2019-06-30/6"]);
  });

  it("keep a column's own length where it is set a row above its neighbours'", () => {
    const rows = [
      ["", "", "", "Year Ended December 31,"],
      ["", wide(2, "Quarters Ended June 30,"), ""],
      ["", "2020", "2019", "2019"],
      ["Boats", "$1", "$2", "$3"],
    ];
    expect(periods(cellsIn(midYear, table(...rows)))).toEqual(["2020-06-30/3", "2019-06-30/3", "2019-12-31/12"]);
  });
});
