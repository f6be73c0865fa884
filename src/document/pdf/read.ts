import { readCover } from "../cover.js";
import { FilingError } from "../errors.js";
import { markFurniture } from "../pages.js";
import { Reading } from "../reading.js";
import type { Document, Part } from "../types.js";
import type { CellDraft } from "./grids.js";
import { type LaidOutPage, layOutPages } from "./pages.js";
import type { PagedFormat } from "./signature.js";
import { Transcript } from "./transcript.js";
import type { PageOptions } from "./types.js";

const MOST_PAGES_NAMED = 8;

function namePages(numbers: readonly number[]): string {
  if (numbers.length > MOST_PAGES_NAMED) return `${numbers.length} pages`;
  return `page${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`;
}

const isDoubtfulFigure = ({ tokens }: CellDraft): boolean =>
  tokens.some(({ text, doubtful }) => doubtful && /\d/.test(text)) &&
  !tokens.some(({ text }) => /\p{L}{3}/u.test(text));

/** A misread figure is worse than a missing one. Returns how many were dropped. */
function dropDoubtfulFigures({ blocks }: LaidOutPage): number {
  let dropped = 0;
  for (const rows of blocks.filter((block) => Array.isArray(block))) {
    rows.forEach((row, index) => {
      rows[index] = row.filter((cell) => !isDoubtfulFigure(cell));
      dropped += row.length - rows[index].length;
    });
  }
  return dropped;
}

export async function documentOf(
  pages: AsyncIterable<LaidOutPage> | Iterable<LaidOutPage>,
  format: PagedFormat,
): Promise<Document> {
  const transcript = new Transcript();
  const reading = new Reading();
  const unread: number[] = [];
  const empty: number[] = [];
  let dropped = 0;
  for await (const page of pages) {
    dropped += dropDoubtfulFigures(page);
    if (page.unread) unread.push(page.number);
    else if (page.blocks.length === 0 && !page.ocr) empty.push(page.number);
    reading.countPassages(page.blocks.flat(2).length);
    transcript.addPage(page);
  }
  const { source, blocks, layout } = transcript;
  if (blocks.length === 0)
    throw new FilingError("empty", `the file holds no readable text${unread.length > 0 ? " without OCR" : ""}`);
  markFurniture(blocks);

  const scanned = layout.filter(({ ocr }) => ocr).map(({ number }) => number);
  const warnings = [
    scanned.length > 0 && `OCR read ${namePages(scanned)}; check figures from there against the page`,
    dropped > 0 && `table cells left out because OCR was unsure of their figures: ${dropped}`,
    unread.length > 0 && `OCR is off, so ${namePages(unread)} could not be read`,
    // pdf.js gives a page whose content it cannot unpack as a blank one.
    empty.length > 0 && `no text was found on ${namePages(empty)}; unless that is right, the file is damaged`,
  ].filter((warning) => warning !== false);
  const main: Part = { type: null, filename: null, description: null, format, span: [0, source.length], blocks };
  return { source, cover: readCover("", new Map(), main), parts: [main], facts: [], warnings, layout };
}

/** A PDF or an image as a `Document`, whose `source` is the text of its pages. */
export function parsePaged(bytes: Uint8Array, format: PagedFormat, options: PageOptions): Promise<Document> {
  return documentOf(layOutPages(bytes, options), format);
}
