import { groupBy } from "../../collections.js";
import type { Document } from "../../document/types.js";
import { type Example, type Features, fitLogistic, logit, sigmoid, weigh } from "../../learn/logistic.js";
import { readTables } from "../../tables/read.js";
import { KNOWN_THRESHOLD, SEGMENT_THRESHOLD } from "../classifier/classify.js";
import { describeFiling } from "../classifier/describe.js";
import type { SegmentModel } from "../classifier/model.js";
import { LINEAR_SHARE, scoreHeaders } from "../classifier/score.js";
import { type FinancialTable, financialTables, type Header } from "../layout/headers.js";
import { measureOfCell } from "../layout/metric.js";
import { measureOf } from "../lexicon/metrics.js";
import { nameKey } from "../lexicon/words.js";

/** Printed names that a user says are, or are not, segments in one filing. */
export interface Lesson {
  document: Document;
  segments: string[];
  notSegments: string[];
}

/** One header of a lesson's filing, as the model sees it now. */
interface Use {
  header: Header;
  features: Features;
  logOdds: number;
  /** Whether it stands over revenue or profit. */
  hasResults: boolean;
}

/** What the user says of one name in one filing, and the uses of it that must come out so. */
interface Claim {
  key: string;
  isSegment: boolean;
  uses: Use[];
}

/** One lesson moves the log-odds of a header just like its own by about a quarter, so it takes many to teach a rule. */
const PENALTY = 100;
/** In log-odds past the threshold, so that a lesson also holds in the company's next filing. */
const MARGIN = 1;
const LEAST_FOR_SEGMENT = logit(SEGMENT_THRESHOLD) + MARGIN;
/** A rejected name stays rejected even where it is known. */
const MOST_FOR_OTHER = logit(KNOWN_THRESHOLD) - MARGIN;

/** A label that is itself a profit, as "Other income" is, shares only its key with the segment "Other". */
function headersOverResults(financial: FinancialTable): Header[] {
  return Array.from(financial.headersOf).flatMap(([cell, path]) => {
    const measure = measureOfCell(cell, financial) ?? measureOf(financial.captionMetric ?? "");
    if (measure === "profit") return path.filter((header) => header.measure !== "profit");
    return measure === "revenue" ? path : [];
  });
}

function usesIn(document: Document, model: SegmentModel): Use[] {
  const described = describeFiling(document, financialTables(readTables(document)), model);
  const features = new Map(described.features);
  const overResults = new Set(described.tables.flatMap(headersOverResults));
  return Array.from(scoreHeaders({ ...described, features }, model), ([header, { logOdds }]) => ({
    header,
    features: features.get(header) ?? [],
    logOdds,
    hasResults: overResults.has(header),
  }));
}

/** "Other" can be a segment in a table of revenue and still not be one in a table of debts. */
function asSegment(uses: [Use, ...Use[]]): Use[] {
  const likeliest = uses.reduce((best, use) => (use.logOdds > best.logOdds ? use : best));
  return uses.filter((use) => use === likeliest || use.hasResults);
}

function claimsOf({ segments, notSegments }: Lesson, uses: readonly Use[]): Claim[] {
  const [accepted, rejected] = [new Set(segments.map(nameKey)), new Set(notSegments.map(nameKey))];
  return Array.from(groupBy(uses, ({ header }) => header.key)).flatMap(([key, own]): Claim[] => {
    if (rejected.has(key)) return [{ key, isSegment: false, uses: own }];
    return accepted.has(key) ? [{ key, isSegment: true, uses: asSegment(own) }] : [];
  });
}

/** The headers that no claim names are examples too, of the probabilities that they have now. */
function examplesOf(uses: readonly Use[], claims: readonly Claim[]): Example[] {
  const named = new Set(claims.map(({ key }) => key));
  const example = ({ features, logOdds }: Use, label: boolean | number, weight: number): Example => ({
    features,
    label,
    weight,
    offset: logOdds,
  });
  return [
    ...claims.flatMap((claim) => claim.uses.map((use) => example(use, claim.isSegment, 1 / claim.uses.length))),
    ...uses.flatMap((use) => (named.has(use.header.key) ? [] : example(use, sigmoid(use.logOdds), 1))),
  ];
}

/**
 * Moves a model so that the lessons' names come out as the user says, while others barely move. The shared weights
 * shift a little, and the rest is a weight for the name itself: masking gives all rare names the same features.
 * Where lessons cannot both hold, the later wins. A name that no table of money prints teaches nothing.
 */
export function retrain(model: SegmentModel, lessons: readonly Lesson[]): SegmentModel {
  const before = model.taught ?? new Map<string, number>();
  // With a weight of 0, a name is judged even if it is made of accounting's words.
  const admitted = new Map(before);
  for (const key of lessons.flatMap(({ segments }) => segments.map(nameKey)))
    if (key !== "") admitted.set(key, Math.max(0, before.get(key) ?? 0));
  const read = lessons.map((lesson) => {
    const uses = usesIn(lesson.document, { ...model, taught: admitted });
    return { uses, claims: claimsOf(lesson, uses) };
  });

  const examples = read.flatMap(({ uses, claims }) => examplesOf(uses, claims));
  const change = fitLogistic(examples, { penalty: PENALTY, hasBias: false });
  const weights = new Map(model.secondPass.weights);
  for (const [name, step] of change.weights) weights.set(name, (weights.get(name) ?? 0) + step / LINEAR_SHARE);

  const taught = new Map(before);
  for (const { key, isSegment, uses } of read.flatMap(({ claims }) => claims)) {
    const untaught = uses.map((use) => use.logOdds + weigh(change, use.features) - (admitted.get(key) ?? 0));
    const present = taught.get(key) ?? 0;
    taught.set(
      key,
      isSegment
        ? untaught.reduce((most, logOdds) => Math.max(most, LEAST_FOR_SEGMENT - logOdds), Math.max(0, present))
        : // Below zero, or the name would count as one that the user has vouched for.
          untaught.reduce((least, logOdds) => Math.min(least, MOST_FOR_OTHER - logOdds), present || -MARGIN),
    );
  }
  return { ...model, secondPass: { ...model.secondPass, weights }, taught };
}
