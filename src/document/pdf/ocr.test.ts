import sharp from "sharp";
import { expect, test } from "vitest";
import { fileWith } from "../../../test/support/folders.js";
import { drawRelease, pagesIn, pdfWith, scanOf } from "../../../test/support/pdfs.js";
import { readTables } from "../../tables/read.js";
import { readDocument } from "../read.js";

const SLOW = 60_000;
const sentence = (text: string) => scanOf((pdf) => pdf.fontSize(14).text(text, 48, 20));

test("the table of a scanned PDF is read, with a warning", { timeout: SLOW }, async () => {
  const jpeg = await (await scanOf(drawRelease)).rotate(0.8, { background: "white" }).jpeg().toBuffer();
  const path = await pdfWith((pdf) => pdf.image(jpeg, 0, 0, { width: 480 }), { size: [480, 210], margin: 0 });
  const document = await readDocument(path);
  const cells = readTables(document).flatMap((table) => table.cells);
  expect(cells.map(({ value }) => (value ?? 0) / 1e6)).toEqual([1250, 1100, 830, 790, 2080, 1890]);
  expect(cells[0]).toMatchObject({ row: ["Pumps"], periodEnd: "2025-03-31", months: 3 });
  expect(document.warnings).toEqual([expect.stringMatching(/^OCR read page 1/)]);
  await expect(readDocument(path, { ocr: false })).rejects.toThrow(/no readable text without OCR/);
});

test("each page of a TIFF is read", { timeout: SLOW }, async () => {
  const texts = ["The first page of the letter", "The second page of the letter"];
  const frames = await Promise.all(texts.map(async (text) => (await sentence(text)).png().toBuffer()));
  const tiff = await sharp(frames, { join: { animated: true } })
    .tiff({ compression: "lzw" })
    .toBuffer();
  const pages = await pagesIn(fileWith(tiff));
  expect(pages.map(({ words }) => words.map(({ text }) => text).join(" "))).toEqual(texts);
  expect(pages[1]).toMatchObject({ number: 2, ocr: true, width: 1333, height: 556 });
});

test("a PNG on its side is read, with boxes on the image as it is", { timeout: SLOW }, async () => {
  const text = "Revenue grew in every region this year";
  const [page] = await pagesIn(fileWith(await (await sentence(text)).rotate(90).png().toBuffer()));
  expect(page?.words.map((word) => word.text).join(" ")).toBe(text);
  const [left = 0, top = 0] = page?.words[0]?.box ?? [];
  expect([Math.round(left / 50), Math.round(top / 50)]).toEqual([17, 2]);
});
