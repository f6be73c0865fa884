import { describe, expect, it } from "vitest";
import { BREAK, h, numberedPages, prose } from "../../test/support/filings.js";
import { p, page, table } from "../../test/support/html.js";
import { printedPages } from "./pages.js";
import { parseDocument } from "./read.js";

const blocksOf = (source: string) => parseDocument(source).parts[0]?.blocks ?? [];
const furnitureOf = (source: string) =>
  blocksOf(source)
    .filter((block) => block.furniture)
    .map((block) => (block.kind === "grid" ? block.rows.flat() : [block]).map(({ text }) => text).join(" "));
const NUMBERS = [11, 12, 13, 14];
const pagesOf = (build: (number: number) => string, between = BREAK) => page(NUMBERS.map(build).join(between));
const body = (number: number) => p(prose(`Topic ${number}`).repeat(5));

describe("furniture", () => {
  it.each(["#", "- # -", "#.", "F-#", "Page # of 20", "Kite Corp. 2024 Form 10-K #", "# | Kite Corp."])(
    "includes the footer %s",
    (footer) => {
      const printed = (number: number) => footer.replace("#", String(number));
      expect(furnitureOf(pagesOf((number) => body(number) + p(printed(number))))).toEqual(NUMBERS.map(printed));
    },
  );

  it("includes a footer that is a table, and a contents link", () => {
    const source = pagesOf(
      (number) => p('<a href="#top">Table of Contents</a>') + body(number) + table(["Review", `${number}`]),
    );
    expect(furnitureOf(source)).toEqual(NUMBERS.flatMap((number) => ["Table of Contents", `Review ${number}`]));
  });

  it("includes page numbers where no break is marked, but not footnote marks", () => {
    expect(furnitureOf(pagesOf((number) => body(number) + p(`${number}`), ""))).toEqual(NUMBERS.map(String));
    expect(furnitureOf(page(...["1", "2", "3", "4"].map((mark) => p(mark) + p("A note."))))).toEqual([]);
  });

  it("includes a running header, but not the heading that it repeats", () => {
    const source = pagesOf((number) => h(number === 11 ? "Taxes" : "Taxes (continued)") + body(number));
    expect(furnitureOf(source)).toEqual(Array(3).fill("Taxes (continued)"));
  });

  it("never includes a sentence that ends as a continued heading does", () => {
    expect(furnitureOf(pagesOf((number) => body(number) + p(`Sale ${number} is concluded.`)))).toEqual([]);
  });

  it("never includes a table of data, its title or its scale", () => {
    const data = table(["Sales", "$", "12"]);
    expect(furnitureOf(pagesOf(() => h("Segment Results") + p("(In millions)") + data))).toEqual([]);
    expect(furnitureOf(pagesOf((number) => h("Statements of Income") + p("(In millions)") + body(number)))).toEqual([]);
  });
});

describe("printed pages", () => {
  it("are numbered as printed, counting back over a page that prints none", () => {
    const blocks = blocksOf(page(body(1), BREAK, ...[2, 3].map((number) => body(number) + p(`A-${number}`) + BREAK)));
    expect(printedPages(blocks)).toEqual([
      { prefix: "A", number: 1, from: 0, to: 1 },
      { prefix: "A", number: 2, from: 1, to: 3 },
      { prefix: "A", number: 3, from: 3, to: 5 },
    ]);
    expect(printedPages(blocksOf(page(numberedPages(body(1), body(2))))).map(({ number }) => number)).toEqual([1, 2]);
  });
});

describe("plain text", () => {
  it("parts paragraphs at an indent, and a page number from the line above it", () => {
    const text = `    We make kites and\nreels.\n    We sell them\nin shops.\n${" ".repeat(38)}2\n<PAGE>\nMore.`;
    expect(blocksOf(text)).toMatchObject([
      { text: "We make kites and\nreels." },
      { text: "We sell them\nin shops." },
      { text: "2", furniture: true },
      { text: "More.", page: 1 },
    ]);
  });
});
