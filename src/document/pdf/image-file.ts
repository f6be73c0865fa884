import sharp from "sharp";
import { messageOf } from "../../errors.js";
import { FilingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { scaledSize } from "./geometry.js";
import { MOST_SCAN_PIXELS } from "./ocr.js";
import { pixelsOf } from "./pixels.js";
import type { PagedFile } from "./types.js";

/** OCR misreads small letters, so an image whose longer side has fewer pixels is enlarged, at most threefold. */
const LEAST_SCAN_SIDE = 2200;

function refuse(error: unknown): never {
  throw new FilingError("damaged", `the image is truncated or damaged (${messageOf(error).split("\n")[0]})`);
}

/** A PNG, a JPEG, or a TIFF of any number of pages. */
export async function openImage(bytes: Uint8Array): Promise<PagedFile> {
  const frame = (page: number) => sharp(bytes, { page, autoOrient: true, limitInputPixels: false, failOn: "error" });
  const { pages = 1 } = await frame(0).metadata().catch(refuse);
  return {
    pageCount: pages,
    close: async () => {},
    async leaf(number) {
      const { autoOrient: size } = await frame(number - 1)
        .metadata()
        .catch(refuse);
      if (size.width * size.height > LIMITS.pixels)
        throw new FilingError("limit", `page ${number} has more than the limit of ${LIMITS.pixels / 1e6} megapixels`);
      const enlargement = Math.min(3, Math.max(1, LEAST_SCAN_SIDE / Math.max(size.width, size.height)));
      return {
        ...size,
        prints: [],
        needsOcr: true,
        scanSize: scaledSize(size, enlargement, MOST_SCAN_PIXELS),
        image: (wanted) => pixelsOf(frame(number - 1), wanted).catch(refuse),
      };
    },
  };
}
