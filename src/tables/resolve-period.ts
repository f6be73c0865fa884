import { addDays, daysBetween } from "../document/dates.js";
import type { IsoDate } from "../document/types.js";
import { monthEnd, monthsAt } from "./calendar.js";
import { type Clock, dateOf } from "./infer-calendar.js";
import type { PeriodPhrase } from "./period-phrases.js";
import type { FiscalPeriod, Months } from "./types.js";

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

/** The quarter in which a phrase with no month ends. "Six months" end with the second; "three months" with the one reported. */
function quarterOf(
  { quarter, length, year, instant }: PeriodPhrase,
  current: FiscalPeriod | null,
  annual: boolean,
): number | null {
  if (quarter) return quarter;
  if (length === 6 || length === 9 || length === 12) return length / 3;
  if (length === 3 || length === "to-date") return current?.quarter ?? null;
  if (length === "odd" || year === null) return null;
  // An interim report sets its balances beside those of the last year's end.
  return annual || (instant && current && year < current.year) ? 4 : (current?.quarter ?? null);
}

function endOf(phrase: PeriodPhrase, { calendar, reportEnd, annual }: Clock): IsoDate | null {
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
  const current = reportEnd ? calendar.fiscalPeriod(reportEnd) : null;
  const quarter = quarterOf(phrase, current, annual) as FiscalPeriod["quarter"] | null;
  const year = phrase.year ?? (phrase.several || quarter !== current?.quarter ? null : current.year);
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
  // With no length stated, a bare year is the year to date only where that can mean just one thing.
  else if (length === null && !phrase.instant && !phrase.monthDay && (clock.annual || toDate === 3))
    period.months = toDate;
  return period;
}
