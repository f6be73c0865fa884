import { describe, expect, it } from "vitest";
import { p, table } from "../../../test/support/html.js";
import { bold, cellsIn, cover, periods, tablesIn, wide } from "../../../test/support/tables.js";
import { isPeriodLabel } from "../labels.js";

const annual = cover("10-K", "June 30, 2024");
/** A release for the first quarter of a year that ends in June. */
const release = bold("Harbor Reports First Quarter Results") + p("Sales rose in the quarter ended September 30, 2024.");
const under = (...headings: string[]) => table(["", ...headings], ["Sales", ...headings.map(() => "$1")]);
const fiscalOf = (...body: string[]) => cellsIn(...body).map(({ fiscal }) => `${fiscal?.year} Q${fiscal?.quarter}`);

describe("period labels", () => {
  it.each([
    "Three Months Ended",
    "June 30,",
    "2024",
    "Q1 FY25",
    "4Q24",
    "Fiscal 2023 (in millions)",
    "Year-to-Date",
    "53 Weeks Ended Feb. 3, 2024",
  ])("include %s", (text) => {
    expect(isPeriodLabel(text)).toBe(true);
  });

  it.each(["Americas", "Notes due 2031", "First Transit", "May Department Stores", "Total", ""])(
    "exclude %j",
    (text) => {
      expect(isPeriodLabel(text)).toBe(false);
    },
  );
});

describe("periods in columns", () => {
  it("fault 22: tell the quarter from the year to date, in any order", () => {
    const cells = cellsIn(
      table(
        ["", wide(2, "Nine Months Ended March 31,"), wide(2, "Three Months Ended March 31,")],
        ["", "2023", "2024", "2023", "2024"],
        ["Sales", "$1", "$2", "$3", "$4"],
      ),
    );
    expect(periods(cells)).toEqual(["2023-03-31/9", "2024-03-31/9", "2023-03-31/3", "2024-03-31/3"]);
  });

  it("fault 23: place 52/53-week periods that end just after a month does", () => {
    const body = [
      cover("10-K", "December 31, 2023"),
      under(
        "13 Weeks Ended July 2, 2023",
        "52 Weeks Ended January 1, 2023",
        "Fifty-Two Weeks Ended December 31, 2023",
        "2022",
      ),
    ];
    expect(periods(cellsIn(...body))).toEqual(["2023-07-02/3", "2023-01-01/12", "2023-12-31/12", "2023-01-01/12"]);
    expect(fiscalOf(...body)).toEqual(["2023 Q2", "2022 Q4", "2023 Q4", "2022 Q4"]);
  });

  it("fault 24: number a year that ends in January as the company does", () => {
    const report = (year: number) => [cover("10-K", "January 31, 2025"), under(`Fiscal ${year}`, `Fiscal ${year - 1}`)];
    for (const year of [2024, 2025]) {
      expect(periods(cellsIn(...report(year)))).toEqual(["2025-01-31/12", "2024-01-31/12"]);
      expect(fiscalOf(...report(year))).toEqual([`${year} Q4`, `${year - 1} Q4`]);
    }
  });

  it("map fiscal quarters to the calendar that a release implies", () => {
    expect(periods(cellsIn(release, under("Q1 FY25", "4Q24", "First Half 2024", "Full Year 2024")))).toEqual([
      "2024-09-30/3",
      "2024-06-30/3",
      "2023-12-31/6",
      "2024-06-30/12",
    ]);
  });

  it("infer the year's end from a year-to-date heading", () => {
    expect(fiscalOf(under("Six Months Ended March 31, 2024"))).toEqual(["2024 Q2"]);
  });

  it("take a bare year beside quarters for the whole year", () => {
    expect(periods(cellsIn(release, under("Q4 2024", "2024")))).toEqual(["2024-06-30/3", "2024-06-30/12"]);
  });

  it("leave out columns of changes, without a warning", () => {
    const [read] = tablesIn(
      annual,
      p("(in millions)"),
      under("2024", "% Change", "2024 vs. 2023", "Increase (Decrease)"),
    );
    expect(periods(read?.cells ?? [])).toEqual(["2024-06-30/12", null, null, null]);
    expect(read?.warnings).toEqual([]);
  });

  it("date a column by the one before it under the same heading", () => {
    const cells = cellsIn(
      table(["", wide(3, "Year Ended June 30,")], ["", "2024", "% of Sales", "2023"], ["Costs", "$5", "9%", "$4"]),
    );
    expect(periods(cells)).toEqual(["2024-06-30/12", "2024-06-30/12", "2023-06-30/12"]);
  });

  it("are null, with a warning, where nothing places them", () => {
    const [read] = tablesIn(under("Q2 2024"));
    expect(read?.cells[0]).toMatchObject({ periodEnd: null, months: null, fiscal: null });
    expect(read?.warnings.join()).toContain("period");
  });
});

