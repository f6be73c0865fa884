import { describe, expect, it } from "vitest";
import { corpusFiles, hasCorpus, splitOf } from "../../scripts/corpus.js";
import { p, table } from "../../test/support/html.js";
import { cellsIn, tablesIn, wide } from "../../test/support/tables.js";
import { readDocument } from "../document/read.js";
import { readTables } from "./read.js";

describe("large tables", () => {
  const count = 20_000;
  const many = <Item>(item: (index: number) => Item): Item[] =>
    Array.from({ length: count }, (_, index) => item(index));
  /** Far above what linear work takes, and far below what quadratic work would. */
  const limit = { timeout: 20_000 };

  it("reads a heading before every row", limit, () => {
    const rows = many((index) => [
      ["", `Plant ${index}`],
      ["Sales", "$1"],
    ]).flat();
    expect(cellsIn(table(...rows))).toHaveLength(count);
  });

  it("reads many rows under a page of text in one cell", limit, () => {
    const heading = [`${"Sales<sup>1</sup> (in millions) ".repeat(count)}:`, ""];
    expect(cellsIn(table(["", "2024"], heading, ...many(() => ["Boats", "$1"])))).toHaveLength(count);
  });

  it("reads wide colspans without filling the grid", limit, () => {
    expect(cellsIn(table(...many((index) => ["Boats", wide(1 + (index % 999), ""), "$1"])))).toHaveLength(count);
  });

  it("reads many tables", limit, () => {
    expect(tablesIn(p("(in millions)"), many(() => table(["Boats", "$1"], ["Cars", "2"])).join(""))).toHaveLength(
      count,
    );
  });
});

describe.skipIf(!hasCorpus)("real filings", () => {
  const development = (folder: string) =>
    corpusFiles().filter(({ file }) => file.startsWith(folder) && splitOf(file) === "development");

  it("place most of each release's amounts, with spans on their digits", async () => {
    for (const { file, path, period } of development("earnings/")) {
      const document = await readDocument(path);
      const cells = readTables(document)
        .flatMap((each) => each.cells)
        .filter((cell) => cell.unit === "money" && cell.printed !== 0);
      if (cells.length === 0) continue;
      const misplaced = cells.filter(
        ({ span, printed }) => Number(document.source.slice(...span).replace(/<[^>]*>|,/g, "")) !== Math.abs(printed),
      );
      expect(misplaced, file).toEqual([]);
      expect(cells.filter((cell) => cell.value !== null).length / cells.length, file).toBeGreaterThan(0.6);
      expect(
        cells.some((cell) => cell.periodEnd === period),
        file,
      ).toBe(true);
    }
  });
});
