import { isoDate, MONTH_NAME } from "../../document/dates.js";
import { paragraphsOf } from "../../document/passage.js";
import type { Document, IsoDate } from "../../document/types.js";
import type { FiscalPeriod } from "../types.js";
import { FiscalCalendar, monthEnd, monthsAt } from "./calendar.js";
import { type PeriodPhrase, readPeriodPhrase } from "./period-phrases.js";

/** What a document says of its own place in time. */
export interface Clock {
  calendar: FiscalCalendar | null;
  /** The end of the period that it reports. */
  reportEnd: IsoDate | null;
  /** An annual report, in which a bare year is a whole fiscal year. */
  annual: boolean;
  /** An annual or quarterly report, in which years to come are dates of payment rather than forecasts. */
  periodic: boolean;
}

const ENDED = new RegExp(`end(?:ed|ing)(?:\\son)?\\s${MONTH_NAME}\\.?\\s\\d{1,2},?\\s\\d{4}`, "gi");
/** How many characters before "ended" can say what ended. */
const SUBJECT_REACH = 45;

const NAMED_QUARTER = /\b(?:(?:first|second|third|fourth|1st|2nd|3rd|4th)[\s-]+(?:fiscal\s)?quarter|q[1-4]\b|[1-4]q)/i;
const FISCAL_YEAR = /\b(?:fiscal(?:\syear)?|fy)\s?(\d{4})/gi;
/** Companies whose year ends up to this month may name it for the calendar year in which it began. */
const LAST_AMBIGUOUS_MONTH = 3;

/** The fiscal quarter that a document reports. */
export function currentPeriod({ calendar, reportEnd }: Clock): FiscalPeriod | null {
  return reportEnd && calendar ? calendar.fiscalPeriod(reportEnd) : null;
}

export function dateOf({ year, monthDay }: PeriodPhrase): IsoDate | null {
  if (year === null || !monthDay) return null;
  // "February 29" can head the column of a year that has no such day.
  return (monthDay.day && isoDate(year, monthDay.month, monthDay.day)) || monthEnd(year * 12 + monthDay.month);
}

const monthOf = (months: number): number => ((((Math.round(months) - 1) % 12) + 12) % 12) + 1;