describe("periods elsewhere", () => {
  it("come from the lead-in, but not from a footnote of the table before", () => {
    const leadIn = p("Sales for the six months ended December 31, 2023 were as follows:");
    expect(periods(cellsIn(leadIn, under("East")))).toEqual(["2023-12-31/6"]);
    expect(periods(cellsIn(annual, p("(1) Acquired on May 2, 2024"), under("2024")))).toEqual(["2024-06-30/12"]);
  });

  it("match bare years to the lead-in's dates", () => {
    const leadIn = p("Debt as of March 31, 2024 and June 30, 2023 was as follows:");
    expect(periods(cellsIn(leadIn, table(["", "2024", "2023"], ["Notes", "$1", "$2"])))).toEqual([
      "2024-03-31",
      "2023-06-30",
    ]);
  });

  it("come from section rows, whose year is the fiscal one", () => {
    const cells = cellsIn(
      annual,
      table(["", wide(2, "Quarter Ended")], ["", "Sept. 30", "March 31"], ["2024", "", ""], ["Sales", "$1", "$2"]),
    );
    expect(periods(cells)).toEqual(["2023-09-30/3", "2024-03-31/3"]);
  });

  it("do not come from a maturity date in a row", () => {
    expect(periods(cellsIn(annual, table(["", "June 30, 2024"], ["May 2031", "$5"])))).toEqual(["2024-06-30"]);
  });

  it("put a schedule of payments at the report's date", () => {
    const cells = cellsIn(annual, table(["", "Leases"], ["2025", "$5"], ["2026", "4"], ["Thereafter", "9"]));
    expect(new Set(periods(cells))).toEqual(new Set(["2024-06-30"]));
  });
});

describe("balances and flows", () => {
  it("open a roll-forward on the day before its period", () => {
    const cells = cellsIn(
      table(
        ["", "Three Months Ended June 30, 2024"],
        ["Beginning balance", "$5"],
        ["Charges", "2"],
        ["Ending balance", "7"],
      ),
    );
    expect(periods(cells)).toEqual(["2024-03-31", "2024-06-30/3", "2024-06-30"]);
  });

  it("date what stands between two balances, down rows or across columns", () => {
    const labels = ["Balance at July 1, 2023", "Charges", "Balance at December 31, 2023"];
    const expected = ["2023-06-30", "2023-12-31/6", "2023-12-31"];
    expect(periods(cellsIn(annual, table(["", "Reserve"], ...labels.map((label) => [label, "$1"]))))).toEqual(expected);
    expect(periods(cellsIn(annual, table(["", ...labels], ["Reserve", "$1", "$1", "$2"])))).toEqual(expected);
  });

  it("are told apart under bare years by the row or the table's subject", () => {
    expect(periods(cellsIn(annual, table(["", "2024"], ["Revenue", "$9"], ["Total assets", "20"])))).toEqual([
      "2024-06-30/12",
      "2024-06-30",
    ]);
    expect(periods(cellsIn(annual, p("Inventories were as follows:"), table(["", "2024"], ["Parts", "$9"])))).toEqual([
      "2024-06-30",
    ]);
  });

  it("give revenue under a year's last day the whole year", () => {
    expect(periods(cellsIn(annual, under("June 30, 2024")))).toEqual(["2024-06-30/12"]);
  });
});
