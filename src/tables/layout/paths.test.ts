import { describe, expect, it } from "vitest";
import { p, table } from "../../../test/support/html.js";
import { cellsIn, columnPaths, indented, periods, rowPaths, values, wide } from "../../../test/support/tables.js";

const pathsOf = (...rows: string[][]) => rowPaths(cellsIn(table(["", "2024"], ...rows)));

describe("row paths", () => {
  it("follow indentation, and a total closes its section", () => {
    expect(
      pathsOf(
        ["Net sales:", ""],
        [indented(1, "Products"), "$60"],
        [indented(1, "Services"), "40"],
        [indented(2, "Total net sales"), "100"],
        [indented(3, "Gross margin"), "30"],
      ),
    ).toEqual(["Net sales > Products", "Net sales > Services", "Net sales > Total net sales", "Gross margin"]);
  });

  it("keep a heading over rows that are not indented", () => {
    expect(pathsOf(["<b>Revenue</b>", ""], ["Boats", "$6"], ["Total", "6"], ["Interest", "1"])).toEqual([
      "Revenue > Boats",
      "Revenue > Total",
      "Interest",
    ]);
  });

  it("keep two levels of headings at one indent", () => {
    const region = (name: string) => [
      [`<b>${name}</b>`, ""],
      ["Net sales:", ""],
      ["Boats", "$6"],
      ["Total net sales", "6"],
      ["Operating income", "2"],
    ];
    expect(pathsOf(...region("North"), ...region("South"))).toEqual(
      ["North", "South"].flatMap((name) => [
        `${name} > Net sales > Boats`,
        `${name} > Net sales > Total net sales`,
        `${name} > Operating income`,
      ]),
    );
  });

  it("keep a section open past a subtotal", () => {
    expect(
      pathsOf(
        ["Revenue:", ""],
        ["Calls", "$6"],
        ["Total wireless", "6"],
        ["Software", "4"],
        ["Total revenue", "10"],
      ).at(2),
    ).toBe("Revenue > Software");
  });

  it("put a row of numbers over its parts, but not over a subtotal", () => {
    expect(
      pathsOf(
        ["Marine", "$9"],
        [indented(1, "Boats"), "6"],
        [indented(1, "Engines"), "3"],
        ["Costs", "4"],
        [indented(1, "Gross profit"), "5"],
        ["Tax", "1"],
      ),
    ).toEqual(["Marine", "Marine > Boats", "Marine > Engines", "Costs", "Gross profit", "Tax"]);
  });

  it("put a row of numbers over charges only if they add up to it", () => {
    const charges = [
      [indented(1, "Cost of sales"), "6"],
      [indented(1, "Selling"), "3"],
    ];
    expect(pathsOf(["Revenue", "$12"], ...charges).at(1)).toBe("Cost of sales");
    expect(pathsOf(["Outlays", "$9"], ...charges).at(1)).toBe("Outlays > Cost of sales");
  });

  it("do not put a row of numbers over indented rows that are not its parts", () => {
    const rows = [
      ["Stone", "$700"],
      [indented(1, "Concrete"), "40"],
      [indented(1, "Asphalt"), "30"],
    ];
    expect(rowPaths(cellsIn(table(...rows)))).toEqual(["Stone", "Concrete", "Asphalt"]);
  });

  it("start afresh at a sentence that announces a table", () => {
    const rows = [
      ["Weighted average shares:", ""],
      ["Basic", "158"],
      [indented(1, "The adjustments are as follows:"), ""],
      [indented(2, "Amortization"), "9"],
    ];
    expect(rowPaths(cellsIn(table(...rows)))[1]).toBe("The adjustments are as follows > Amortization");
  });

  it("join a label wrapped over two rows", () => {
    expect(pathsOf(["Income before", ""], [indented(1, "income taxes"), "$5"])).toEqual(["Income before income taxes"]);
  });

  it("call an unlabelled row its section's total", () => {
    expect(pathsOf(["Sales:", ""], ["East", "$1"], ["West", "2"], ["", "3"], ["Costs", "2"]).slice(2)).toEqual([
      "Sales > Total",
      "Costs",
    ]);
  });

  it("do not take a row of n/a for a heading", () => {
    expect(pathsOf(["East", "$1"], ["Arctic", "n/a"], ["West", "2"])).toEqual(["East", "West"]);
  });

  it("carry a name down the years beside it", () => {
    const cells = cellsIn(table(["", "", "Sales"], ["Boats", "2024", "$9"], ["", "2023", "8"]));
    expect(rowPaths(cells)).toEqual(["Boats > 2024", "Boats > 2023"]);
  });

  it("keep debt rows that name two years in the body", () => {
    const cells = cellsIn(
      p("(in whole dollars)"),
      table(
        ["", "Issued", "Due", "December 31, 2024"],
        ["4.5% notes due 2027 and 2029", "", "", "$500"],
        ["Term loan", "2019", "2031", "250"],
      ),
    ).filter((cell) => cell.unit === "money");
    expect(cells.map(({ row, value }) => [row, value])).toEqual([
      [["4.5% notes due 2027 and 2029"], 500],
      [["Term loan"], 250],
    ]);
    expect(periods(cells)).toEqual(["2024-12-31", "2024-12-31"]);
  });
});

