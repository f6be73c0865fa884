import { findDate } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import { ModelError } from "../../models/errors.js";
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
  /** Which Item its text is, if it says. */
  item?: string;
  /** Why it has no text, if its filing gave none. */
  gap?: string;
}

export type ForecastRows = Iterable<ForecastRow> | AsyncIterable<ForecastRow>;

/** How many rows were left out for each reason. */
export type LeftOut = Record<string, number>;

export const textOf = ({ text }: ForecastInput): string => (typeof text === "string" ? text : text.text);

/** Punctuation, letter case and the zeros before a CIK do not make another company. It is empty for no company. */
export const companyKey = (company?: string | null): string =>
  (company ?? "").toLowerCase().replace(/^0+|[^\p{L}\p{N}]/gu, "");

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

/** The squares of larger numbers do not fit in the single precision that models compute in. */
const LARGEST = 1e15;

export function checkRow({
  id,
  date,
  targetEnd,
  targets = {},
  previous = {},
  features = {},
}: Partial<ForecastRow>): void {
  const refuse = (problem: string): never => {
    throw new ModelError("input", `${id === undefined ? "a row" : `the row ${id}`} has ${problem}`);
  };
  for (const day of [date, targetEnd])
    if (day && findDate(day) !== day) refuse(`the date ${day}; write it as YYYY-MM-DD`);
  if (date && targetEnd && targetEnd < date) refuse(`a target that ends on ${targetEnd}, before its date; correct one`);
  const ofPrevious = Object.entries(previous).map(([name, value]) => [`previous ${name}`, value] as const);
  for (const [name, value] of [...Object.entries({ ...targets, ...features }), ...ofPrevious]) {
    if (value === null || value === undefined) continue;
    if (!Number.isFinite(value)) refuse(`a ${name} that is not a number; give one, or null`);
    if (Math.abs(value) > LARGEST) refuse(`a ${name} of ${value}, past the limit of 1e15; use larger units`);
  }
}
