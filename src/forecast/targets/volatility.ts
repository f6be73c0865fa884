import { daysBetween, newYorkDate } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import { sampleDeviation } from "../../learn/statistics.js";
import type { PriceDay, Prices } from "./prices.js";
import { spacings } from "./statistics.js";
import type { NoTarget, Target } from "./types.js";

export interface VolatilityOptions {
  /** How many returns on each side of the date. Default: 252, a year. */
  days?: number;
  /** Later prices are hidden. Default: today. */
  asOf?: IsoDate;
}

const TRADING_YEAR = 252;
/** In calendar days. The longest closure in EDGAR's time, in September 2001, left 7 between closes. */
const LONGEST_GAP = 10;

/** FETILDA's equation 10, as a natural logarithm. */
function logVolatility(days: readonly PriceDay[]): number {
  const returns = days.slice(1).map(({ close }, index) => close / (days[index] as PriceDay).close - 1);
  return Math.log(sampleDeviation(returns));
}

/** Over the returns before a date, and over those after it. The return on the date itself is in neither. */
export function volatilityAround(prices: Prices, date: IsoDate, options: VolatilityOptions = {}): Target | NoTarget {
  const { days: count = TRADING_YEAR, asOf = newYorkDate(Date.now()) } = options;
  if (!Number.isInteger(count) || count < 2) throw new RangeError("volatility needs a whole number of days, 2 or more");
  const days = prices.days.filter((day) => day.date <= asOf);
  const lastBefore = days.findLastIndex((day) => day.date < date);
  const start = days.findLastIndex((day) => day.date <= date);
  if (lastBefore < count) return { reason: "too few days" };
  const last = days[start + count];
  if (!last) {
    const isDue = daysBetween(date, asOf) > (count * 365) / TRADING_YEAR + LONGEST_GAP;
    return { reason: isDue ? "too few days" : "target not known yet" };
  }
  const used = days.slice(lastBefore - count, start + count + 1);
  if (spacings(used.map((day) => day.date)).some((gap) => gap > LONGEST_GAP)) return { reason: "gap in the prices" };
  const [previous, target] = [logVolatility(used.slice(0, count + 1)), logVolatility(used.slice(-count - 1))];
  return Number.isFinite(previous + target)
    ? { previous, target, targetEnd: last.date }
    : { reason: "prices do not move" };
}
