import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import { getDocument, type PDFDocumentProxy, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { messageOf } from "../../errors.js";
import { FilingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { scaledSize } from "./geometry.js";
import { MOST_SCAN_PIXELS, SCAN_DPI } from "./ocr.js";
import { type Drawing, readDrawing } from "./operators.js";
import { resized } from "./pixels.js";
import type { PagedFile, PageImage, Size } from "./types.js";

const PDFJS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
/** pdf.js keeps fonts and shared images until it is told to drop them. */
const PAGES_BETWEEN_CLEANUPS = 40;
/** A scan can carry a typed stamp or page number. */
const MOST_STAMP_WORDS = 25;
const LEAST_SCANNED_SHARE = 0.5;
const FEWEST_OUTLINE_SEGMENTS = 1000;
/** A font with no Unicode map gives replacement and private-use characters. */
const UNMAPPED = /[\p{Co}\ufffd]/u;

function refuseTruncated(bytes: Uint8Array): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // pdf.js would otherwise rebuild what it can, and silently give an earlier revision or fewer pages.
  if (buffer.lastIndexOf("%%EOF") <= buffer.lastIndexOf("endobj"))
    throw new FilingError("truncated", "the PDF is truncated: it ends before its %%EOF mark; download it again");
}

function refusal(error: unknown, what: string): FilingError {
  if (error instanceof FilingError) return error;
  if (error instanceof Error && (error.name === "PasswordException" || /encrypt/i.test(error.message)))
    return new FilingError("encrypted", "the PDF is encrypted and needs a password; save a copy without one");
  return new FilingError("damaged", `${what} is damaged (${messageOf(error).replace(/\.$/, "")}); download it again`);
}

function needsOcr({ prints, pictured, segments }: Drawing): boolean {
  const tokens = prints.flatMap((print) => print.tokens);
  if (tokens.length === 0) return pictured > 0 || segments >= FEWEST_OUTLINE_SEGMENTS;
  if (tokens.length <= MOST_STAMP_WORDS && pictured >= LEAST_SCANNED_SHARE) return true;
  return tokens.filter(({ text }) => UNMAPPED.test(text)).length > tokens.length / 2;
}

async function render(page: PDFPageProxy, size: Size): Promise<PageImage> {
  const shown = page.getViewport({ scale: 1 });
  // Small print drawn straight at a small size drops out, where shrinking leaves it grey.
  const scale = Math.max(1, size.width / shown.width, size.height / shown.height);
  const { width, height } = scaledSize(shown, scale, LIMITS.pixels);
  const canvas = createCanvas(width, height);
  const transform = [width / shown.width, 0, 0, height / shown.height, 0, 0];
  await page.render({ canvas: canvas as never, viewport: shown, transform }).promise;
  page.cleanup();
  // A copy: `canvas.data()` points into memory that is freed with the canvas, while sharp may still be reading it.
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  return resized(new Uint8Array(data.buffer), { width, height, channels: 4 }, size);
}

export function loadPdf(bytes: Uint8Array): Promise<PDFDocumentProxy> {
  refuseTruncated(bytes);
  const task = getDocument({
    // pdf.js takes over the array that it is given.
    data: new Uint8Array(bytes),
    cMapUrl: join(PDFJS, "cmaps/"),
    standardFontDataUrl: join(PDFJS, "standard_fonts/"),
    wasmUrl: join(PDFJS, "wasm/"),
    maxImageSize: LIMITS.pixels,
    isEvalSupported: false,
    fontExtraProperties: true,
    verbosity: 0,
  });
  return task.promise.catch(async (error: unknown) => {
    await task.destroy();
    throw refusal(error, "the PDF");
  });
}

export async function openPdf(bytes: Uint8Array): Promise<PagedFile> {
  const pdf = await loadPdf(bytes);
  let read = 0;
  return {
    pageCount: pdf.numPages,
    close: () => pdf.destroy(),
    async leaf(number) {
      const refuse = (error: unknown): never => {
        throw refusal(error, `page ${number} of the PDF`);
      };
      // It declines while a caller is still drawing an earlier page.
      if (++read % PAGES_BETWEEN_CLEANUPS === 0) await pdf.cleanup().catch(() => {});
      const page = await pdf.getPage(number).catch(refuse);
      const drawing = await readDrawing(page).catch(refuse);
      page.cleanup();
      const { width, height } = page.getViewport({ scale: 1 });
      return {
        width,
        height,
        prints: drawing.prints,
        needsOcr: needsOcr(drawing),
        scanSize: scaledSize({ width, height }, SCAN_DPI / 72, MOST_SCAN_PIXELS),
        image: (size) => render(page, size).catch(refuse),
      };
    },
  };
}
