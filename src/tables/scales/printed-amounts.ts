import type { Figure } from "../layout/entries.js";
import type { Sheet } from "../layout/sheets.js";
import type { Scale } from "./scales.js";

/** Shorter numbers repeat by chance. */
const TELLING_LENGTH = 3;
/** How much of a table must repeat. One with no currency sign may count something else, and needs more. */
const REPEATED_SHARE = { signed: 0.05, unsigned: 0.5 };

export const isAmount = ({ number, yearLike }: Figure): boolean => !number.suffix && !yearLike && number.decimals < 2;
export const isSigned = (amounts: readonly Figure[]): boolean => amounts.some(({ number }) => number.currency);

/** The scale of each amount that a table of declared scale prints, and the longest amount at each scale. */
export class PrintedAmounts {
  private readonly scales = new Map<string, Scale>();
  private readonly longest = new Map<number | null, number>();

  add(sheet: Sheet, scale: Scale): void {
    let longest = this.longest.get(scale.money) ?? 0;
    for (const figure of sheet.figures) {
      const { digits, currency } = figure.number;
      if (digits.length < TELLING_LENGTH || !isAmount(figure)) continue;
      if (!digits.endsWith("00")) this.scales.set(digits, scale);
      if (currency) longest = Math.max(longest, digits.length);
    }
    this.longest.set(scale.money, longest);
  }

  /** The scale of the tables that print the same amounts as this one. */
  scaleByRepeats(amounts: readonly Figure[]): Scale | null {
    const votes = new Map<number | null, { scale: Scale; weight: number }>();
    let possible = 0;
    for (const { number } of amounts) {
      const weight = Math.max(0, number.digits.length - TELLING_LENGTH + 1);
      const scale = this.scales.get(number.digits);
      possible += weight;
      if (scale) votes.set(scale.money, { scale, weight: weight + (votes.get(scale.money)?.weight ?? 0) });
    }
    const [best, second] = [...votes.values()].sort((a, b) => b.weight - a.weight);
    const share = isSigned(amounts) ? REPEATED_SHARE.signed : REPEATED_SHARE.unsigned;
    const needed = Math.max(TELLING_LENGTH, share * possible) + 2 * (second?.weight ?? 0);
    return best && best.weight >= needed ? best.scale : null;
  }

  /** Whether amounts are no longer than others at a scale, as whole dollars would be. `slack` is in digits. */
  fit(amounts: readonly Figure[], { money }: Scale, slack = 0): boolean {
    const longest = this.longest.get(money) ?? 0;
    return amounts.every(({ number }) => !number.currency || number.digits.length <= longest + slack);
  }
}
