import { describe, expect, it } from "vitest";
import { p, page, table } from "../../../test/support/html.js";
import { bold, cellsIn, tablesIn, values, wide } from "../../../test/support/tables.js";
import { parseDocument } from "../../document/read.js";
import { stripScaleNote } from "../labels.js";
import { readTables } from "../read.js";
import { findScaleNote } from "./scale-notes.js";

const sales = (amount = "$1,234") => table(["", "2024"], ["Sales", amount]);
const prose = p("Other matters are set out here.");
const statement = (amount?: string) => bold("Statements of Income") + p("(in thousands)") + sales(amount);

describe("notes of scale", () => {
  it.each([
    ["In Millions", 6],
    ["(in millions)", 6],
    ["USD ($) in Millions", 6],
    ["(Dollars in thousands, except per share data)", 3],
    ["Amounts are in thousands of U.S. Dollars except for share amounts", 3],
    ["(Millions of dollars)", 6],
    ["$ billions", 9],
    ["($000s)", 3],
    ["(000's omitted)", 3],
    ["(in whole dollars)", 0],
    ["$MM", 6],
    ["€m", 6],
    ["(USD mn)", 6],
    ["($ mil.)", 6],
    ["(MM$)", 6],
    ["(millions of $)", 6],
    ["(millions of Swiss francs)", 6],
    ["($ in thous.)", 3],
    ["(in 1,000s)", 3],
    ["($ x 1,000)", 3],
    ["(Thousands omitted)", 3],
    ["(Unaudited, thousands)", 3],
    ["(in thousands of Brazilian reais)", 3],
    ["(tons in thousands, dollars in millions)", 6],
  ])("fault 21: reads %s", (text, power) => {
    expect(findScaleNote(text)?.money).toBe(power);
  });

  it.each([
    "Sales were $5 billion.",
    "We are in millions of homes.",
    "It cost $1,000 million",
    "Actual amounts may differ.",
  ])("finds none in %s", (text) => {
    expect(findScaleNote(text)).toBeNull();
  });

  it.each([
    ["Net sales (in millions)", "Net sales"],
    ["Dollars in thousands, except per share amounts", ""],
    ["($ in millions) (Unaudited)", ""],
    ["Income (loss)", "Income (loss)"],
  ])("strips the note from %s", (text, rest) => {
    expect(stripScaleNote(text)).toBe(rest);
  });
});

describe("a table's scale", () => {
  it("fault 19: comes from the note above, not from amounts in prose", () => {
    const source = page(p("Sales reached $1.2 billion."), p("(in thousands)"), sales());
    const [cell] = readTables(parseDocument(source))[0]?.cells ?? [];
    expect(cell).toMatchObject({ value: 1_234_000, printed: 1234, scale: 1000 });
    expect(cell?.scaleSpan && source.slice(...cell.scaleSpan)).toBe("in thousands");
  });

  it("fault 21: is unknown where other tables have notes and this one has none", () => {
    const read = tablesIn(statement(), prose, sales("$87")).at(-1);
    expect(read?.cells[0]).toMatchObject({ value: null, scale: null, printed: 87 });
    expect(read?.warnings.join()).toContain("no note gives the scale");
  });

  it.each([
    ["the lead-in", [p("Sales were as follows (in millions):"), sales()]],
    ["the table", [table(["(in millions)", "2024"], ["Sales", "$1,234"])]],
    ["a column", [table(["", "Sales ($ millions)"], ["East", "1,234"])]],
    ["a row", [table(["", "2024"], ["Backlog (in millions)", "1,234"])]],
    ["a footnote", [sales(), p("* Amounts in millions.")]],
    ["its last row", [table(["", "2024"], ["Sales", "$1,234"], ["Note: amounts are in millions."])]],
    ["a statement for all tables", [p("Tabular amounts are in millions."), prose, sales()]],
    ["the head of the notes", [bold("Notes to Financial Statements"), p("(in millions)"), prose, sales()]],
  ])("comes from %s", (_, body) => {
    expect(values(cellsIn(statement("$9"), prose, ...body))).toEqual([1_234_000_000]);
  });

  it("yields to a nearer note and to a suffix", () => {
    const rows = [
      ["Sales", "$900"],
      ["Backlog (in billions)", "1.25"],
      ["Orders", "$1.1B"],
    ];
    expect(values(cellsIn(p("(in millions)"), table(["", "2024"], ...rows)))).toEqual([
      900e6, 1_250_000_000, 1_100_000_000,
    ]);
  });

  it("changes at a note in a row of its own", () => {
    const rows = [
      ["Sales", "$900"],
      ["(in thousands)", ""],
      ["Fees", "$12"],
    ];
    expect(values(cellsIn(p("(in millions)"), table(["", "2024"], ...rows)))).toEqual([900e6, 12_000]);
  });

  it("is that of another table which prints the same amounts", () => {
    expect(values(cellsIn(statement("$48,213"), prose, sales("$48,213")))).toEqual([48_213_000]);
  });

  it("is that of its neighbours where a document keeps to one scale, unless its amounts are too long", () => {
    const around = Array.from({ length: 3 }, () => statement());
    const middle = (amount: string) => tablesIn(...around, prose, sales(amount), prose, ...around)[3]?.cells[0]?.value;
    expect([middle("$87"), middle("$2,500,000")]).toEqual([87_000, null]);
  });
});