describe("column paths", () => {
  it("fault 16: give each value the headings that overlap it", () => {
    const cells = cellsIn(
      p("(in whole dollars)"),
      table(
        ["", wide(7, "Three Months Ended"), "", wide(3, "Year Ended")],
        ["", wide(3, "2024"), "", wide(3, "2023"), "", wide(3, "2024")],
        ["Sales", "$", "10", "", "", "$", "(20", ")", "", "$", "30", ""],
        ["Costs", wide(2, "1"), "", "", wide(2, "2"), "", "", wide(2, "3"), ""],
      ),
    );
    const headings = ["Three Months Ended > 2024", "Three Months Ended > 2023", "Year Ended 2024"];
    expect(values(cells)).toEqual([10, -20, 30, 1, 2, 3]);
    expect(columnPaths(cells)).toEqual([...headings, ...headings]);
    expect(cells.map((cell) => cell.columnIndex)).toEqual([0, 1, 2, 0, 1, 2]);
  });

  it("join a stacked label, and keep a spanning one apart", () => {
    const cells = cellsIn(
      table(["", wide(2, "Segments")], ["", "North", "Rest of"], ["", "America", "World"], ["Sales", "$1", "$2"]),
    );
    expect(columnPaths(cells)).toEqual(["Segments > North America", "Segments > Rest of World"]);
  });

  it("mend a word hyphenated over two lines or two rows", () => {
    const rows = [
      ["", "", "", "Compre-"],
      ["", "Acqui-<br>sitions", "Long-<br>term", "hensive"],
      ["Sales", "$1", "$2", "$3"],
    ];
    expect(columnPaths(cellsIn(table(...rows)))).toEqual(["Acquisitions", "Long-term", "Comprehensive"]);
  });

  it("leave out a page's label and the filer's name", () => {
    const rows = [
      ["", "", "Schedule 3"],
      ["", wide(2, "Harbor Inc. and Subsidiaries")],
      ["", "East", "West"],
      ["Sales", "$1", "$2"],
    ];
    const cells = cellsIn(table(...rows));
    expect([...columnPaths(cells), ...rowPaths(cells)]).toEqual(["East", "West", "Sales", "Sales"]);
  });

  it("reach rows that are each set as a table", () => {
    const rows = [
      ["", "2024", "2023"],
      ["Sales", "$5", "$6"],
      ["Costs", "3", "4"],
    ];
    expect(columnPaths(cellsIn(...rows.map((row) => table(row))))).toEqual(["2024", "2023", "2024", "2023"]);
  });

  it("start again at headings in mid-table", () => {
    const cells = cellsIn(
      table(["", "East", "West"], ["Sales", "$1", "$2"], ["", "Boats", "Cars"], ["Sales", "3", "4"]),
    );
    expect(columnPaths(cells)).toEqual(["East", "West", "Boats", "Cars"]);
  });

  it("keep the column names under a new period in mid-table", () => {
    const period = (year: number) => ["", wide(2, `Year ended June 30, ${year}`)];
    const cells = cellsIn(
      table(period(2024), ["", "East", "West"], ["Sales", "$1", "$2"], period(2023), ["Sales", "3", "4"]),
    );
    expect(columnPaths(cells).at(-1)).toBe("Year ended June 30, 2023 > West");
    expect(periods(cells).at(-1)).toBe("2023-06-30/12");
  });

  it("go on into a table that has none after a page break", () => {
    const cells = cellsIn(
      p("(in millions)"),
      table(["", "2024", "2023"], ["East", "$1", "$2"]),
      "<hr>",
      table(["West", "3", "4"], ["South", "5", "6"]),
    );
    expect(columnPaths(cells).slice(0, 2)).toEqual(["2024", "2023"]);
    expect(values(cells).slice(0, 2)).toEqual([3e6, 4e6]);
  });

  it("stand on both sides of labels in a middle column", () => {
    const cells = cellsIn(table(["Quarter", "", "Year"], ["$1", "East", "$4"], ["2", "West", "8"]));
    expect(rowPaths(cells)).toEqual(["East", "East", "West", "West"]);
    expect(columnPaths(cells)).toEqual(["Quarter", "Year", "Quarter", "Year"]);
  });

  it("leave a name over the labels to the rows, and a period there to the dates", () => {
    expect(rowPaths(cellsIn(table(["Marine (in millions)", "2024"], ["Sales", "$1"])))).toEqual(["Marine > Sales"]);
    const cells = cellsIn(table(["Six months ended June 30,", "2024"], ["Sales", "$1"]));
    expect([rowPaths(cells), periods(cells)]).toEqual([["Sales"], ["2024-06-30/6"]]);
  });
});
