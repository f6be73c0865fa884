import type { Sharp } from "sharp";
import type { PageImage, Size } from "./types.js";

/** An image on white, stretched to `size`. */
export async function pixelsOf(image: Sharp, { width, height }: Size): Promise<PageImage> {
  const stretched = image.flatten({ background: "white" }).resize(width, height, { fit: "fill" });
  return { width, height, data: await stretched.toColourspace("srgb").raw().toBuffer() };
}

export async function resized(data: Uint8Array, raw: Size & { channels: 3 | 4 }, size: Size): Promise<PageImage> {
  const { default: sharp } = await import("sharp");
  return pixelsOf(sharp(data, { raw }), size);
}

/** As a grey PNG, after `turns` quarter turns anticlockwise. */
export async function turnedPng({ data, width, height }: PageImage, turns: number): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const image = sharp(data, { raw: { width, height, channels: 3 } });
  return image
    .rotate(-90 * turns)
    .toColourspace("b-w")
    .png({ compressionLevel: 1 })
    .toBuffer();
}
