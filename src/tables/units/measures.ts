import type { Span } from "../../document/types.js";
import type { Figure } from "../layout/entries.js";
import { mergeScales, type Scale } from "../scales/scales.js";
import type { Unit } from "../types.js";
import { isInCents } from "./unit-labels.js";
import { type TableHints, type UnitHints, unitOf } from "./units.js";

/** What a printed number counts. */
export interface Measure {
  unit: Unit;
  power: number | null;
  scaleSpan: Span | null;
  currency: string | null;
}

/** What a row or a column says of its numbers. */
export interface Declared {
  hints: UnitHints;
  scale: Scale | null;
}

/** In thousands, a count this long would be billions of shares. With no note, it is a whole count. */
const WHOLE_SHARE_DIGITS = 7;
const SIGNED_AS_DOLLARS = /D$|^MXN$/;

function currencyOf(signed: string | null, scale: Scale | null): string | null {
  // The note says which dollar a dollar sign means.
  const noted = scale?.currency ?? null;
  return signed === null || (signed === "USD" && noted !== null && SIGNED_AS_DOLLARS.test(noted)) ? noted : signed;
}

/** The scale of a count, a ratio or a rate. Null where the table's note may or may not have been meant for it. */
function otherPower({ number }: Figure, row: Declared, column: Declared, table: TableHints): number | null {
  const own = row.hints.countPower ?? column.hints.countPower;
  if (own !== null) return own;
  const scale = mergeScales(row.scale, column.scale);
  const quantity = row.hints.quantity ?? column.hints.quantity;
  if (quantity === "rate") return number.decimals >= 2 || number.dash || !scale?.money ? 0 : null;
  if (quantity === "tally") return number.decimals > 0 && !table.currency && scale?.money ? scale.counts : 0;
  if (quantity === "plain" || (!quantity && table.named !== "other")) return row.scale?.money ?? 0;
  if (table.countPower !== null || !scale) return table.countPower ?? 0;
  // With no money in the table, there is nothing but its volumes for a note to mean.
  return scale.counts ?? (quantity && !table.currency ? scale.money : null);
}

/** The unit, scale and currency of a number that has no tag. */
export function measure(figure: Figure, row: Declared, column: Declared, table: TableHints): Measure {
  const { number } = figure;
  const scale = mergeScales(row.scale, column.scale);
  const unit = unitOf(figure, row.hints, column.hints, table, scale?.money ?? null);
  const signed = number.currency ?? row.hints.currency ?? column.hints.currency ?? table.currency;
  const priced = unit === "money" || unit === "per-share";
  const currency = priced ? currencyOf(signed, scale) : null;
  if (number.power !== null) return { unit, power: number.power, scaleSpan: figure.cell.span, currency };
  if (unit === "per-share" && [row, column].some(({ hints }) => isInCents(hints.label)))
    return { unit, power: -2, scaleSpan: null, currency };
  if (unit === "shares" && typeof scale?.shares !== "number" && table.longest >= WHOLE_SHARE_DIGITS) {
    return { unit, power: 0, scaleSpan: null, currency };
  }
  if (unit === "money" || unit === "shares")
    return { unit, power: scale?.[unit] ?? null, scaleSpan: scale?.span ?? null, currency };
  if (unit !== "other" || number.suffix || figure.yearLike) return { unit, power: 0, scaleSpan: null, currency };
  const power = otherPower(figure, row, column, table);
  return { unit, power, scaleSpan: power ? (scale?.span ?? null) : null, currency };
}
