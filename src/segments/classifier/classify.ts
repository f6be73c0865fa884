import { groupBy } from "../../collections.js";
import { type Features, probability, sigmoid, weigh } from "../../learn/logistic.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import type { SegmentKind } from "../types.js";
import type { SegmentModel } from "./model.js";
import { neighbourFeatures } from "./neighbours.js";

/** A header judged to name a segment. */
export interface Verdict {
  kind: SegmentKind;
  confidence: number;
}

export const SEGMENT_KINDS: readonly SegmentKind[] = ["business", "product", "geography"];
/** Chosen for F1 by cross-validation. */
export const SEGMENT_THRESHOLD = 0.4;

/** For a name that the company is known to use for a segment. */
const KNOWN_THRESHOLD = 0.05;

export interface Classified {
  /** The headers that name segments. */
  verdicts: Map<Header, Verdict>;
  /** The keys of the names whose verdict depends on whether they are known. */
  doubtful: Set<string>;
}

export function classifyHeaders(
  tables: readonly FinancialTable[],
  features: Iterable<[Header, Features]>,
  model: SegmentModel,
  known: ReadonlySet<string> = new Set(),
): Classified {
  // The models are linear, so each header's features can be weighed at once and need not be kept.
  const firstPass = new Map<Header, number>();
  const weighed = new Map<Header, { logOdds: number; kinds: number[] }>();
  for (const [header, own] of features) {
    firstPass.set(header, probability(model.firstPass, own));
    const kinds = SEGMENT_KINDS.map((kind) => probability(model.kinds[kind], own));
    weighed.set(header, { logOdds: model.secondPass.bias + weigh(model.secondPass, own), kinds });
  }
  const doubtful = new Set<string>();
  const confidences = new Map<Header, number>();
  for (const [header, neighbours] of neighbourFeatures(tables, firstPass)) {
    const confidence = sigmoid((weighed.get(header)?.logOdds ?? 0) + weigh(model.secondPass, neighbours));
    if (confidence >= (known.has(header.key) ? KNOWN_THRESHOLD : SEGMENT_THRESHOLD))
      confidences.set(header, confidence);
    if (confidence >= KNOWN_THRESHOLD && confidence < SEGMENT_THRESHOLD) doubtful.add(header.key);
  }

  // A name has one kind throughout a filing, and the headers of one list vote together.
  const listVotes = new Map<Header[], number[]>();
  for (const [siblings, named] of groupBy(confidences.keys(), (header) => header.siblings)) {
    const mean = (_: SegmentKind, index: number): number =>
      named.reduce((sum, header) => sum + (weighed.get(header)?.kinds[index] ?? 0), 0) / named.length;
    listVotes.set(siblings, SEGMENT_KINDS.map(mean));
  }
  const verdicts = new Map<Header, Verdict>();
  for (const uses of groupBy(confidences.keys(), (header) =>
    /^(?:all )?other/.test(header.key) ? header : header.key,
  ).values()) {
    const votes = SEGMENT_KINDS.map((_, index) =>
      uses.reduce((sum, use) => sum + (listVotes.get(use.siblings)?.[index] ?? 0), 0),
    );
    const calledSegment = uses.some(({ name }) => / segment$/i.test(name));
    const kind = calledSegment ? "business" : (SEGMENT_KINDS[votes.indexOf(Math.max(...votes))] as SegmentKind);
    for (const header of uses) verdicts.set(header, { kind, confidence: confidences.get(header) as number });
  }
  return { verdicts, doubtful };
}
