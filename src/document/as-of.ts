import { newYorkInstant } from "./dates.js";
import type { Cover, IsoDate } from "./types.js";

/** Whether a filing was public by the end of a day in New York. Null if it does not say when it was filed. */
export function wasPublicBy({ publicAt, filed }: Cover, date: IsoDate): boolean | null {
  if (publicAt) return publicAt <= newYorkInstant(date, "23:59:59");
  return filed ? filed <= date : null;
}

/** How a model's training data goes past a day, as in "runs to 2021-08-31". Null if it is known to end by then. */
export function hindsightIn(trainedUntil: IsoDate | null, date: IsoDate): string | null {
  if (trainedUntil === null) return "has no known end";
  return trainedUntil > date ? `runs to ${trainedUntil}` : null;
}
