import { readDocument } from "../src/document/read.js";
import { type TrainingFiling, trainingFilings } from "../src/segments/training/dataset.js";
import { type CorpusFile, companyOf, corpusFiles, type Split, splitOf } from "./corpus.js";

/** The periodic reports and releases of one split. */
export const filesOf = (split: Split): CorpusFile[] =>
  corpusFiles().filter(({ file, form }) => /^(?:10-?[KQ]|EX-99)/.test(form ?? "") && splitOf(file) === split);

export async function loadFilings(files: readonly CorpusFile[]): Promise<TrainingFiling[]> {
  const filings: TrainingFiling[] = [];
  for (const { file, path } of files) filings.push(...trainingFilings(companyOf(file), await readDocument(path)));
  return filings;
}
