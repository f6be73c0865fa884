import { existsSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import sharp, { type Sharp } from "sharp";
import { CORPUS } from "../../scripts/corpus.js";
import { readPages } from "../../src/document/pdf/pages.js";
import type { Page, PageOptions } from "../../src/document/pdf/types.js";
import { fileWith } from "./folders.js";

export const REAL_PDFS = join(CORPUS, "../datasets/pdfs");
export const hasRealPdfs = existsSync(REAL_PDFS) || !!process.env.CI;

export type Pdf = PDFKit.PDFDocument;

/** The bytes of a PDF of letter pages, in 10-point Helvetica. */
export function pdfBytes(draw: (pdf: Pdf) => void, options: PDFKit.PDFDocumentOptions = {}): Promise<Buffer> {
  const pdf = new PDFDocument(options).fontSize(10);
  draw(pdf);
  pdf.end();
  return buffer(pdf);
}

export async function pdfWith(...args: Parameters<typeof pdfBytes>): Promise<string> {
  return fileWith(await pdfBytes(...args), "made.pdf");
}

/** A label, then cells that end 70 points apart. */
export function drawRow(pdf: Pdf, y: number, label: string, ...cells: string[]): void {
  pdf.text(label, 72, y, { lineBreak: false });
  for (const [index, cell] of cells.entries())
    pdf.text(cell, 320 + 70 * index - pdf.widthOfString(cell), y, { lineBreak: false });
}

export function drawCentred(pdf: Pdf, y: number, text: string, x: number): void {
  pdf.text(text, x - pdf.widthOfString(text) / 2, y, { lineBreak: false });
}

export function drawRelease(pdf: Pdf): void {
  pdf.font("Helvetica-Bold").text("Net sales by segment (in millions)", 72, 72).font("Helvetica");
  drawCentred(pdf, 100, "Three Months Ended March 31,", 325);
  drawRow(pdf, 114, "", "2025", "2024");
  drawRow(pdf, 130, "Pumps", "$1,250", "$1,100");
  drawRow(pdf, 144, "Valves", "830", "790");
  drawRow(pdf, 158, "Total net sales", "$2,080", "$1,890");
}

export async function pagesIn(path: string, options?: PageOptions): Promise<Page[]> {
  const pages: Page[] = [];
  for await (const page of readPages(path, options)) pages.push(page);
  return pages;
}

/** A picture of a PDF's first page, at 200 dots an inch for a page of 480 by 200 points. */
export async function scanOf(draw: (pdf: Pdf) => void): Promise<Sharp> {
  for await (const page of readPages(await pdfWith(draw, { size: [480, 200], margin: 0 }))) {
    const { data, width, height } = await page.image({ width: 1333, height: 556 });
    return sharp(data, { raw: { width, height, channels: 3 } });
  }
  throw new Error("the PDF has no pages");
}
