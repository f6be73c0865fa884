import { groupBy } from "../../collections.js";
import { type Example, type Features, fitLogistic, type LogisticModel, probability } from "../../learn/logistic.js";
import { thresholdForRecall } from "../../learn/metrics.js";
import { countTerms, type DocumentFrequencies } from "../../learn/tf-idf.js";
import { fitTrees, type TreeModel } from "../../learn/trees.js";
import { Random } from "../../tensor/random.js";
import { isTextFeature, isTreeFeature } from "../classifier/features.js";
import type { SegmentModel } from "../classifier/model.js";
import { isForTreesOnly, neighbourFeatures } from "../classifier/neighbours.js";
import type { Header } from "../layout/headers.js";
import type { SegmentKind } from "../types.js";
import type { DescribedFiling } from "./dataset.js";
import type { Label } from "./labels.js";

/** A labelled header. */
export interface Case {
  filing: DescribedFiling;
  header: Header;
  label: Label;
  features: Features;
  weight: number;
}

const FOLDS = 5;
const PENALTY = 2;
const TOLERANCE = 1e-4;
/** A feature that fewer companies show would be a rule about those companies. */
const FEATURE_COMPANIES = 4;
/** The share of tables with segments that the TF-IDF filter must keep. */
const TABLE_RECALL = 0.998;
const BASIS_WEIGHT: Record<Label["basis"], number> = { tag: 1, value: 1, name: 0.3, made: 1 };
const BOOSTING = { trees: 160, depth: 4, learningRate: 0.1, penalty: 5, featureShare: 0.2 };

type Question = (example: Case) => boolean;
const isSegment: Question = ({ label }) => label.kind !== null;

export function casesOf(filings: readonly DescribedFiling[]): Case[] {
  const tagged = filings.filter((filing) => filing.labels.size > 0);
  const filingCounts = countTerms(
    tagged.flatMap(({ company, labels }) => (labels.values().next().value?.basis === "made" ? [] : company)),
  );
  return tagged.flatMap((filing) =>
    Array.from(filing.labels)
      .filter(([header]) => filing.features.has(header))
      .map(([header, label]) => {
        // A company repeats its headers in every filing, and should not count more for that.
        const weight = BASIS_WEIGHT[label.basis] / (filingCounts.get(filing.company) ?? 1);
        return { filing, header, label, features: filing.features.get(header) ?? [], weight };
      }),
  );
}

interface TrainingSet {
  examples: Example[];
  keep: (feature: string) => boolean;
}

function trainingSet(cases: readonly Case[], isPositive: Question, isWanted: (name: string) => boolean): TrainingSet {
  const companyCounts = new Map<string, number>();
  for (const own of groupBy(cases, ({ filing }) => filing.company).values()) {
    const names = new Set<string>();
    for (const { features } of own) for (const [name] of features) names.add(name);
    countTerms(names, companyCounts);
  }
  const kept = new Set(
    [...companyCounts].flatMap(([name, count]) => (count >= FEATURE_COMPANIES && isWanted(name) ? name : [])),
  );
  // Each case is shown once whole and once without the text around it, as a release would print it.
  const examples = cases.flatMap((example): Example[] => {
    const whole = { features: example.features, label: isPositive(example), weight: example.weight / 2 };
    return [whole, { ...whole, features: Array.from(example.features).filter(([name]) => !isTextFeature(name)) }];
  });
  return { examples, keep: (name) => kept.has(name) };
}

export function fitCases(cases: readonly Case[], isPositive: Question = isSegment): LogisticModel {
  const { examples, keep } = trainingSet(cases, isPositive, (name) => !isForTreesOnly(name));
  return fitLogistic(examples, { penalty: PENALTY, keep, tolerance: TOLERANCE });
}

function boostCases(cases: readonly Case[]): TreeModel {
  const { examples, keep } = trainingSet(cases, isSegment, isTreeFeature);
  return fitTrees(examples, { ...BOOSTING, keep, random: new Random("trees") });
}

/** For each company, a model that was fitted without it. */
function crossFit(cases: readonly Case[]): (company: string) => LogisticModel {
  const companies = [...new Set(cases.map(({ filing }) => filing.company))].sort();
  const foldOf = (company: string): number => Math.max(0, companies.indexOf(company)) % FOLDS;
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    fitCases(cases.filter(({ filing }) => foldOf(filing.company) !== fold)),
  );
  return (company) => models[foldOf(company)] as LogisticModel;
}

/** The second pass learns from first-pass scores of companies that the first pass had not seen, as it will meet them. */
function secondPassCases(cases: readonly Case[]): Case[] {
  const modelWithout = crossFit(cases);
  return Array.from(groupBy(cases, ({ filing }) => filing)).flatMap(([filing, own]) => {
    const model = modelWithout(filing.company);
    const scores = new Map(Array.from(filing.features, ([header, features]) => [header, probability(model, features)]));
    const neighbours = new Map(neighbourFeatures(filing.tables, scores));
    return own.map((example) => ({
      ...example,
      features: [...example.features, ...(neighbours.get(example.header) ?? [])],
    }));
  });
}

/** Each company is scored as one never seen, so these scores are validation data for the threshold. */
function tuneTableThreshold(filings: readonly DescribedFiling[]): number {
  const scores = filings.flatMap(({ tableScores, labels }) =>
    Array.from(tableScores).flatMap(([{ headers }, score]) =>
      headers.some((header) => labels.get(header)?.kind) ? score : [],
    ),
  );
  return thresholdForRecall(scores, TABLE_RECALL);
}

export function fitSegmentModel(filings: readonly DescribedFiling[], companies: DocumentFrequencies): SegmentModel {
  const cases = casesOf(filings);
  const withNeighbours = secondPassCases(cases);
  const fitKind = (kind: SegmentKind): LogisticModel =>
    fitCases(cases.filter(isSegment), ({ label }) => label.kind === kind);
  return {
    dataEnd:
      filings
        .map(({ period }) => period ?? "")
        .sort()
        .at(-1) ?? "",
    tableThreshold: tuneTableThreshold(filings),
    companies,
    firstPass: fitCases(cases),
    secondPass: fitCases(withNeighbours),
    trees: boostCases(withNeighbours),
    kinds: { business: fitKind("business"), product: fitKind("product"), geography: fitKind("geography") },
  };
}
