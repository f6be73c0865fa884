import { readBytes, unzip } from "../bytes.js";
import { FilingError } from "../errors.js";
import { loadPdf } from "./pdf-file.js";
import { pagedFormatOf } from "./signature.js";

/** A PDF for each range of pages, which count from 1. The pages are copied, not drawn again. */
export async function* splitPdf(
  path: string,
  ranges: readonly (readonly [first: number, last: number])[],
): AsyncGenerator<Uint8Array> {
  const bytes = unzip(await readBytes(path));
  if (pagedFormatOf(bytes) !== "pdf") throw new FilingError("binary", "only a PDF can be split");
  const pdf = await loadPdf(bytes);
  try {
    for (const [first, last] of ranges) {
      const part: Uint8Array | null = await pdf.extractPages([
        { document: null, includePages: [[first - 1, last - 1]] },
      ]);
      if (!part) throw new FilingError("damaged", `pages ${first} to ${last} cannot be copied; save the PDF again`);
      yield part;
    }
  } finally {
    await pdf.destroy();
  }
}
