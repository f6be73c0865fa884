import type { Box, TextStyle } from "../types.js";

export interface Word {
  text: string;
  box: Box;
}

export interface Size {
  width: number;
  height: number;
}

export interface PageImage extends Size {
  /** Red, green and blue, a byte each, row by row from the top left. */
  data: Uint8Array;
}

/** One page as it is shown. Its size is in points for a PDF, and in pixels for an image. */
export interface Page extends Size {
  /** From 1. */
  number: number;
  /** In reading order. */
  words: Word[];
  ocr: boolean;
  /** Draws the page, stretched to `size`. Call it before the loop over the pages ends. */
  image(size: Size): Promise<PageImage>;
}

export interface PageOptions {
  /** Whether pages with no text layer go through OCR. Default true; otherwise they have only the text they store. */
  ocr?: boolean;
  /** The numbers of the pages to read, from 1. Default all. */
  pages?: readonly number[];
}

/** A stretch from left to right, in points, with the page turned so that its text is upright. */
export interface Extent {
  left: number;
  right: number;
}

/** A word, or as much of one as has one style. */
export interface Token extends Word, Extent {
  baseline: number;
  style: TextStyle;
  /** A space was printed before it, however narrow. */
  spaced: boolean;
  /** OCR was unsure of it. */
  doubtful?: boolean;
}

/** A horizontal line, such as an underline or a cell's border. */
export interface Rule extends Extent {
  y: number;
}

/** What is printed on a page in one direction. */
export interface Print {
  tokens: Token[];
  rules: Rule[];
}

/** A page of an open file, before OCR and layout. */
export interface Leaf extends Size {
  /** The direction with most text comes first. */
  prints: Print[];
  /** It shows something that its text layer does not hold. */
  needsOcr: boolean;
  /** The size at which OCR reads it best. */
  scanSize: Size;
  image: Page["image"];
}

export interface PagedFile {
  pageCount: number;
  leaf(number: number): Promise<Leaf>;
  close(): Promise<void>;
}