describe("units", () => {
  const measures = (...body: string[]) => cellsIn(...body).map(({ value, unit }) => [value, unit]);

  it("fault 20: exempt per-share rows, and tell a share count from the loss per share", () => {
    const rows = [
      ["Net income", "$5,000"],
      ["Shares used in diluted loss per share", "158"],
      ["Diluted loss per share", "(31.65)"],
    ];
    expect(measures(p("(in thousands, except per share data)"), table(["", "2024"], ...rows))).toEqual([
      [5_000_000, "money"],
      [158_000, "shares"],
      [-31.65, "per-share"],
    ]);
  });

  it.each([
    ["(in millions, except share and per share data)", 158],
    ["(in millions, except number of shares, which are in thousands)", 158_000],
    ["(dollars in millions, shares in thousands)", 158_000],
  ])("scale shares as %s says", (note, shares) => {
    expect(values(cellsIn(p(note), table(["Sales", "$5"], ["Weighted average shares", "158"])))).toEqual([5e6, shares]);
  });

  it("keep amounts that only mention a share", () => {
    const rows = [
      ["Dividends ($0.25 per share)", "$(40)"],
      ["Net income for diluted EPS", "120"],
      ["Repurchase of common shares", "7"],
    ];
    expect(values(cellsIn(p("(in millions)"), table(...rows)))).toEqual([-40e6, 120e6, 7e6]);
  });

  it("keep the amounts that a ratio is worked out from", () => {
    const rows = [
      ["Efficiency ratio:", ""],
      ["Expenses", "$600"],
      ["Fees", "1,200"],
    ];
    expect(values(cellsIn(p("(in thousands)"), table(["", "2024"], ...rows)))).toEqual([600_000, 1_200_000]);
  });

  it("carry a percent sign down its column, and exempt ratios and counts", () => {
    const rows = [
      ["Sales", "$50", "4%"],
      ["Costs", "20", "2"],
      ["Number of stores", "210", ""],
      ["Leverage ratio", "2.1", ""],
      ["Volume (million tons)", "3", ""],
    ];
    expect(measures(p("(in thousands)"), table(["", "2024", "Actual"], ...rows))).toEqual([
      [50_000, "money"],
      [4, "percent"],
      [20_000, "money"],
      [2, "percent"],
      [210, "other"],
      [2.1, "other"],
      [3e6, "other"],
    ]);
  });
});

describe("inline XBRL", () => {
  it("decides scale, currency and period, and leaves the printed sign", () => {
    const header = `<div style="display:none"><ix:header><ix:resources>
      <xbrli:context id="c"><xbrli:period><xbrli:startDate>2024-04-01</xbrli:startDate><xbrli:endDate>2024-06-30</xbrli:endDate></xbrli:period></xbrli:context>
      <xbrli:unit id="u"><xbrli:measure>iso4217:EUR</xbrli:measure></xbrli:unit></ix:resources></ix:header></div>`;
    const tagged = `(<ix:nonFraction name="us-gaap:CostOfRevenue" contextRef="c" unitRef="u" scale="6">1.1</ix:nonFraction>)`;
    const [cell] = cellsIn(header, p("(in thousands)"), table(["", wide(1, "2019")], ["Costs", tagged]));
    expect(cell).toMatchObject({ value: -1_100_000, currency: "EUR", periodEnd: "2024-06-30", months: 3 });
    expect(cell?.fact?.concept).toBe("us-gaap:CostOfRevenue");
  });
});

it("a note over columns that are rounded in their own way is theirs alone", () => {
  const variances = (total: string) =>
    table(
      ["", "2024", "2023", "Volume", "Price"],
      ["", "", "", wide(2, "(Dollars in billions)")],
      ["Sales", total, total, "$8.5", "$0.7"],
    );
  const standing = p("Unless otherwise stated, all dollar amounts are in millions.") + prose;
  expect(values(cellsIn(standing, variances("$141,445")))).toEqual([141_445e6, 141_445e6, 8.5e9, 0.7e9]);
  expect(values(cellsIn(standing, variances("$141.4")))).toEqual([141.4e9, 141.4e9, 8.5e9, 0.7e9]);
});

it("a table of vehicles in thousands counts them", () => {
  const cells = cellsIn(p("Wholesale vehicle sales were as follows (vehicles in thousands):"), sales("3,147"));
  expect(cells).toMatchObject([{ value: 3_147_000, unit: "other" }]);
  const mixed = table(
    ["", "2024"],
    ["Revenue", "$141,445"],
    ["", "(Vehicles in thousands)"],
    ["Wholesale sales", "3,147"],
  );
  expect(cellsIn(p("(in millions)"), mixed)).toMatchObject([{ value: 141_445e6 }, { value: 3_147_000, unit: "other" }]);
});
