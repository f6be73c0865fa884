import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Real filings, kept beside the repository and read in place. */
export const CORPUS: string = fileURLToPath(new URL("../../shared/corpus", import.meta.url));
export const hasCorpus: boolean = existsSync(CORPUS);

export type Split = "development" | "held-out";

export interface CorpusFile {
  /** Relative to the corpus. */
  file: string;
  path: string;
  form: string | null;
  period: string | null;
  filed: string | null;
  cik: number | string | null;
  inline_xbrl: boolean;
  item_2_02?: boolean;
}

export function corpusRows<Row>(name: string): Row[] {
  const lines = readFileSync(join(CORPUS, name), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function corpusFiles(): CorpusFile[] {
  return corpusRows<CorpusFile>("manifest.jsonl").map((row) => ({ ...row, path: join(CORPUS, row.file) }));
}

/** Files are named `<company>-<form>-<period>`. */
export function companyOf(file: string): string {
  return basename(file).replace(/-(?:10-?[kq]|8-k|ex99|upload|ats-n).*/, "");
}

/** A stable number for sharing companies out, so that all of a company's filings fall on one side. */
function companyHash(company: string): number {
  return createHash("sha256").update(company).digest().readUInt32BE(0);
}

/** About a third of the companies are held out: rules and settings are chosen on the others. */
export function splitOf(file: string): Split {
  return companyHash(companyOf(file)) % 3 === 0 ? "held-out" : "development";
}
