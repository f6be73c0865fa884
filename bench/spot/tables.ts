// SPot's Tables 2 and 5 on our labels: every model learns from the development companies and is scored on the others.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesOf, loadFilings } from "../../scripts/training-filings.js";
import { groupBy } from "../../src/collections.js";
import { classScores, type Judgement } from "../../src/learn/metrics.js";
import { judgePaths } from "../../src/segments/bigru/model.js";
import { type BiGruOptions, trainBiGru } from "../../src/segments/bigru/train.js";
import { classifyHeaders } from "../../src/segments/classifier/classify.js";
import { scoreHeaders } from "../../src/segments/classifier/score.js";
import { countCompanies, describeFilings, type TrainingFiling } from "../../src/segments/training/dataset.js";
import { fitSegmentModel } from "../../src/segments/training/fit.js";
import { type LabelledHeaderPath, labelledPaths } from "../../src/segments/training/header-paths.js";
import { inBench, installPeers, output, PYTHON, round } from "../processes.js";
import { SECTORS, sectorOf } from "./sectors.js";

type Paths = readonly LabelledHeaderPath[];
/** By model, whether it takes each test header to hold a segment. */
type Verdicts = Record<string, boolean[]>;

const { GLOVE_VECTORS } = process.env;
const RECURRENT: Record<string, BiGruOptions> = {
  "BiGRU, the paper's vocabulary": { leastCompanies: 1 },
  BiGRU: {},
  ...(GLOVE_VECTORS && { "BiGRU (GloVe)": { vectors: GLOVE_VECTORS } }),
  "BiGRU (MiniLM)": { encoder: "sentence-transformers/all-MiniLM-L6-v2" },
};

function baselines(training: Paths, test: Paths): Verdicts {
  installPeers("spot");
  const rows = (paths: Paths): object[] =>
    paths.map(({ company, path, isSegment }) => ({ company, text: path.join(" "), isSegment }));
  const folder = mkdtempSync(join(tmpdir(), "tenkay-bench-"));
  try {
    writeFileSync(join(folder, "headers.json"), JSON.stringify({ training: rows(training), test: rows(test) }));
    return JSON.parse(output([PYTHON, inBench("spot/baselines.py"), join(folder, "headers.json")]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function recurrent(training: Paths, test: Paths): Promise<Verdicts> {
  const verdicts: Verdicts = {};
  const paths = test.map(({ path }) => path);
  for (const [name, options] of Object.entries(RECURRENT)) {
    const { model, history, best } = await trainBiGru(training, options);
    console.log(`${name}: kept epoch ${history.indexOf(best) + 1} of ${history.length}`);
    verdicts[name] = (await judgePaths(model, paths)).map((chance) => chance >= 0.5);
  }
  return verdicts;
}

/** The classifier that ships, which also reads each header's table and filing. */
function tenkay(development: TrainingFiling[], heldOut: TrainingFiling[], test: Paths): Verdicts {
  const companies = countCompanies(development);
  const model = fitSegmentModel(describeFilings(development, companies, true), companies);
  const segments = new Set(
    describeFilings(heldOut, companies, false).flatMap((filing) => [
      ...classifyHeaders(scoreHeaders(filing, model)).verdicts.keys(),
    ]),
  );
  return { Tenkay: test.map(({ headers }) => headers.some((header) => segments.has(header))) };
}

/** The paper reports the class of the headers that are not segments, which is the larger and the easier. */
function bothClasses(judgements: readonly Judgement[]): Record<string, number> {
  const other = classScores(judgements.map(({ truth, predicted }) => ({ truth: !truth, predicted: !predicted })));
  const segment = classScores(judgements);
  const scores = {
    "other P": other.precision,
    "other R": other.recall,
    "other F1": other.f1,
    "micro F1": judgements.filter(({ truth, predicted }) => truth === predicted).length / judgements.length,
    "segment P": segment.precision,
    "segment R": segment.recall,
    "segment F1": segment.f1,
  };
  return Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, round(score, 3)]));
}

function describe(title: string, paths: Paths): string {
  const companies = new Set(paths.map(({ company }) => company)).size;
  return `${title}: ${companies} companies, ${paths.length} headers, ${paths.filter((path) => path.isSegment).length} with segments`;
}

export async function spot(): Promise<void> {
  const [development, heldOut] = [await loadFilings(filesOf("development")), await loadFilings(filesOf("held-out"))];
  const [training, test] = [labelledPaths(development), labelledPaths(heldOut)];
  console.log(describe("Training", training));
  const verdicts = {
    ...baselines(training, test),
    ...(await recurrent(training, test)),
    ...tenkay(development, heldOut, test),
  };
  const rows = test.map((path, row) => ({ ...path, row }));
  const bySector = groupBy(rows, ({ company }) => sectorOf(company));
  for (const title of ["All sectors", ...SECTORS.filter((sector) => bySector.has(sector))]) {
    const some = bySector.get(title) ?? rows;
    const scoresOf = (own: boolean[]): Record<string, number> =>
      bothClasses(some.map(({ isSegment, row }) => ({ truth: isSegment, predicted: own[row] === true })));
    console.log(describe(title, some));
    console.table(Object.fromEntries(Object.entries(verdicts).map(([name, own]) => [name, scoresOf(own)])));
  }
}
