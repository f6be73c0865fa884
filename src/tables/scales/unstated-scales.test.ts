import { describe, expect, it } from "vitest";
import { p, table } from "../../../test/support/html.js";
import { bold, cellsIn, tablesIn, values } from "../../../test/support/tables.js";

const sales = (amount: string) => table(["", "2024"], ["Sales", amount]);

describe("a table with no note of scale", () => {
  it("is in whole units, with a warning, if its amounts are long enough", () => {
    const [read] = tablesIn(sales("$4,234,567"));
    expect(read?.cells[0]).toMatchObject({ value: 4_234_567, scale: 1 });
    expect(read?.warnings.join()).toContain("whole amounts");
  });

  it.each([
    ["a short amount", [sales("$113,912")]],
    ["tenths", [sales("$4,234,567"), p("Other matters follow."), sales("$113.9")]],
    ["a scale that is not understood", [p("(in crores)"), sales("$4,234,567")]],
    ["only round amounts in common with the text", [p("We may borrow $150.0 million."), sales("$150,000")]],
  ])("has no scale with %s", (_, body) => {
    expect(values(cellsIn(...body))).toEqual([null]);
  });

  it.each([
    ["$113.9 million", "$113.9", 113_900_000],
    ["$113.9 million", "$113,912", 113_912_000],
    ["$113.9 million", "$113,912,044", 113_912_044],
    ["$4.234 billion", "$4,233,567", 4_233_567_000],
    ["$13,912", "$13,912", 13_912],
  ])("takes its scale from %s in the text beside a printed %s", (stated, printed, value) => {
    expect(values(cellsIn(p(`Sales were ${stated}.`), sales(printed)))).toEqual([value]);
  });

  it("is not whole where the text shows another such table to be scaled", () => {
    const body = [p("Sales were $113.9 million."), sales("$113,912"), p("Assets follow."), sales("$4,234,567")];
    expect(values(cellsIn(...body))).toEqual([null]);
  });

  it("takes the note at the head of its page", () => {
    const west = table(["", "2024", "2023"], ["Sales", "$48", "$4"]);
    expect(values(cellsIn(p("(in millions)"), bold("East"), sales("$482"), bold("West"), west))).toEqual([48e6, 4e6]);
  });
});
