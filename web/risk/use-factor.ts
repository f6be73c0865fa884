import type { RiskChange, Span } from "../api/types.js";
import { spanIn, spanText, useUrl } from "../ui/url.js";

type Placed = Pick<RiskChange, "span"> & Partial<Pick<RiskChange, "baselineSpan">>;

export interface FactorChoice {
  span: Span | null;
  /** Whether the span is in the earlier filing. */
  isEarlier: boolean;
  has(factor: Placed): boolean;
  choose(factor: Placed, isEarlier?: boolean): void;
}

export const NO_FACTOR = { span: null, year: null };

/** The risk factor that the address names. */
export function useFactor(): FactorChoice {
  const [url, setUrl] = useUrl();
  const isEarlier = url.year === "earlier";
  return {
    span: spanIn(url.span),
    isEarlier,
    has: ({ span, baselineSpan }) => url.span !== undefined && spanText(isEarlier ? baselineSpan : span) === url.span,
    choose({ span, baselineSpan }, earlier = span === null) {
      setUrl({ span: spanText(earlier ? baselineSpan : span), year: earlier ? "earlier" : null }, { replace: true });
    },
  };
}
