import type { Span } from "../../document/types.js";
import type { RiskOutline } from "../outline/types.js";
import { wholeText } from "../scorer.js";
import { alignFactors, type ChangeKind, type FactorChange } from "./align.js";
import { type Edit, redline } from "./redline.js";

/** A factor of either year, and where it stands in each. */
export interface PlacedFactor {
  title: string;
  /** Null if it was dropped. */
  span: Span | null;
  /** In the earlier filing. Null if it is new. */
  baselineSpan: Span | null;
}

export interface RiskChange
  extends PlacedFactor,
    Pick<FactorChange, "heading" | "change" | "movedFrom" | "similarity"> {
  /** Of the title and body. Empty where the text is the same. */
  redline: Edit[];
}

export const isIdentical = (change: ChangeKind): boolean => change === "unchanged" || change === "moved";

export function placeOf({ now, before }: Pick<FactorChange, "now" | "before">): PlacedFactor {
  return { title: (now ?? before)?.title as string, span: now?.span ?? null, baselineSpan: before?.span ?? null };
}

/** What became of each risk factor between two filings. It needs no model. */
export function compareRisks(later: RiskOutline, earlier: RiskOutline): RiskChange[] {
  return alignFactors(later, earlier)
    .flatMap(({ factors }) => factors)
    .map(({ now, before, ...rest }) => ({
      ...placeOf({ now, before }),
      ...rest,
      redline: isIdentical(rest.change) ? [] : redline(before ? wholeText(before) : "", now ? wholeText(now) : ""),
    }));
}
