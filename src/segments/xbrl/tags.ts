import type { Fact } from "../../document/types.js";
import type { SegmentKind } from "../types.js";

export interface TaggedSegment {
  kind: SegmentKind;
  member: string;
}

/** By whole local name: a bank's `FinancingReceivablePortfolioSegmentAxis` is no segment. */
const SEGMENT_AXES = new Map<string, SegmentKind>([
  ["StatementBusinessSegmentsAxis", "business"],
  ["ProductOrServiceAxis", "product"],
  ["StatementGeographicalAxis", "geography"],
]);
const CONSOLIDATION_AXIS = "ConsolidationItemsAxis";
const RECONCILING_MEMBER = /Elimination|Corporate|Reconcil|NonSegment|Unallocated/i;
/** "Operating segments excluding eliminations" only qualifies a segment's own figure. */
const QUALIFYING_MEMBER = /^OperatingSegments/;

export function taggedSegments({ dimensions }: Fact): TaggedSegment[] {
  const segments: TaggedSegment[] = [];
  for (const [axis, kind] of SEGMENT_AXES) {
    const member = dimensions[axis];
    if (member) segments.push({ kind, member });
  }
  return segments;
}

export function isTaggedReconciling({ dimensions }: Fact): boolean {
  const member = dimensions[CONSOLIDATION_AXIS] ?? "";
  return RECONCILING_MEMBER.test(member) && !QUALIFYING_MEMBER.test(member);
}

/** Whether something other than a segment narrows the fact, such as one customer or one acquisition. */
export function hasOtherDimensions({ dimensions }: Fact): boolean {
  return Object.keys(dimensions).some((axis) => axis !== CONSOLIDATION_AXIS && !SEGMENT_AXES.has(axis));
}
