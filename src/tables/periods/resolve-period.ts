import { addDays, daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import type { FiscalPeriod, Months } from "../types.js";
import { monthEnd, monthsAt } from "./calendar.js";
import { type Clock, currentPeriod, dateOf } from "./infer-calendar.js";
import type { PeriodPhrase } from "./period-phrases.js";

export interface Period {
  end: IsoDate;
  months: Months | null;
  fiscal: FiscalPeriod | null;
}

const DAYS_IN_QUARTER = 91.3;

export function periodAt(end: IsoDate, months: Months | null, { calendar }: Clock): Period {
  return { end, months, fiscal: calendar?.fiscalPeriod(end) ?? null };
}

/** The length of the time between two dates, if it is one to four quarters. */
export function monthsBetween(from: IsoDate, to: IsoDate): Months | null {
  const quarters = daysBetween(from, to) / DAYS_IN_QUARTER;
  const whole = Math.round(quarters);
  return whole >= 1 && whole <= 4 && Math.abs(quarters - whole) < 0.32 ? ((whole * 3) as Months) : null;
}

/** How much of the fiscal year has passed at a period's end. */
export function monthsToDate({ fiscal }: Period): Months | null {
  return fiscal && ((fiscal.quarter * 3) as Months);
}

/** The last day before a period. */
export function dayBefore({ end, months }: Period, { calendar }: Clock): IsoDate | null {
  if (months === null) return null;
  const byCalendar = calendar?.endBefore(end, months);
  if (byCalendar) return byCalendar;
  const at = monthsAt(end);
  return end === monthEnd(Math.round(at)) ? monthEnd(Math.round(at) - months) : addDays(end, (-months / 3) * 91);
}

/** Whether a year with no length beside it means all of that year. */
function isWholeYear({ year, length, monthDay, sense, instant }: PeriodPhrase, clock: Clock): boolean {
  if (year === null || length !== null || monthDay || instant) return false;
  if (clock.periodic) return clock.annual;
  const current = currentPeriod(clock);
  return (
    sense === "forecast" || (sense === "fiscal-year" && !!current && (current.quarter === 4 || year > current.year))
  );
}

/** The quarter in which a phrase with no month ends. "Six months" end with the second; "three months" with the one reported. */
function quarterOf(phrase: PeriodPhrase, current: FiscalPeriod | null, clock: Clock): number | null {
  const { quarter, length, year, instant, sense } = phrase;
  if (quarter) return quarter;
  if (sense === "trailing" && !clock.annual) return current?.quarter ?? null;
  if (length === 6 || length === 9 || length === 12) return length / 3;
  if (isWholeYear(phrase, clock)) return 4;
  if (sense === "forecast" && !clock.periodic) return null;
  if (length === 3 || length === "to-date") return current?.quarter ?? null;
  if (length === "odd" || year === null) return null;
  // An interim report sets its balances beside those of the last year's end.
  if (clock.annual || (instant && current && year < current.year)) return 4;
  // In mid-year, "FY24" alone can head the quarter, the year to date or the whole year.
  const unsure = !clock.periodic && ((sense === "fiscal-year" && !instant) || (current && year > current.year));
  return unsure ? null : (current?.quarter ?? null);
}

/** A phrase with no year is the period reported, or in a forecast one that is still to come. */
function impliedYear({ several, sense }: PeriodPhrase, quarter: number, current: FiscalPeriod): number | null {
  if (several) return null;
  if (sense !== "forecast") return quarter === current.quarter ? current.year : null;
  return quarter === current.quarter ? null : current.year + Number(quarter < current.quarter);
}

function endOf(phrase: PeriodPhrase, clock: Clock): IsoDate | null {
  const { calendar, reportEnd } = clock;
  if (phrase.monthDay) {
    if (phrase.year !== null) {
      const date = dateOf(phrase);
      const fiscalYear = phrase.fiscal && date ? calendar?.fiscalPeriod(date)?.year : undefined;
      return fiscalYear ? dateOf({ ...phrase, year: 2 * phrase.year - fiscalYear }) : date;
    }
    const sameMonth = reportEnd && Number(reportEnd.slice(5, 7)) === phrase.monthDay.month;
    return sameMonth && !phrase.several ? reportEnd : null;
  }
  if (!calendar) return null;
  const current = currentPeriod(clock);
  const quarter = quarterOf(phrase, current, clock) as FiscalPeriod["quarter"] | null;
  const year = phrase.year ?? (quarter && current && impliedYear(phrase, quarter, current));
  return year === null || quarter === null ? null : calendar.endOf({ year, quarter });
}

/** Places a phrase on the calendar. Null where it does not say enough. */
export function resolvePeriod(phrase: PeriodPhrase, clock: Clock): Period | null {
  const end = endOf(phrase, clock);
  if (end === null) return null;
  const period = periodAt(end, null, clock);
  const { length } = phrase;
  const toDate = monthsToDate(period);
  if (length === "to-date") period.months = toDate;
  else if (typeof length === "number") period.months = length;
  else if (isWholeYear(phrase, clock)) period.months = 12;
  // With no length stated, a bare year is the year to date only where that can mean just one thing.
  else if (length === null && !phrase.instant && !phrase.monthDay && toDate === 3) period.months = toDate;
  return period;
}
