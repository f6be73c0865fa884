import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { fileWith } from "../../../test/support/folders.js";
import { drawRelease, type Pdf, pagesIn, pdfBytes, pdfWith } from "../../../test/support/pdfs.js";
import { LIMITS } from "../limits.js";
import { readPages } from "./pages.js";
import type { Page } from "./types.js";

const textOf = (page?: Page) => page?.words.map(({ text }) => text).join(" ");
const refusal = (code: string, message: RegExp) => ({
  name: "FilingError",
  code,
  message: expect.stringMatching(message),
});
const prose = (word: string) =>
  `${word} opens here and ${"then the text of it runs on for a while and ".repeat(8)}ends.`;
const twoLines = (pdf: Pdf) => pdf.text("First line here", 100, 100).text("second line", 100, 112);

describe("words and boxes", () => {
  test("a box runs from 0 to 1000, from the top left", async () => {
    const [page] = await pagesIn(await pdfWith((pdf) => pdf.text("Net sales", 100, 200), { size: [500, 1000] }));
    expect(page).toMatchObject({ number: 1, width: 500, height: 1000, ocr: false });
    // Helvetica's "Net" is 15.56 points wide.
    expect(page?.words[0]).toEqual({ text: "Net", box: [200, 199, 231, 209] });
  });

  test.each([
    [90, 1, 0],
    [180, 1, 1],
    [270, 0, 1],
  ])("a page turned by %i degrees keeps its order, and its boxes turn", async (degrees, right, bottom) => {
    const path = await pdfWith((pdf) => {
      Object.assign(pdf.page.dictionary.data, { Rotate: degrees });
      twoLines(pdf);
    });
    const [page] = await pagesIn(path);
    expect(textOf(page)).toBe("First line here second line");
    expect(page?.words[0]?.box.slice(0, 2).map((at) => Math.round(at / 1000))).toEqual([right, bottom]);
  });

  test("text on its side is read apart from upright text, and a diagonal watermark is left out", async () => {
    const path = await pdfWith((pdf) => {
      pdf.save().rotate(-90, { origin: [300, 300] });
      twoLines(pdf).restore().text("7", 300, 700).rotate(30).text("DRAFT", 300, 100);
    });
    expect(textOf((await pagesIn(path))[0])).toBe("First line here second line 7");
  });

  test.each([2, 3])("%i columns are read one after the other, whatever order they were drawn in", async (count) => {
    const names = ["Alpha", "Beta", "Gamma"].slice(0, count);
    const title = "A title that is long enough to run right across the gutters of all of the columns below it";
    const path = await pdfWith((pdf) => {
      for (const [index, name] of [...names.entries()].reverse())
        pdf.text(prose(name), 72 + (480 / count) * index, 100, { width: 480 / count - 20, align: "justify" });
      pdf.text(title, 72, 72);
    });
    expect(textOf((await pagesIn(path))[0])).toBe([title, ...names.map(prose)].join(" "));
  });

  test("white text is read only where it shows", async () => {
    const path = await pdfWith((pdf) => {
      pdf.rect(70, 70, 100, 14).fill("navy").fillColor("white").text("shown", 72, 72).text("hidden", 72, 100);
    });
    expect(textOf((await pagesIn(path))[0])).toBe("shown");
  });

  test("chosen pages of a gzipped file; a blank page needs no OCR", async () => {
    const path = fileWith(gzipSync(await pdfBytes((pdf) => pdf.text("one").addPage().addPage().text("three"))));
    const pages = await pagesIn(path, { pages: [2, 3] });
    expect(pages.map((page) => [page.number, page.ocr, textOf(page)])).toEqual([
      [2, false, ""],
      [3, false, "three"],
    ]);
    await expect(pagesIn(path, { pages: [4] })).rejects.toThrow(/no page 4/);
  });
});

test("a page's image has the size asked for, while the file is open", async () => {
  const path = await pdfWith((pdf) => pdf.rect(0, 0, 306, 396).fill("#ff0000").text("x", 400, 500));
  let last: Page | undefined;
  for await (const page of readPages(path)) {
    const { data } = await page.image({ width: 224, height: 224 });
    const pixel = (x: number, y: number) => [...data.subarray(3 * (224 * y + x), 3 * (224 * y + x + 1))];
    expect(data).toHaveLength(224 * 224 * 3);
    expect([pixel(100, 100), pixel(120, 100)].flat()).toEqual([255, 0, 0, 255, 255, 255]);
    await expect(page.image({ width: 1e5, height: 1e5 })).rejects.toThrow(RangeError);
    last = page;
  }
  await expect(last?.image({ width: 8, height: 8 })).rejects.toThrow(/closed/);
});

describe("refusals", () => {
  test("a PDF that needs a password, but not one that only has an owner's", async () => {
    const locked = await pdfWith(twoLines, { userPassword: "secret", pdfVersion: "1.7" });
    await expect(pagesIn(locked)).rejects.toMatchObject(refusal("encrypted", /needs a password/));
    const owned = await pdfWith(twoLines, { ownerPassword: "secret", pdfVersion: "1.7" });
    expect(textOf((await pagesIn(owned))[0])).toBe("First line here second line");
  });

  test("a truncated or damaged PDF", async () => {
    const bytes = await pdfBytes(drawRelease);
    await expect(pagesIn(fileWith(bytes.subarray(0, -200)))).rejects.toMatchObject(refusal("truncated", /%%EOF/));
    await expect(pagesIn(fileWith("%PDF-1.7\nnothing\n%%EOF"))).rejects.toMatchObject(refusal("damaged", /damaged/));
  });

  test("a page whose content is damaged", async () => {
    const bytes = await pdfBytes(drawRelease);
    const at = bytes.indexOf("stream\n") + 9;
    await expect(pagesIn(fileWith(bytes.fill(0xff, at, at + 40)))).rejects.toMatchObject(refusal("damaged", /page 1/));
  });

  test("too many pages", async () => {
    const path = await pdfWith((pdf) => Array.from({ length: LIMITS.pages }, () => pdf.addPage()));
    await expect(pagesIn(path)).rejects.toMatchObject(refusal("limit", /5001 pages/));
  });

  test("an image that is too large or cut short, and a file with no pages", async () => {
    const jpeg = await sharp({ create: { width: 400, height: 400, channels: 3, background: "grey" } })
      .jpeg()
      .toBuffer();
    await expect(pagesIn(fileWith(jpeg.subarray(0, -300)))).rejects.toMatchObject(refusal("damaged", /image/));
    // Its frame header now says 20,000 by 20,000.
    jpeg.writeUInt32BE(20_000 * 0x10001, jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5);
    await expect(pagesIn(fileWith(jpeg))).rejects.toMatchObject(refusal("limit", /megapixels/));
    await expect(pagesIn(fileWith("<p>Text</p>"))).rejects.toMatchObject(refusal("binary", /not a PDF/));
  });
});
