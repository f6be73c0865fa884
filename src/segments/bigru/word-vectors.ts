import { open } from "node:fs/promises";
import { ModelError } from "../../models/errors.js";

export interface WordVectors {
  width: number;
  vectors: Map<string, Float32Array>;
}

/** word2vec's text format starts with its count of words and their width. */
const COUNTS_LINE = /^\d+ \d+$/;

/** Reads the wanted words from GloVe's text format: on each line a word, then its numbers, parted by spaces. */
export async function readWordVectors(path: string, wanted: ReadonlySet<string>): Promise<WordVectors> {
  const refuse = (problem: string): ModelError =>
    new ModelError("input", `${path}: ${problem}; give a text file of word vectors, as GloVe publishes them`);
  const file = await open(path).catch(() => {
    throw refuse("it cannot be opened");
  });
  const vectors = new Map<string, Float32Array>();
  let [width, number] = [0, 0];
  try {
    for await (const line of file.readLines()) {
      if ((++number === 1 && COUNTS_LINE.test(line)) || line === "") continue;
      width ||= line.trimEnd().split(" ").length - 1;
      const word = line.slice(0, line.indexOf(" "));
      if (!wanted.has(word) || vectors.has(word)) continue;
      const vector = Float32Array.from(line.trimEnd().split(" ").slice(1), Number);
      // The largest GloVe file has a few entries with spaces in them, such as "at name@domain.com".
      if (vector.length > width && Number.isNaN(vector[0])) continue;
      if (vector.length !== width || !vector.every(Number.isFinite))
        throw refuse(`line ${number} is not a word and ${width} numbers`);
      vectors.set(word, vector);
    }
  } finally {
    await file.close();
  }
  if (vectors.size === 0) throw refuse("it has none of the headers' words");
  return { width, vectors };
}
