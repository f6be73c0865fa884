// Fits the segment classifier on the corpus's inline XBRL. docs/segments.md describes the method.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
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
} from "../src/segments/training/dataset.js";
import { casesOf, fitCases, fitSegmentModel } from "../src/segments/training/fit.js";
import { type CorpusFile, companyOf } from "./corpus.js";
import { type Marked, markReports, reportMarks } from "./evaluate-segments.js";
import { filesOf, loadFilings } from "./training-filings.js";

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

const FOLDS = 4;

function fitOn(filings: readonly TrainingFiling[]): { model: SegmentModel; training: DescribedFiling[] } {
  const companies = countCompanies(filings);
  const training = describeFilings(filings, companies, true);
  const model = fitSegmentModel(training, companies);
  console.log(`Fitted on ${casesOf(training).length} headers; the vocabulary is of ${companies.documents} companies.`);
  return { model, training };
}

/** Settings are chosen by this, which never reads a held-out company. */
async function crossValidate(files: readonly CorpusFile[]): Promise<void> {
  const filings = await loadFilings(files);
  const companies = [...new Set(filings.flatMap(({ company, labels }) => (labels.size > 0 ? company : [])))].sort();
  const marked: Marked[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const leftOut = new Set(companies.filter((_, index) => index % FOLDS === fold));
    const { model } = fitOn(filings.filter(({ company }) => !leftOut.has(company)));
    marked.push(
      ...(await markReports(
        files.filter(({ file }) => leftOut.has(companyOf(file))),
        model,
      )),
    );
  }
  reportMarks(marked);
}

const flag = { type: "boolean", default: false } as const;
const { values: flags } = parseArgs({ options: { "hold-out": flag, "cross-validate": flag } });
const [development, heldOut] = [filesOf("development"), filesOf("held-out")];
if (flags["cross-validate"]) {
  await crossValidate(development);
} else {
  const { model, training } = fitOn(await loadFilings(flags["hold-out"] ? development : [...development, ...heldOut]));
  writeFileSync(SHIPPED_MODEL, serialiseModel(model));
  if (flags["hold-out"]) {
    evaluate(model, training, describeFilings(await loadFilings(heldOut), model.companies, false));
    reportMarks(await markReports(heldOut, model));
  }
}
