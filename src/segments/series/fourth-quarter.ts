import { daysBetween } from "../../document/dates.js";
import type { Period } from "../types.js";
import { tidy } from "./entries.js";

interface Amount extends Period {
  value: number;
}

export interface FourthQuarter<Point> {
  year: Point;
  /** The first nine months, as one point or as three. */
  earlier: Point[];
  value: number;
}

/** A quarter lasts 12 to 17 weeks. */
const QUARTER_DAYS = { least: 12 * 7, most: 17 * 7 };

/** Each year less its first nine months, where no fourth quarter is given. Periods are matched by their dates alone. */
export function deriveFourthQuarters<Point extends Amount>(points: readonly Point[]): FourthQuarter<Point>[] {
  const endingQuarterBefore = (later: Point | undefined, months: number): Point | undefined =>
    points.find((point) => {
      const days = later && point.months === months ? daysBetween(point.periodEnd, later.periodEnd) : 0;
      return days >= QUARTER_DAYS.least && days <= QUARTER_DAYS.most;
    });

  return points.flatMap((year) => {
    if (year.months !== 12 || points.some((point) => point.months === 3 && point.periodEnd === year.periodEnd))
      return [];
    const nineMonths = endingQuarterBefore(year, 9);
    const third = endingQuarterBefore(year, 3);
    const second = endingQuarterBefore(third, 3);
    const first = endingQuarterBefore(second, 3);
    const earlier = nineMonths ? [nineMonths] : first && second && third ? [first, second, third] : null;
    if (!earlier) return [];
    const value = earlier.reduce((rest, point) => rest - point.value, year.value);
    return { year, earlier, value: tidy(value) };
  });
}
