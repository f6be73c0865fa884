import { isoDate } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import type { FiscalPeriod } from "../types.js";

/** A date as months since the year 0, counted so that the last day of a month is a whole number. */
export function monthsAt(date: IsoDate): number {
  return Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1 + Math.min(Number(date.slice(8)) / 30, 1);
}

/** The last day of the month that ends at a whole number of `monthsAt`. */
export function monthEnd(months: number): IsoDate {
  const [year, month] = [Math.floor((months - 1) / 12), ((months - 1) % 12) + 1];
  return isoDate(year, month, new Date(Date.UTC(year, month, 0)).getUTCDate()) as IsoDate;
}

/** A period that ends further than this from a quarter's end, in months, is outside the calendar. */
const QUARTER_TOLERANCE = 0.85;

/** A company's fiscal calendar. Quarters are numbered in one series, so that each knows its neighbours. */
export class FiscalCalendar {
  private readonly ends = new Map<number, IsoDate>();
  private readonly quarters = new Map<IsoDate, number | null>();

  /**
   * @param yearEndMonth The month, 1 to 12, whose last day is nearest the year's end.
   * @param yearOffset -1 where a year that ends early in 2025 is called fiscal 2024.
   * @param printedEnds Dates that the document prints, most trusted first. They fix the ends of 52/53-week periods.
   */
  constructor(
    readonly yearEndMonth: number,
    private readonly yearOffset: number,
    printedEnds: Iterable<IsoDate>,
  ) {
    for (const date of printedEnds) {
      const quarter = this.quarterAt(date);
      if (quarter !== null && !this.ends.has(quarter)) this.ends.set(quarter, date);
    }
  }

  fiscalPeriod(date: IsoDate): FiscalPeriod | null {
    const serial = this.quarterAt(date);
    if (serial === null) return null;
    const year = Math.ceil(serial / 4);
    return { year: year + this.yearOffset, quarter: (serial - 4 * (year - 1)) as FiscalPeriod["quarter"] };
  }

  /** The date that the document prints for a quarter's end, or else the nearest end of a month. */
  endOf({ year, quarter }: FiscalPeriod): IsoDate {
    return this.endOfSerial((year - this.yearOffset - 1) * 4 + quarter);
  }

  /** The end of the quarter some months before one that ends on `date`. Null if no quarter ends then. */
  endBefore(date: IsoDate, months: number): IsoDate | null {
    const serial = this.quarterAt(date);
    return serial === null ? null : this.endOfSerial(serial - months / 3);
  }

  private endOfSerial(serial: number): IsoDate {
    return this.ends.get(serial) ?? monthEnd(serial * 3 + this.yearEndMonth);
  }

  private quarterAt(date: IsoDate): number | null {
    let quarter = this.quarters.get(date);
    if (quarter === undefined) {
      const months = monthsAt(date) - this.yearEndMonth;
      const nearest = Math.round(months / 3);
      quarter = Math.abs(months - nearest * 3) <= QUARTER_TOLERANCE ? nearest : null;
      this.quarters.set(date, quarter);
    }
    return quarter;
  }
}
