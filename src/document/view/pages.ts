import { scaledSize } from "../pdf/geometry.js";
import type { Box, PageLayout } from "../types.js";
import { run } from "./runs.js";

const NUMBERS_PER_WORD = 6;
/** Of a letter in Courier and its likes, in ems. */
const LETTER_WIDTH = 0.6;
/** Sharp on a dense screen at half of its width. */
const PICTURE_WIDTH = 1600;
const MOST_PICTURE_PIXELS = 8_000_000;

/** A page that is out of view is not styled, so its picture is not fetched until it comes near. */
export const PAGE_CSS = `
.page{position:relative;max-width:1000px;margin:0 auto 16px;box-shadow:0 0 0 1px #ccc;container-type:inline-size;content-visibility:auto}
.picture,.words{position:absolute;inset:0}
.picture{background-size:100% 100%}
.words{mix-blend-mode:multiply;color:transparent;font:1px/1 "Courier New","Liberation Mono",monospace;white-space:pre}
.words x-r{position:absolute;transform-origin:0 0}`;

/** Unseen text, stretched over the printed word, so that it is selected and highlighted as any other text is. */
function wordStyle([left, top, right, bottom]: Box, letters: number, aspect: number): string {
  const size = Math.max(1, bottom - top) / aspect;
  const stretch = (right - left) / (LETTER_WIDTH * size * letters);
  return `left:${left / 10}%;top:${top / 10}%;font-size:${(size / 10).toFixed(2)}cqw;scale:${stretch.toFixed(3)} 1`;
}

/** The picture's address is `pages/NUMBER`, beside the rendering's own. */
export function pageHtml(source: string, { number, width, height, words }: PageLayout): string {
  const runs: string[] = [];
  for (let at = 0; at < words.length; at += NUMBERS_PER_WORD) {
    const [start = 0, end = 0, ...box] = words.subarray(at, at + NUMBERS_PER_WORD);
    const style = wordStyle(box as Box, Math.max(1, end - start), width / height);
    runs.push(run(source.slice(start, end), [start, end], ` style="${style}"`));
  }
  const picture = `<div class="picture" style="background-image:url(pages/${number})"></div>`;
  return `<div class="page" data-page="${number}" style="aspect-ratio:${width}/${height}">${picture}<div class="words">${runs.join(" ")}</div></div>`;
}

/** A JPEG of one page of a PDF or an image. Throws a `RangeError` if it has no such page. */
export async function pagePicture(bytes: Uint8Array, number: number): Promise<Uint8Array> {
  const [{ layOutPages }, { default: sharp }] = await Promise.all([import("../pdf/pages.js"), import("sharp")]);
  for await (const page of layOutPages(bytes, { pages: [number], ocr: false })) {
    const { data, ...size } = await page.image(scaledSize(page, PICTURE_WIDTH / page.width, MOST_PICTURE_PIXELS));
    return sharp(data, { raw: { ...size, channels: 3 } })
      .jpeg({ quality: 85 })
      .toBuffer();
  }
  throw new RangeError(`there is no page ${number}`);
}
