import { describe, expect, it } from "vitest";
import { columnPaths, periods, rowPaths, values } from "../../../test/support/tables.js";
import { readTables } from "../../tables/read.js";
import { parseDocument } from "../read.js";

const blocksOf = (text: string) => parseDocument(text).parts[0]?.blocks ?? [];
const kindsOf = (text: string) => blocksOf(text).map((block) => block.kind);
const cellsOf = (text: string) => readTables(parseDocument(text)).flatMap((table) => table.cells);

const STATEMENT = `
                                  Three Months              Six Months
                                  Ended June 30,          Ended June 30,
                              ---------------------   ---------------------
                                 1998        1997        1998        1997
                              ---------   ---------   ---------   ---------
Revenue:
  Boats....................   $   1,250   $   1,100   $   2,400   $   2,150
  Engines, parts and
    repairs................         300          --         (45)        510
                              ---------   ---------   ---------   ---------
      Total revenue........   $   1,550   $   1,100   $   2,355   $   2,660
                              =========   =========   =========   =========
`;
const TITLE = "\n                          SALES BY LINE\n                          (in thousands)\n";
const PROSE = "\nThe company builds boats and engines, and it sells them through dealers in many\nstates.\n";

describe("fixed-width tables", () => {
  it.each([
    ["untagged", STATEMENT],
    ["tagged", `\n<TABLE>\n<CAPTION>${STATEMENT}</TABLE>\n`],
  ])("reads headings, leaders and wrapped labels when %s", (_, statement) => {
    const text = PROSE + TITLE + statement + PROSE;
    const cells = cellsOf(text);
    expect(kindsOf(text)).toEqual(["paragraph", "paragraph", "grid", "paragraph"]);
    expect(values(cells).slice(4, 8)).toEqual([300_000, 0, -45_000, 510_000]);
    expect([...new Set(rowPaths(cells))]).toEqual([
      "Revenue > Boats",
      "Revenue > Engines, parts and repairs",
      "Revenue > Total revenue",
    ]);
    expect(periods(cells).slice(0, 4)).toEqual(["1998-06-30/3", "1997-06-30/3", "1998-06-30/6", "1997-06-30/6"]);
    expect(cells.slice(0, 2).map(({ span }) => text.slice(...span))).toEqual(["1,250", "1,100"]);
  });

  it("lets an underline show how far a heading reaches", () => {
    const cells = cellsOf(`
                               Marine             Other
                     -------------------------   -------
                     Boats    Engines    Parts    Leases
Sales                  $10        $20      $30       $40
`);
    expect(columnPaths(cells)).toEqual(["Marine > Boats", "Marine > Engines", "Marine > Parts", "Other Leases"]);
  });

  it("spreads a heading with no underline over its group of columns", () => {
    const cells = cellsOf(`
                        East                   West
                Sales         Profit   Sales         Profit
Boats             $10             $1     $20             $2
`);
    expect(columnPaths(cells)).toEqual(["East > Sales", "East > Profit", "West > Sales", "West > Profit"]);
  });

  it("parts numbers and headings that are one space apart", () => {
    const cells = cellsOf(`
                       June 30, March 31,
                           1998      1998
Cash                     $1,000    $2,000
Plant and long leases 1,234,567 2,345,678
Class 1 stock                 5         6
`);
    expect(cells.map(({ printed }) => printed)).toEqual([1000, 2000, 1_234_567, 2_345_678, 5, 6]);
    expect(rowPaths(cells).slice(3, 5)).toEqual(["Plant and long leases", "Class 1 stock"]);
    expect(periods(cells).slice(0, 2)).toEqual(["1998-06-30", "1998-03-31"]);
  });

  it("starts a new table at new headings after a blank line", () => {
    expect(kindsOf(STATEMENT + STATEMENT)).toEqual(["grid", "grid"]);
  });

  it("leaves justified prose and Item headings as paragraphs", () => {
    const text = `
ITEM 2.   PROPERTIES

In   December   1997,   the   board   adopted   Statement   No.   130
and   began   to   apply   it   to   all   of   its   plants,   12
in number.
${STATEMENT}
ITEM 3.   LEGAL PROCEEDINGS
${STATEMENT}`;
    expect(kindsOf(text)).toEqual(["paragraph", "paragraph", "grid", "paragraph", "grid"]);
  });

  it("finds the table in a page that is all wrapped in <TABLE>", () => {
    expect(kindsOf(`<TABLE>\nITEM 6. SELECTED DATA\n${PROSE}${STATEMENT}</TABLE>\n`)).toEqual([
      "paragraph",
      "paragraph",
      "grid",
    ]);
  });
});
