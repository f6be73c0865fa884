import { findDate } from "./dates.js";
import { readPrintedCover } from "./printed-cover.js";
import { readReleaseOpening } from "./release-opening.js";
import { readHeader } from "./sgml/header.js";
import type { Cover, Part } from "./types.js";

/** A month and day as `MM-DD`, from `--12-31`, `12/31` or `December 31`. */
function monthAndDay(text: string): string | undefined {
  const figures = /^-*(\d{1,2})[/-](\d{1,2})$/.exec(text);
  const leapYear = 2000;
  return findDate(figures ? `${figures[1]}/${figures[2]}/${leapYear}` : `${text}, ${leapYear}`)?.slice(5);
}

function readTaggedCover(tags: ReadonlyMap<string, string>): Partial<Cover> {
  return {
    form: tags.get("DocumentType")?.toUpperCase(),
    company: tags.get("EntityRegistrantName"),
    cik: tags.get("EntityCentralIndexKey")?.padStart(10, "0"),
    ticker: /^[A-Z][A-Z.-]{0,6}$/.exec(
      tags
        .get("TradingSymbol")
        ?.trim()
        .toUpperCase()
        .replace(/^(?:NONE|N\/?A)$/, "") ?? "",
    )?.[0],
    period: findDate(tags.get("DocumentPeriodEndDate") ?? ""),
    fiscalYearEnd: monthAndDay(tags.get("CurrentFiscalYearEndDate") ?? ""),
    fiscalYear: Number(tags.get("DocumentFiscalYearFocus")) || null,
  };
}

/** Each fact comes from the first place that states it: the header, the XBRL cover, the printed cover, then a release's opening. */
export function readCover(header: string, tags: ReadonlyMap<string, string>, main: Part): Cover {
  const printed = readPrintedCover(main.blocks);
  const sources = [
    readHeader(header),
    readTaggedCover(tags),
    { form: main.type },
    printed,
    /^(?:EX-99|$)/.test(printed.form ?? main.type ?? "") ? readReleaseOpening(main.blocks) : {},
  ];
  const stated = <Key extends keyof Cover>(key: Key): Cover[Key] | null =>
    sources.map((source: Partial<Cover>) => source[key]).find(Boolean) ?? null;
  const form = stated("form");
  const period = stated("period");
  // An annual report's own period is surer than the header, which gives the company's year end at filing time.
  const annualYearEnd = form?.match(/^10-?K/) ? period?.slice(5) : null;
  return {
    form,
    company: stated("company"),
    cik: stated("cik"),
    ticker: stated("ticker"),
    sic: stated("sic"),
    accession: stated("accession"),
    period,
    fiscalYearEnd: annualYearEnd ?? stated("fiscalYearEnd"),
    fiscalYear: stated("fiscalYear"),
    filed: stated("filed"),
    acceptedAt: stated("acceptedAt"),
    publicAt: stated("publicAt"),
    reportedItems: stated("reportedItems") ?? [],
  };
}
