import { daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";

export function sampleDeviation(values: readonly number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1));
}

/** The days from each date to the next. */
export function spacings(dates: readonly IsoDate[]): number[] {
  return dates.slice(1).map((date, index) => daysBetween(dates[index] as IsoDate, date));
}

/** Whether more than half pass. */
export function most<Item>(items: readonly Item[], passes: (item: Item) => boolean): boolean {
  return 2 * items.filter(passes).length > items.length;
}
