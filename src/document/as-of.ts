import { newYorkInstant } from "./dates.js";
import type { Cover, IsoDate } from "./types.js";

/** Whether a filing was public by the end of a day in New York. Null if it does not say when it was filed. */
export function wasPublicBy({ publicAt, filed }: Cover, date: IsoDate): boolean | null {
  if (publicAt) return publicAt <= newYorkInstant(date, "23:59:59");
  return filed ? filed <= date : null;
}
