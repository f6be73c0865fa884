import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileWith } from "../../../test/support/folders.js";
import {
  drawCentred,
  drawRelease,
  drawRow,
  hasRealPdfs,
  type Pdf,
  pdfBytes,
  pdfWith,
  REAL_PDFS,
} from "../../../test/support/pdfs.js";
import { readItems } from "../../items/read.js";
import { readRiskOutline } from "../../risk/outline/read.js";
import { readSegments } from "../../segments/read.js";
import { readTables } from "../../tables/read.js";
import { paragraphsOf, passagesOf } from "../passage.js";
import { readDocument } from "../read.js";
import { boxesOf } from "./boxes.js";

const made = async (draw: (pdf: Pdf) => void) => readDocument(await pdfWith(draw));
const columnsIn = async (draw: (pdf: Pdf) => void) =>
  readTables(await made(draw))[0]
    ?.cells.filter(({ row }) => row.at(-1) === "Pumps")
    .map(({ column }) => column.join(" > "));

test("lines become paragraphs with styles, and running lines become furniture", async () => {
  const body = "Demand for our pumps may fall. ".repeat(9).trim();
  const document = await made((pdf) => {
    for (const page of [1, 2, 3]) {
      if (page > 1) pdf.addPage();
      pdf
        .font("Helvetica-BoldOblique")
        .fontSize(12)
        .text(`Risk ${"ABC"[page - 1]}`, 72, 72);
      pdf.font("Helvetica").fontSize(10).text(body).moveDown().text("Underlined", { underline: true });
      drawCentred(pdf, 700, `Annual report | ${page}`, 306);
    }
  });
  const [title, text, underlined, footer] = paragraphsOf(document);
  expect(title?.runs).toMatchObject([{ style: { bold: true, italic: true, size: 12 } }]);
  expect(text).toMatchObject({ text: body, furniture: false, runs: [{ style: { bold: false, size: 10 } }] });
  expect(underlined?.runs[0]?.style.underline).toBe(true);
  expect(footer).toMatchObject({ text: "Annual report | 1", furniture: true, align: "center" });
  expect(boxesOf(document, [0, document.source.length]).map(({ page }) => page)).toEqual([1, 2, 3]);
});

test("a page whose content is lost is named", async () => {
  const bytes = await pdfBytes((pdf) => pdf.text("One").addPage().text("Two"));
  const start = bytes.lastIndexOf("\nstream\n") + 8;
  const { warnings } = await readDocument(fileWith(bytes.fill(0, start, start + 20)));
  expect(warnings).toEqual([expect.stringMatching(/^no text was found on page 2;/)]);
});

