import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { p, page, table } from "../../../test/support/html.js";
import { cellsIn, tablesIn, values, wide } from "../../../test/support/tables.js";
import { parseDocument } from "../../document/read.js";
import { readTables } from "../read.js";
import { readNumber, scaledValue, splitNumber } from "./numbers.js";

const read = (text: string) => {
  const parts = splitNumber(text);
  return parts && readNumber(parts);
};

describe("printed numbers", () => {
  it.each([
    ["1,234.5", 1234.5],
    ["$ (1,234)", -1234],
    ["($.07)", -0.07],
    ["−12", -12],
    ["+3.5%", 3.5],
    ["—", 0],
    ["$ --", 0],
    ["44 1/8", 44.125],
    ["$1.1B", 1_100_000_000],
    ["1.1 billion", 1_100_000_000],
    ["$(2.3) million", -2_300_000],
    ["57¢", 0.57],
    ["25 bps", 25],
    ["12 (a)", 12],
    ["1,500*", 1500],
  ])("reads %s", (text, value) => {
    const number = read(text);
    expect(number && scaledValue(number, number.power ?? 0)).toBe(value);
  });

  it.each(["2024-2026", "3 to 5", "1,23", "10-K", "n/a", "1.2.3"])("takes %s for words", (text) => {
    expect(read(text)).toBeNull();
  });

  it("fault 15: joins signs that have cells of their own, and keeps their places", () => {
    const source = page(
      table(["", wide(3, "2024")], ["Loss per share", "$", "(0.09", ")"], ["Margin", "", "(4.5", ")%"]),
    );
    const [loss, margin] = readTables(parseDocument(source))[0]?.cells ?? [];
    expect(loss).toMatchObject({ value: -0.09, unit: "per-share", currency: "USD" });
    expect(loss?.fragments.map((span) => source.slice(...span))).toEqual(["$", ")"]);
    expect(margin).toMatchObject({ value: -4.5, unit: "percent", currency: null });
  });

  it("fault 15: never reads an unmatched parenthesis as a positive number", () => {
    const [losses] = tablesIn(p("(in whole dollars)"), table(["Loss", "$(120"], ["Other", "45)"]));
    expect(values(losses?.cells ?? [])).toEqual([-120, null]);
    expect(losses?.warnings.filter((warning) => warning.includes("unmatched"))).toHaveLength(2);
  });

  it("fault 17: leaves footnote marks out of numbers and labels", () => {
    const cells = cellsIn(
      p("(in whole dollars)"),
      table(["Fee<sup>2</sup>", "0.67<sup>1</sup>"], ["Waiver (a)", "(0.37%)"], ["Net*", "(0.30)%"]),
    );
    expect(cells.map(({ row, value }) => [row[0], value])).toEqual([
      ["Fee", 0.67],
      ["Waiver", -0.37],
      ["Net", -0.3],
    ]);
  });

  it("reads every kind of minus sign, also in a cell of its own", () => {
    const rows = [
      ["Sales", "$", "9"],
      ["Em dash", "", "—5"],
      ["No-break hyphen", "", "‑5"],
      ["Before the dollar", "-$", "5"],
      ["Alone", "-", "5"],
      ["Nothing", "", "-"],
    ];
    expect(values(cellsIn(p("(in whole dollars)"), table(...rows)))).toEqual([9, -5, -5, -5, -5, 0]);
  });

  it("takes a small m for millions only after a currency sign", () => {
    expect([read("$5m")?.power, read("€1.2b")?.power, read("6m")]).toEqual([6, 9, null]);
  });

  it("tells a column of footnote marks from a column of minus ones", () => {
    const head = ["", wide(2, "2024"), "2023"];
    expect(
      values(
        cellsIn(p("(in whole dollars)"), table(head, ["Sales", "$500", "(1)", "(1)"], ["Costs", "300", "", "(2)"])),
      ),
    ).toEqual([500, -1, 300, -2]);
  });

  it("reads currencies from signs and from the note", () => {
    const currencies = (...body: string[]) => cellsIn(...body).map((cell) => cell.currency);
    expect(currencies(table(["Bonds", "€500"], ["Loans", "£20"]))).toEqual(["EUR", "GBP"]);
    expect(currencies(p("(in millions of Canadian dollars)"), table(["Sales", "$5"], ["Costs", "3"]))).toEqual([
      "CAD",
      "CAD",
    ]);
    expect(currencies(table(["Sales", "5"], ["Costs", "3"]))).toEqual([null, null]);
  });
});

describe("any table of amounts", () => {
  const amount = fc.record({
    tenths: fc.integer({ min: 1, max: 99_999_999 }),
    negative: fc.boolean(),
    split: fc.boolean(),
  });
  const rows = fc
    .integer({ min: 1, max: 4 })
    .chain((width) =>
      fc.array(fc.array(amount, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 }),
    );
  const digits = (tenths: number) => `${Math.floor(tenths / 10).toLocaleString("en-US")}.${tenths % 10}`;

  it("keeps every value, exactly scaled, with a span that covers its digits", () => {
    fc.assert(
      fc.property(rows, (amounts) => {
        const printed = amounts.map((row, index) => [
          `Line ${"ABCDE"[index]}`,
          ...row.flatMap(({ tenths, negative, split }) => {
            const [open, close] = negative ? ["(", ")"] : ["", ""];
            return split
              ? ["$", open + digits(tenths), close]
              : [wide(2, `&#160;${open}${digits(tenths)}${close}`), ""];
          }),
        ]);
        const source = page(p("(in billions)"), table(...printed));
        const cells = readTables(parseDocument(source)).flatMap((each) => each.cells);
        const expected = amounts.flat();
        expect(values(cells)).toEqual(
          expected.map(({ tenths, negative }) => (negative ? -tenths : tenths) * 100_000_000),
        );
        expect(cells.map(({ span }) => source.slice(...span))).toEqual(expected.map(({ tenths }) => digits(tenths)));
      }),
    );
  });

  it("reads any mix of cells without losing a dollar amount", () => {
    const text = fc.constantFrom(
      "",
      "$",
      ")",
      "%",
      "—",
      "2024",
      "Total",
      "Sales:",
      "(1)",
      "n/a",
      "June 30,",
      "$7,125",
      "(in millions)",
    );
    const cell = fc.tuple(fc.integer({ min: 1, max: 3 }), text).map(([columns, content]) => wide(columns, content));
    fc.assert(
      fc.property(fc.array(fc.array(cell, { minLength: 2, maxLength: 6 }), { minLength: 2, maxLength: 6 }), (grid) => {
        const found = tablesIn(p("Results"), table(["First", "$1"], ...grid)).flatMap((each) => each.cells);
        expect(found.filter(({ printed }) => printed === 7125)).toHaveLength(
          grid.flat().filter((each) => each.includes("7,125")).length,
        );
      }),
    );
  });
});
