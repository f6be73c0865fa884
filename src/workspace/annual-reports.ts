import { wasPublicBy } from "../document/as-of.js";
import type { Cover, IsoDate } from "../document/types.js";
import type { StoredFiling } from "./history.js";

/** An amendment seldom repeats the risk factors. */
export const isAnnualReport = ({ form }: Cover): boolean => /^10-?K(?:405|SB|T)?$/i.test(form ?? "");

function isEarlier(cover: Cover, other: Cover): boolean {
  if (cover.period && other.period) return cover.period < other.period;
  return cover.filed !== null && other.filed !== null && cover.filed < other.filed;
}

/** The latest 10-K of a company's filings, oldest first, that came `before` another and was public `asOf` a day. */
export function latestAnnualReport(
  filings: readonly StoredFiling[],
  { before, asOf }: { before?: Cover; asOf?: IsoDate },
): StoredFiling | undefined {
  return filings.findLast(
    ({ cover }) =>
      isAnnualReport(cover) && (!before || isEarlier(cover, before)) && (!asOf || wasPublicBy(cover, asOf)),
  );
}