describe("tables", () => {
  test("a figure points to its page and box", async () => {
    const document = await made((pdf) => drawRelease(pdf.text("Cover").addPage()));
    const [cell] = readTables(document)[0]?.cells ?? [];
    expect(cell).toMatchObject({ value: 1250e6, row: ["Pumps"], periodEnd: "2025-03-31", months: 3 });
    expect(boxesOf(document, cell?.span ?? [0, 0])).toEqual([{ page: 2, box: [473, 163, 523, 176] }]);
  });

  test("a footer's page number is no figure of the table above it", async () => {
    const document = await made((pdf) => {
      drawRelease(pdf);
      drawRow(pdf, 700, "Annual report", "", "29");
    });
    expect(readTables(document).flatMap(({ cells }) => cells)).toHaveLength(6);
  });

  const rows = (pdf: Pdf) => {
    drawRow(pdf, 140, "Pumps", "$1,250", "$1,100", "$2,350", "$1,900");
    drawRow(pdf, 154, "Valves", "830", "790", "1,620", "1,500");
  };

  test("a heading spans the columns that it is centred over, and its lines are one", async () => {
    const columns = await columnsIn((pdf) => {
      drawCentred(pdf, 100, "Domestic", 320);
      drawCentred(pdf, 100, "Foreign", 460);
      drawRow(pdf, 114, "", "Gross", "", "Gross", "");
      drawRow(pdf, 125, "", "sales", "Profit", "sales", "Costs");
      rows(pdf);
    });
    expect(columns).toEqual([
      "Domestic > Gross sales",
      "Domestic > Profit",
      "Foreign > Gross sales",
      "Foreign > Costs",
    ]);
  });

  test("the top line of a heading belongs to it, though its column is left of the page's centre", async () => {
    const columns = await columnsIn((pdf) => {
      pdf.text("The following are our sales in each of the regions in which we do business, in millions of dollars:");
      drawRow(pdf, 114, "", "Latin");
      drawRow(pdf, 125, "", "America", "Europe", "Asia", "Total");
      rows(pdf);
    });
    expect(columns).toEqual(["Latin America", "Europe", "Asia", "Total"]);
  });

  test("a heading spans what its border does", async () => {
    const columns = await columnsIn((pdf) => {
      pdf.text("Domestic", 280, 110).rect(275, 121, 187, 0.5).fill();
      drawRow(pdf, 125, "", "North", "South", "West", "Total");
      rows(pdf);
    });
    expect(columns).toEqual(["Domestic > North", "Domestic > South", "Domestic > West", "Total"]);
  });

  test.each([
    ["Sales to non-", "controlling owners", "Sales to non-controlling owners"],
    ["Sales of short-", "and long-lived goods", "Sales of short- and long-lived goods"],
  ])("a label that breaks after %j is mended", async (upper, lower, label) => {
    const document = await made((pdf) => {
      drawRelease(pdf);
      drawRow(pdf, 172, upper);
      drawRow(pdf, 184, lower, "410", "380");
    });
    expect(readTables(document)[0]?.cells.at(-1)?.row.at(-1)).toBe(label);
  });

  test("a row is whole though its figures are centred on two lines of label, and a raised mark is no figure", async () => {
    const document = await made((pdf) => {
      drawRelease(pdf);
      drawRow(pdf, 172, "Sales to customers in");
      drawRow(pdf, 177, "", "410", "380");
      drawRow(pdf, 182, "other countries");
      pdf.fontSize(6).text("(2)", 345, 142);
    });
    const cells = readTables(document)[0]?.cells ?? [];
    expect(cells.map(({ value }) => (value ?? 0) / 1e6)).toEqual([1250, 1100, 830, 790, 2080, 1890, 410, 380]);
    expect(cells.at(-1)?.row.at(-1)).toBe("Sales to customers in other countries");
  });
});

describe.runIf(hasRealPdfs)("real files", { timeout: 60_000 }, () => {
  const real = (name: string, ...pages: number[]) => readDocument(join(REAL_PDFS, name), { pages });

  test("a 10-K's cover, Items and risk factors", async () => {
    const document = await real("10k/COSTCO_2016_10K.pdf", 1, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    expect(document.cover).toMatchObject({ form: "10-K", period: "2016-08-28" });
    expect(readItems(document).items.find(({ id }) => id === "1A")?.text).not.toMatch(/\(Continued\)/);
    expect(readRiskOutline(document).headings.map(({ factors }) => factors.length)).toEqual([11, 7, 5]);
    for (const { text, span } of document.parts[0]?.blocks.flatMap(passagesOf) ?? [])
      expect(document.source.slice(...span)).toBe(text);
  });

  test("a release's segments add up to their totals", async () => {
    const { figures } = readSegments(await real("earnings-release/AMCOR_2023Q4_EARNINGS.pdf", 2));
    const sales = figures.filter(({ metric, periodEnd }) => metric === "Net sales" && periodEnd === "2023-06-30");
    expect(sales.map(({ segment }) => segment)).toEqual(["Flexibles", "Rigid Packaging", "Other", "Total Amcor"]);
    expect(sales.slice(0, -1).reduce((sum, { value }) => sum + value, 0)).toBe(sales.at(-1)?.value);
  });

  test("a sidebar stays out of the text beside it", async () => {
    const paragraphs = paragraphsOf(await real("scientific-paper/10.21105.jose.00053.pdf", 1));
    const summary = paragraphs[paragraphs.findIndex(({ text }) => text === "Summary") + 1]?.text;
    expect(summary?.length).toBeGreaterThan(500);
    expect(summary).not.toMatch(/DOI|Submitted|License/);
  });
});
