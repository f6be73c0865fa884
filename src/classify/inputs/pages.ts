import { unzip } from "../../document/bytes.js";
import { readPages } from "../../document/pdf/pages.js";
import { pagedFormatOf } from "../../document/pdf/signature.js";
import type { Page } from "../../document/pdf/types.js";
import { parseDocument } from "../../document/read.js";
import type { Cover, Document, Span } from "../../document/types.js";
import { pagesProse } from "../../prose/prose.js";
import type { Sample } from "./sample.js";

export interface FilePage extends Sample {
  /** From 1. */
  page: number;
  /** Of a page of HTML or text. */
  span?: Span;
  /** What such a filing says of itself, and so when the page became public. */
  filing?: Cover & { item: string | null; warnings: string[] };
}

export interface FileOptions {
  /** Whether the pages of a PDF or scan are drawn. */
  images?: boolean;
  encoding?: string;
}

/** Enough for a person to tell what the page is, and more than any model reads. */
const LONGER_SIDE = 900;

async function jpegOf(page: Page): Promise<Uint8Array> {
  const scale = LONGER_SIDE / Math.max(page.width, page.height);
  const size = { width: Math.ceil(page.width * scale), height: Math.ceil(page.height * scale) };
  const [{ default: sharp }, { data }] = await Promise.all([import("sharp"), page.image(size)]);
  return sharp(data, { raw: { ...size, channels: 3 } })
    .jpeg({ quality: 70 })
    .toBuffer();
}

export function documentPages(document: Document): FilePage[] {
  const filing = { ...document.cover, item: null, warnings: document.warnings };
  return pagesProse(document).map(({ page, prose: { text, spanOf } }) => ({
    page,
    span: spanOf(0, text.length),
    filing,
    text,
    words: text.split(/\s+/),
  }));
}

/** The pages of a filing, a PDF or a scan. Those of a PDF or scan are read one at a time. */
export async function* pagesOfFile(content: Uint8Array, { images, encoding }: FileOptions): AsyncGenerator<FilePage> {
  const bytes = unzip(content);
  if (!pagedFormatOf(bytes)) return yield* documentPages(parseDocument(bytes, { encoding }));
  for await (const page of readPages(bytes)) {
    const words = page.words.map(({ text }) => text);
    const boxes = page.words.map(({ box }) => box);
    yield { page: page.number, text: words.join(" "), words, boxes, image: images ? await jpegOf(page) : undefined };
  }
}
