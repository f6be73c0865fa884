import { fileURLToPath } from "node:url";
import { readDocument } from "../../src/document/read.js";
import { sha256 } from "../../src/hash.js";
import { readItems } from "../../src/items/read.js";
import { itemProse } from "../../src/prose/prose.js";
import { sentencesOf } from "../../src/prose/sentences.js";
import { readRows } from "../../src/rows/read.js";
import { companyOf, corpusFiles, splitOf } from "../corpus.js";

// The labels are a language model's. 0: could happen to anyone, or is harmless. 1: a setback has happened.
// 2: serious harm has happened. 3: the company is in distress.

export interface Labelled {
  text: string;
  level: number;
  /** Null for one that was written for training. */
  company: string | null;
}

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Filed sentences are known by their digests, and found again in the development companies' 10-Ks. */
export async function labelledSentences(): Promise<{ sentences: Labelled[]; dataEnd: string }> {
  const written = await readRows(beside("written-sentences.tsv"), { columns: { level: "required", text: "required" } });
  const filed = await readRows(beside("filed-sentences.tsv"), { columns: { level: "required", digest: "required" } });
  const unfound = new Map(filed.map(({ values }) => [values.digest, Number(values.level)]));
  const sentences = written.map(
    ({ values }): Labelled => ({ text: values.text, level: Number(values.level), company: null }),
  );
  let dataEnd = "";
  for (const { file, path, form, period } of corpusFiles()) {
    if (form !== "10-K" || splitOf(file) !== "development") continue;
    const document = await readDocument(path);
    const item = readItems(document).items.find(({ id }) => id === "1A");
    for (const { text } of item ? sentencesOf(itemProse(document, item)) : []) {
      const digest = sha256(text).slice(0, 12);
      const level = unfound.get(digest);
      if (level === undefined) continue;
      unfound.delete(digest);
      sentences.push({ text, level, company: companyOf(file) });
      if (period && period > dataEnd) dataEnd = period;
    }
  }
  if (unfound.size > 0) console.warn(`${unfound.size} labelled sentences were not found`);
  return { sentences, dataEnd };
}