function tally<Key>(votes: Iterable<[Key, number]>): [Key, number][] {
  const totals = new Map<Key, number>();
  for (const [key, weight] of votes) totals.set(key, (totals.get(key) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** Phrases such as "nine months ended March 31, 2024" in prose. */
function phrasesInProse(paragraphs: readonly string[]): PeriodPhrase[] {
  const phrases: PeriodPhrase[] = [];
  for (const text of paragraphs) {
    if (!text.includes("nded") && !text.includes("nding")) continue;
    for (const { 0: ended, index } of text.matchAll(ENDED)) {
      const subject = text.slice(Math.max(0, index - SUBJECT_REACH), index).replace(/\d{4}/g, "");
      const { length, quarter } = readPeriodPhrase(`${subject.replace(/^.*(?:\bthe\b|,)/s, "")}ended`);
      phrases.push({ ...readPeriodPhrase(ended), length, quarter });
    }
  }
  return phrases;
}

/** The latest date that the document uses often; later ones belong to forecasts. */
function latestCommonDate(dates: readonly [IsoDate, number][]): IsoDate | null {
  const most = dates[0]?.[1] ?? 0;
  const common = dates.filter(([, count]) => count * 3 >= most).map(([date]) => date);
  return common.sort().at(-1) ?? null;
}

/** Each dated phrase implies a month for the year's end: six months to March mean September. */
function voteOnYearEnd(
  phrases: readonly PeriodPhrase[],
  texts: readonly string[],
  reportEnd: IsoDate | null,
): number | null {
  const votes: [number, number][] = [];
  for (const phrase of phrases) {
    const date = phrase.sense === "trailing" ? null : dateOf(phrase);
    const elapsed = phrase.quarter ? phrase.quarter * 3 : phrase.length === 3 ? null : phrase.length;
    // Twelve months can be any trailing four quarters.
    if (date && typeof elapsed === "number") votes.push([monthOf(monthsAt(date) - elapsed), elapsed === 12 ? 1 : 2]);
  }
  // A release names its quarter in the headline, before any other.
  const headline = texts.find((text) => NAMED_QUARTER.test(text)) ?? "";
  const named = readPeriodPhrase(NAMED_QUARTER.exec(headline)?.[0] ?? "").quarter;
  if (named && reportEnd) votes.push([monthOf(monthsAt(reportEnd) - named * 3), 4 + votes.length / 2]);
  return tally(votes)[0]?.[0] ?? null;
}

/** A year that ends in January 2025 is fiscal 2025 to some companies and fiscal 2024 to others. */
function findYearOffset(endYear: number, texts: readonly string[], headings: readonly PeriodPhrase[]): number {
  const named = texts.flatMap((text) => Array.from(text.matchAll(FISCAL_YEAR), (match) => Number(match[1])));
  const years = [...named, ...headings.filter((phrase) => !phrase.monthDay).map((phrase) => phrase.year)];
  const count = (year: number): number => years.filter((other) => other === year).length;
  // A report speaks of its own year and the one before, far more than of the next or of two years ago.
  return count(endYear - 2) > count(endYear) ? -1 : 0;
}

/** The ends of periods that some phrases print, with how often each is printed, the commonest first. */
function countEnds(phrases: readonly PeriodPhrase[]): [IsoDate, number][] {
  const ends = phrases.flatMap((phrase): [IsoDate, number][] => {
    // A balance at the first of a month opens a period, and does not end one.
    const opens = phrase.monthDay?.day === 1 && phrase.instant && !phrase.length;
    const date = phrase.monthDay?.day && !opens && phrase.sense !== "forecast" ? dateOf(phrase) : null;
    return date ? [[date, 1]] : [];
  });
  return tally(ends);
}

/** Takes the calendar from the cover, completed from the document's prose and the `headings` of its columns. */
export function inferClock(document: Document, headings: readonly PeriodPhrase[]): Clock {
  const { form, period, fiscalYearEnd, fiscalYear } = document.cover;
  const annual = /^(?:10-?K|20-F|40-F)/.test(form ?? "");
  const periodic = annual || /^10-?Q/.test(form ?? "");
  const coverEnd = periodic ? period : null;
  const texts = paragraphsOf(document).map(({ text }) => text);
  // Prose also gives the exact ends of 52/53-week years that headings call only by their numbers.
  const settled = coverEnd && fiscalYearEnd && coverEnd === monthEnd(Math.round(monthsAt(coverEnd)));
  const phrases = settled ? headings : [...headings, ...phrasesInProse(texts)];
  const ends = countEnds(phrases);
  const reportEnd = coverEnd ?? latestCommonDate(ends);

  const yearEndMonth = fiscalYearEnd
    ? monthOf(monthsAt(`2000-${fiscalYearEnd}`))
    : voteOnYearEnd(phrases, coverEnd ? [] : texts, reportEnd);
  if (yearEndMonth === null) return { calendar: null, reportEnd, annual, periodic };
  const endYear = reportEnd ? new FiscalCalendar(yearEndMonth, 0, []).fiscalPeriod(reportEnd)?.year : undefined;
  let yearOffset = 0;
  if (endYear && periodic && fiscalYear && Math.abs(fiscalYear - endYear) <= 1) yearOffset = fiscalYear - endYear;
  else if (endYear && yearEndMonth <= LAST_AMBIGUOUS_MONTH) yearOffset = findYearOffset(endYear, texts, headings);
  const printedEnds = [...(coverEnd ? [coverEnd] : []), ...ends.map(([date]) => date)];
  return { calendar: new FiscalCalendar(yearEndMonth, yearOffset, printedEnds), reportEnd, annual, periodic };
}
