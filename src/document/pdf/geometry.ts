import type { Box } from "../types.js";
import type { Extent, Size } from "./types.js";

export type Point = [x: number, y: number];
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const apply = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** `inner` is applied first. */
export function compose(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const [p, q, r, s] = outer;
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, ...apply(outer, e, f)];
}

/** Where a point of the page lies once text that is `turns` quarter turns clockwise has been set upright. */
export function upright([x, y]: Point, turns: number, { width, height }: Size): Point {
  if (turns === 0) return [x, y];
  if (turns === 1) return [y, width - x];
  return turns === 2 ? [width - x, height - y] : [height - y, x];
}

/** The box between two opposite corners. */
export function boxOf([x0, y0]: Point, [x1, y1]: Point, { width, height }: Size): Box {
  const scaled = (at: number, whole: number): number => Math.min(1000, Math.max(0, Math.round((1000 * at) / whole)));
  return [
    scaled(Math.min(x0, x1), width),
    scaled(Math.min(y0, y1), height),
    scaled(Math.max(x0, x1), width),
    scaled(Math.max(y0, y1), height),
  ];
}

export function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function extentOf(parts: readonly Extent[]): Extent {
  return {
    left: parts.reduce((least, { left }) => Math.min(least, left), Infinity),
    right: parts.reduce((most, { right }) => Math.max(most, right), -Infinity),
  };
}

export const centreOf = ({ left, right }: Extent): number => (left + right) / 2;

export const overlap = (a: Extent, b: Extent): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The value that `share` of the values lie below. */
export function quantile(values: readonly number[], share: number): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}

/** `size` times `scale`, or less if that would be more than `mostPixels`. */
export function scaledSize({ width, height }: Size, scale: number, mostPixels: number): Size {
  const factor = Math.min(scale, Math.sqrt(mostPixels / (width * height)));
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}
