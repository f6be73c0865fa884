import { groupBy } from "../../collections.js";
import { sigmoid } from "../../learn/logistic.js";
import type { Header } from "../layout/headers.js";
import type { SegmentKind } from "../types.js";
import { SEGMENT_KINDS } from "../types.js";
import type { Score } from "./score.js";

/** A header judged to name a segment. */
export interface Verdict {
  kind: SegmentKind;
  confidence: number;
}

/** Chosen for F1 by cross-validation. */
export const SEGMENT_THRESHOLD = 0.4;

/** For a name that the company is known to use for a segment. Lower, cross-validation adds more wrong figures than right. */
export const KNOWN_THRESHOLD = 0.1;

export interface Classified {
  /** The headers that name segments. */
  verdicts: Map<Header, Verdict>;
  /** The keys of the names whose verdict depends on whether they are known. */
  doubtful: Set<string>;
}

export function classifyHeaders(scores: ReadonlyMap<Header, Score>, known?: ReadonlySet<string>): Classified {
  const doubtful = new Set<string>();
  const confidences = new Map<Header, number>();
  for (const [header, { logOdds }] of scores) {
    const confidence = sigmoid(logOdds);
    // A tagged cell goes by its tags, so a header over no other kind leaves nothing in doubt.
    const isDoubtful =
      confidence >= KNOWN_THRESHOLD && confidence < SEGMENT_THRESHOLD && header.cells.some(({ fact }) => !fact);
    if (isDoubtful) doubtful.add(header.key);
    if (confidence >= SEGMENT_THRESHOLD || (isDoubtful && known?.has(header.key))) confidences.set(header, confidence);
  }

  // A name has one kind throughout a filing, and the headers of one list vote together.
  const listVotes = new Map<Header[], number[]>();
  for (const [siblings, named] of groupBy(confidences.keys(), (header) => header.siblings)) {
    const mean = (_: SegmentKind, index: number): number =>
      named.reduce((sum, header) => sum + (scores.get(header)?.kinds[index] ?? 0), 0) / named.length;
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
