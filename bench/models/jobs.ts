import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpusFiles } from "../../scripts/corpus.js";
import {
  type Example,
  itemProse,
  type Prose,
  readDocument,
  readExamples,
  readItems,
  selectItems,
} from "../../src/index.js";
import { type CommandLine, dataset, inBench, inScratch, output, PYTHON } from "../processes.js";

export const BERT = "google-bert/bert-base-uncased";
export const MINILM = "sentence-transformers/all-MiniLM-L6-v2";
export const BART = "facebook/bart-large-mnli";
export const NLI_MINILM = "cross-encoder/nli-MiniLM2-L6-H768";
export const ROBERTA = "FacebookAI/roberta-base";

export interface Job {
  task: "embed" | "zeroShot" | "explain" | "risk" | "step" | "fineTune" | "predict" | "sweep";
  model: string;
  [setting: string]: unknown;
}

/** A task gives those that apply to it. */
export interface Measured {
  seconds: number;
  /** From the process's start to its end. */
  wholeSeconds: number;
  megabytes: number;
  tokens: number;
  accuracy: number;
  precision: string;
  probabilities: Record<string, number>[];
}

const ENGINES: Record<"tenkay" | "pytorch", CommandLine> = {
  tenkay: [process.execPath, inBench("time-models.js")],
  pytorch: [PYTHON, "-W", "ignore", inBench("peers/time_models.py")],
};

/** Runs a job in a process of its own. */
export function measure(engine: keyof typeof ENGINES, job: Job): Promise<Measured> {
  return inScratch((folder) => {
    const path = join(folder, "job.json");
    writeFileSync(path, JSON.stringify({ out: join(folder, "model"), ...job }));
    const started = performance.now();
    const last = output([...ENGINES[engine], path])
      .trim()
      .split("\n")
      .at(-1) as string;
    return { ...JSON.parse(last), wholeSeconds: (performance.now() - started) / 1000 };
  });
}

export function largestGap(a: Measured, b: Measured): number {
  const gaps = a.probabilities.flatMap((row, index) =>
    Object.entries(row).map(([label, value]) => Math.abs(value - (b.probabilities[index]?.[label] as number))),
  );
  return Math.max(...gaps);
}

export const phraseBank = (): Promise<Example[]> => readExamples(dataset("financial-phrasebank/sentences.jsonl.gz"));

export const annualReportPaths = (): string[] =>
  corpusFiles().flatMap(({ file, path }) => (file.startsWith("10-K/") ? path : []));

/** The Item 7 of each 10-K that has one of its own, shortest first. */
export async function discussions(): Promise<Prose[]> {
  const found: Prose[] = [];
  for (const path of annualReportPaths()) {
    const document = await readDocument(path);
    const [item] = selectItems(readItems(document).items, "7");
    if (item?.status === "found" && item.text.length > 5000) found.push(itemProse(document, item));
  }
  return found.sort((a, b) => a.text.length - b.text.length);
}
