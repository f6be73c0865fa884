import type { IsoDate } from "../../document/types.js";
import type { Prose } from "../../prose/prose.js";

/** What is known on a row's date. A value that is not known is null. */
export interface ForecastInput {
  id?: string;
  company?: string | null;
  date?: IsoDate | null;
  text: string | Prose;
  /** Each target's last value, by the target's name. */
  previous?: Record<string, number | null>;
  /** Further numbers, by name. */
  features?: Record<string, number | null>;
}

export interface ForecastRow extends ForecastInput {
  /** What came next, by name. */
  targets: Record<string, number | null>;
  /** The day on which the last of the targets became known. */
  targetEnd?: IsoDate | null;
  /** Why it has no text, if its filing gave none. */
  gap?: string;
}

export type ForecastRows = Iterable<ForecastRow> | AsyncIterable<ForecastRow>;

/** How many rows were left out for each reason. */
export type LeftOut = Record<string, number>;

export const textOf = ({ text }: ForecastInput): string => (typeof text === "string" ? text : text.text);

export function countIn(leftOut: LeftOut, reason: string, count = 1): void {
  if (count > 0) leftOut[reason] = (leftOut[reason] ?? 0) + count;
}

/** Why a row cannot be used for a target, or null if it can. */
export function whyUnusable(
  row: Omit<ForecastRow, "text">,
  target: string,
  features: readonly string[],
): string | null {
  if (row.gap) return row.gap;
  if (typeof row.targets[target] !== "number") return "no target";
  if (typeof row.previous?.[target] !== "number") return "no previous value";
  const missing = features.find((name) => typeof row.features?.[name] !== "number");
  return missing === undefined ? null : `no ${missing}`;
}
