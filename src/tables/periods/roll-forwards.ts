import type { Clock } from "./infer-calendar.js";
import { monthsBetween, type Period, periodAt } from "./resolve-period.js";
import type { Timing } from "./timing.js";

/** Whether a row or column could open or close a roll-forward: a balance, or a date alone. */
export function isAnchor({ balance, phrase }: Timing): boolean {
  return balance !== null || (phrase.monthDay !== null && phrase.length === null);
}

/** The rows of a dated section share their date, and a balance has its own. */
function standsAlone(timings: readonly Timing[], index: number): boolean {
  const own = timings[index]?.phrase;
  return timings[index - 1]?.phrase !== own && timings[index + 1]?.phrase !== own;
}

/** What stands between two balances happened between their dates. `periods` are those that the labels state. */
export function fillRollForward(
  periods: readonly (Period | null)[],
  timings: readonly Timing[],
  clock: Clock,
): (Period | null)[] {
  const filled = [...periods];
  let opened = -1;
  timings.forEach((timing, index) => {
    if (!isAnchor(timing) || (timing.balance === null && !standsAlone(timings, index))) return;
    const [from, to] = [periods[opened], periods[index]];
    const months = from && to && timing.balance !== "opening" ? monthsBetween(from.end, to.end) : null;
    if (to && months) {
      const flow = periodAt(to.end, months, clock);
      for (let between = opened + 1; between < index; between++) {
        const { change, phrase } = timings[between] as Timing;
        if (!change && !(phrase.length && periods[between])) filled[between] = flow;
      }
      if (timing.balance === null) filled[index] = { ...to, months: null };
    }
    opened = index;
  });
  return filled;
}
