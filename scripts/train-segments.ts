// Fits the segment classifier on the corpus's inline XBRL. docs/segments.md describes the method.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readDocument } from "../src/document/read.js";
import { probability } from "../src/learn/logistic.js";
import { classScores, type Judgement } from "../src/learn/metrics.js";
import { classifyHeaders, SEGMENT_THRESHOLD } from "../src/segments/classifier/classify.js";
import { isWordFeature } from "../src/segments/classifier/features.js";
import { type SegmentModel, SHIPPED_MODEL, serialiseModel } from "../src/segments/classifier/model.js";
import { scoreHeaders } from "../src/segments/classifier/score.js";
import {
  countCompanies,
  type DescribedFiling,
  describeFilings,
  type TrainingFiling,
  trainingFilings,
} from "../src/segments/training/dataset.js";
import { casesOf, fitCases, fitSegmentModel } from "../src/segments/training/fit.js";
import { companyOf, corpusFiles, type Split, splitOf } from "./corpus.js";

async function load(split: Split): Promise<TrainingFiling[]> {
  const filings: TrainingFiling[] = [];
  for (const { file, path, form } of corpusFiles()) {
    if (!/^(?:10-?[KQ]|EX-99)/.test(form ?? "") || splitOf(file) !== split) continue;
    filings.push(...trainingFilings(companyOf(file), await readDocument(path)));
  }
  return filings;
}

function report(name: string, judgements: readonly Judgement[]): void {
  const { precision, recall, f1 } = classScores(judgements);
  console.log(
    `${name}: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, F1 ${f1.toFixed(3)} of ${judgements.length}`,
  );
}

/** Scores the segment class on headers whose own numbers are tagged. */
function evaluate(model: SegmentModel, training: DescribedFiling[], heldOut: DescribedFiling[]): void {
  const wordsOnly = fitCases(
    casesOf(training).map((example) => ({
      ...example,
      features: [...example.features].filter(([name]) => isWordFeature(name)),
    })),
  );
  const cases = casesOf(heldOut).filter(({ label }) => label.basis === "tag");
  const verdicts = new Map(heldOut.flatMap((filing) => [...classifyHeaders(scoreHeaders(filing, model)).verdicts]));
  const judge = (isSegment: (example: (typeof cases)[number]) => boolean): Judgement[] =>
    cases.map((example) => ({ truth: example.label.kind !== null, predicted: isSegment(example) }));
  report(
    "Words alone",
    judge(({ features }) => probability(wordsOnly, features) >= SEGMENT_THRESHOLD),
  );
  report(
    "With structure",
    judge(({ features }) => probability(model.firstPass, features) >= SEGMENT_THRESHOLD),
  );
  report(
    "With the second pass",
    judge(({ header }) => verdicts.has(header)),
  );

  const found = cases.filter(({ header, label }) => label.kind && verdicts.has(header));
  const rightKind = found.filter(({ header, label }) => verdicts.get(header)?.kind === label.kind);
  console.log(`Kind: ${(rightKind.length / found.length).toFixed(3)} of ${found.length}`);
  const tables = heldOut.flatMap(({ tableScores, labels }) =>
    Array.from(tableScores, ([{ headers }, score]) => ({
      truth: headers.some((header) => labels.get(header)?.kind),
      predicted: score >= model.tableThreshold,
    })),
  );
  report(`TF-IDF filter, which drops ${tables.filter(({ predicted }) => !predicted).length} tables`, tables);
}

const { values: flags } = parseArgs({ options: { "hold-out": { type: "boolean", default: false } } });
const [development, heldOut] = [await load("development"), await load("held-out")];
const filings = flags["hold-out"] ? development : [...development, ...heldOut];
const companies = countCompanies(filings);
const training = describeFilings(filings, companies, true);
const model = fitSegmentModel(training, companies);
writeFileSync(SHIPPED_MODEL, serialiseModel(model));
console.log(`Fitted on ${casesOf(training).length} headers; the vocabulary is of ${companies.documents} companies.`);
if (flags["hold-out"]) evaluate(model, training, describeFilings(heldOut, companies, false));
