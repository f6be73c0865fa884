import { daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";

/** The days from each date to the next. */
export function spacings(dates: readonly IsoDate[]): number[] {
  return dates.slice(1).map((date, index) => daysBetween(dates[index] as IsoDate, date));
}

/** Whether more than half pass. */
export function most<Item>(items: readonly Item[], passes: (item: Item) => boolean): boolean {
  return 2 * items.filter(passes).length > items.length;
}
