import { checkSize, readBytes, unzip } from "../bytes.js";
import { FilingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { union } from "./geometry.js";
import { type BlockDraft, layOut } from "./layout.js";
import { Ocr } from "./ocr.js";
import { pagedFormatOf } from "./signature.js";
import type { Page, PagedFile, PageOptions, Size, Word } from "./types.js";

export interface LaidOutPage extends Omit<Page, "words"> {
  blocks: BlockDraft[];
  /** It needed OCR, which was turned off. */
  unread: boolean;
}

async function open(bytes: Uint8Array): Promise<PagedFile> {
  const format = pagedFormatOf(bytes);
  if (format === "pdf") return (await import("./pdf-file.js")).openPdf(bytes);
  if (format === "image") return (await import("./image-file.js")).openImage(bytes);
  if (bytes.length === 0) throw new FilingError("empty", "the file is empty");
  throw new FilingError("binary", "the file is not a PDF, PNG, JPEG or TIFF, so it has no page images");
}

function pageNumbers(count: number, { pages }: PageOptions): readonly number[] {
  if (count > LIMITS.pages)
    throw new FilingError("limit", `the file has ${count} pages, more than the limit of ${LIMITS.pages}`);
  const absent = pages?.find((number) => !Number.isInteger(number) || number < 1 || number > count);
  if (absent !== undefined) throw new RangeError(`there is no page ${absent}: the file has ${count}`);
  return pages ?? Array.from({ length: count }, (_, index) => index + 1);
}

function checkImageSize({ width, height }: Size): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || width * height > LIMITS.pixels)
    throw new RangeError(`an image must be a whole number of pixels each way, and ${LIMITS.pixels} at most in all`);
}

export async function* layOutPages(bytes: Uint8Array, options: PageOptions): AsyncGenerator<LaidOutPage> {
  checkSize(bytes.length);
  const file = await open(bytes);
  const reader = new Ocr();
  let isOpen = true;
  try {
    for (const number of pageNumbers(file.pageCount, options)) {
      const leaf = await file.leaf(number);
      const ocr = leaf.needsOcr && options.ocr !== false;
      const prints = ocr ? [await reader.read(await leaf.image(leaf.scanSize))] : leaf.prints;
      if (prints.some(({ tokens }) => tokens.length > LIMITS.pageWords))
        throw new FilingError("limit", `page ${number} has more than the limit of ${LIMITS.pageWords} words`);
      const { width, height, image: draw } = leaf;
      const image: Page["image"] = async (size) => {
        if (!isOpen) throw new Error(`the file is closed; ask for the image of page ${number} inside the loop`);
        checkImageSize(size);
        return draw(size);
      };
      yield { number, width, height, ocr, image, blocks: layOut(prints), unread: leaf.needsOcr && !ocr };
    }
  } finally {
    isOpen = false;
    await Promise.all([file.close(), reader.close()]);
  }
}

function wordsOf(blocks: readonly BlockDraft[]): Word[] {
  const words: Word[] = [];
  for (const { tokens } of blocks.flat(2)) {
    tokens.forEach(({ text, box, spaced, left }, index) => {
      const last = words.at(-1);
      // The halves of a word that breaks at the end of a line keep a box each.
      const isAttached = !spaced && left > (tokens[index - 1]?.left ?? Infinity);
      if (last && isAttached) Object.assign(last, { text: last.text + text, box: union(last.box, box) });
      else words.push({ text, box });
    });
  }
  return words;
}

/** The pages of a PDF, PNG, JPEG or TIFF, one at a time. Nothing is kept of a page once the next is read. */
export async function* readPages(file: string | Uint8Array, options: PageOptions = {}): AsyncGenerator<Page> {
  const bytes = unzip(typeof file === "string" ? await readBytes(file) : file);
  for await (const { blocks, unread: _, ...page } of layOutPages(bytes, options))
    yield { ...page, words: wordsOf(blocks) };
}
