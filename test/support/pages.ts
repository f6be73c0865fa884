import { Random } from "../../src/tensor/random.js";

/** Each kind of page has its own words, all in the tiny BERT's vocabulary. */
const WORDS = {
  results: "net sales rose profit $ %",
  risks: "we may loss fell of to",
  figures: "1 2 3 4 5 , .",
  letters: "q x z j k w v",
};

export function wordsOfKind(kind: keyof typeof WORDS, seed: number | string): string[] {
  const [random, own] = [new Random(kind, seed), `${WORDS[kind]} the on as`.split(" ")];
  return Array.from({ length: 24 }, () => own[random.below(own.length)] as string);
}

/** Rows of three familiar kinds, half of them for training, and of one that is unseen. */
export function pageRows(each = 40) {
  return Object.keys(WORDS).flatMap((label) =>
    Array.from({ length: each }, (_, row) => {
      const words = wordsOfKind(label, row);
      const split = label === "letters" ? "unseen" : ["train", "validation", "train", "test"][row % 4];
      return { id: `${label}-${row}`, label, split, words, text: words.join(" ") };
    }),
  );
}
