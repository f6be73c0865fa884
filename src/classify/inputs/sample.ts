import type { Box } from "../../document/types.js";

/** A passage or a page. */
export interface Sample {
  text: string;
  /** Only a page has them. They are in reading order. */
  words?: readonly string[];
  /** One for each word. */
  boxes?: readonly Box[];
  /** A PNG or JPEG of the page, of any size. */
  image?: Uint8Array;
  /** What results and errors call it. */
  id?: string;
}

export const SPLITS = ["train", "validation", "test", "unseen"] as const;
/** An `unseen` example is of a kind that the classifier should find unfamiliar. */
export type Split = (typeof SPLITS)[number];

export interface Example extends Sample {
  label: string;
  split?: Split;
  /** Examples of one document are held out together. */
  document?: string;
}

const SPELLINGS: Record<Split, RegExp> = {
  train: /^train(?:ing)?$/i,
  validation: /^(?:val(?:id(?:ation)?)?|dev)$/i,
  test: /^test(?:ing)?$/i,
  unseen: /^(?:unseen|unfamiliar|ood)$/i,
};

export const splitNamed = (name: string): Split | undefined => SPLITS.find((split) => SPELLINGS[split].test(name));
