// Lays out one split of the corpus, as links, for the scorer's --corpus option.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CORPUS, corpusFiles, corpusRows, splitOf } from "./corpus.js";

const [split, folder] = process.argv.slice(2);
if ((split !== "development" && split !== "held-out") || !folder) {
  throw new Error("Usage: tsx scripts/split-corpus.ts development|held-out NEW-FOLDER");
}

mkdirSync(join(folder, "keys"), { recursive: true });
for (const { file, path } of corpusFiles().filter((row) => splitOf(row.file) === split)) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  symlinkSync(path, join(folder, file));
}
for (const name of ["manifest.jsonl", ...readdirSync(join(CORPUS, "keys")).map((key) => `keys/${key}`)]) {
  const rows = corpusRows<{ file: string }>(name).filter((row) => splitOf(row.file) === split);
  writeFileSync(join(folder, name), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}
