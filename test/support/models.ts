import { readFileSync } from "node:fs";
import { Random } from "../../src/tensor/random.js";

export const tiny = (kind: string): string => `test/fixtures/models/${kind}`;

/** Written by bench/reference/architectures.py. */
export const PIPELINES = JSON.parse(readFileSync("test/fixtures/references/pipelines.json", "utf8"));

/** Texts in the tiny BERT's vocabulary, whose label is given by one word. */
export function risesAndFalls(count: number, words = 4): { text: string; label: string }[] {
  const random = new Random("rises and falls", count);
  const fillers = "the net sales loss profit we may of to on as".split(" ");
  return Array.from({ length: count }, (_, row) => {
    const text = Array.from({ length: words }, () => fillers[random.below(fillers.length)]);
    text.splice(random.below(words), 0, row % 2 ? "rose" : "fell");
    return { text: text.join(" "), label: row % 2 ? "up" : "down" };
  });
}
