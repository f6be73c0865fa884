import { paragraphsOf } from "../../document/passage.js";
import type { Document } from "../../document/types.js";
import type { Figure } from "../layout/entries.js";
import { scaledValue } from "../numbers/numbers.js";

const AMOUNT = /[$€£] ?(\d{1,3}(?:,\d{3})*)(?:\.(\d{1,3}))?(?:\s(million|billion))?/g;
const POWERS = [0, 3, 6, 9];
/** Shorter amounts match by chance. */
const FEWEST_DIGITS = 3;
/** Amounts crowd at the low end of their range, so they collide more often than even ones would. */
const CROWDING = 3;
/** Limits, targets and awards are round, and would match one another. */
const ROUND = /(?:0|[27]5)$/;
/** Matches count only if chance would give so many less often than this. */
const LARGEST_CHANCE = 0.002;

/** Amounts in prose that are rounded to one place, by their digits, and how many there are of each length. */
interface Rounded {
  digits: Set<number>;
  byLength: number[];
}

function collect(document: Document): Map<number, Rounded> {
  const byPlace = new Map<number, Rounded>();
  for (const block of paragraphsOf(document)) {
    for (const [, whole = "", decimals = "", word] of block.text.matchAll(AMOUNT)) {
      const digits = Number(whole.replaceAll(",", "") + decimals);
      const { length } = String(digits);
      // With no word after it, "$1.25" or "$125" is a price.
      const price = !word && (decimals !== "" || length === FEWEST_DIGITS);
      if (price || length < FEWEST_DIGITS || ROUND.test(String(digits))) continue;
      const place = (word === "billion" ? 9 : word ? 6 : 0) - decimals.length;
      const rounded = byPlace.get(place) ?? { digits: new Set(), byLength: [] };
      if (!rounded.digits.has(digits)) rounded.byLength[length] = (rounded.byLength[length] ?? 0) + 1;
      rounded.digits.add(digits);
      byPlace.set(place, rounded);
    }
  }
  return byPlace;
}

/** Amounts that a document's prose states, such as "$113.9 million", as evidence for a table that has no note. */
export class ProseAmounts {
  private byPlace: Map<number, Rounded> | undefined;

  constructor(private readonly document: Document) {}

  /** The one power of ten at which the prose repeats a table's amounts too often for chance. */
  powerOf(amounts: readonly Figure[]): number | null {
    // In a tagged report, tags scale what matters, and reading all its prose would cost more than it tells.
    if (this.document.facts.length > 0) return null;
    const printed = new Set(amounts.map(({ number }) => Math.abs(scaledValue(number, 0))));
    const [power, another] = POWERS.filter((each) => this.repeats(printed, each));
    return another === undefined ? (power ?? null) : null;
  }

  private repeats(printed: ReadonlySet<number>, power: number): boolean {
    this.byPlace ??= collect(this.document);
    const matched = new Set<string>();
    let expected = 0;
    for (const [place, { digits, byLength }] of this.byPlace) {
      // Prose rounds what a table prints, and never adds digits to it.
      if (place < power - 1) continue;
      for (const amount of printed) {
        const rounded = Math.round(amount * 10 ** (power - place));
        const { length } = String(rounded);
        expected += (CROWDING * (byLength[length] ?? 0)) / 10 ** length;
        if (digits.has(rounded)) matched.add(`${rounded}e${place}`);
      }
    }
    let chance = 1;
    for (let count = 1; count <= matched.size; count++) chance *= expected / count;
    return chance < LARGEST_CHANCE;
  }
}
