import { isoDate, newYorkInstant } from "../dates.js";
import type { Cover, IsoDate } from "../types.js";

const EDGAR_OPENS = "06:00:00";

/** Each value of a field, which is `KEY: value` in a `.txt` header and `<TAG>value` in a `.nc` header. */
function values(header: string, key: string, tag: string): string[] {
  const field = new RegExp(`(?:^[ \\t]{0,20}${key}:|<${tag}>)([^\\r\\n<]*)`, "gim");
  return Array.from(header.matchAll(field), (match) => match[1]?.trim() ?? "").filter(Boolean);
}

function compactDate(digits: string | undefined): IsoDate | null {
  const match = /^(\d{4})(\d\d)(\d\d)/.exec(digits ?? "");
  return match ? isoDate(Number(match[1]), Number(match[2]), Number(match[3])) : null;
}

function acceptanceTime(digits: string | undefined): string | null {
  const date = compactDate(digits);
  const time = /^\d{8}([01]\d|2[0-3])([0-5]\d)([0-5]\d)$/
    .exec(digits ?? "")
    ?.slice(1)
    .join(":");
  // Midnight is a placeholder in old filings.
  return date && time && time !== "00:00:00" ? newYorkInstant(date, time) : null;
}

/** The cover facts in a submission's header. With several filers, the first is taken. */
export function readHeader(header: string): Partial<Cover> {
  const first = (key: string, tag: string): string | undefined => values(header, key, tag)[0];
  const filed = compactDate(first("FILED AS OF DATE", "FILING-DATE"));
  const acceptedAt = acceptanceTime(first("ACCEPTANCE-DATETIME", "ACCEPTANCE-DATETIME"));
  // A filing accepted after 5:30 pm is dated the next business day, and may not be public until then.
  const opening = acceptedAt && filed && newYorkInstant(filed, EDGAR_OPENS);
  return {
    form: first("CONFORMED SUBMISSION TYPE", "TYPE")?.toUpperCase(),
    company: first("COMPANY CONFORMED NAME", "CONFORMED-NAME"),
    cik: first("CENTRAL INDEX KEY", "CIK")?.padStart(10, "0"),
    sic: /(\d{4})\]?$/.exec(first("STANDARD INDUSTRIAL CLASSIFICATION", "ASSIGNED-SIC") ?? "")?.[1],
    accession: first("ACCESSION NUMBER", "ACCESSION-NUMBER"),
    period: compactDate(first("CONFORMED PERIOD OF REPORT", "PERIOD")),
    fiscalYearEnd: /^(\d\d)(\d\d)$/
      .exec(first("FISCAL YEAR END", "FISCAL-YEAR-END") ?? "")
      ?.slice(1)
      .join("-"),
    filed,
    acceptedAt,
    publicAt: opening && opening > acceptedAt ? opening : acceptedAt,
    reportedItems: values(header, "ITEM INFORMATION", "ITEMS"),
  };
}
