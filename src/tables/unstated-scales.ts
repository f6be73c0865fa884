import type { Figure } from "./entries.js";
import { mergeScales, type Scale } from "./scales.js";
import type { Sheet } from "./sheets.js";

export interface ScaledSheet {
  sheet: Sheet;
  scale: Scale | null;
  /** Says how the scale was inferred, where no note declares it. */
  warning: string | null;
}

const WHOLE_UNITS: Scale = { money: 0, shares: 0, currency: null, span: null };
/** Shorter numbers repeat by chance. */
const TELLING_LENGTH = 3;
/** How much of a table must repeat. One with no currency sign may count something else, and needs more. */
const REPEATED_SHARE = { signed: 0.05, unsigned: 0.5 };
/** A document has a convention only if this many of its tables declare a scale. */
const FEWEST_FOR_CONVENTION = 5;
/** Where a smaller share of the tables declare a scale, they are the exceptions in a document of whole amounts. */
const RARE_NOTES = 0.2;
/** An exhibit with no note may rely on the main document's, unless its amounts are this long. */
const WHOLE_DOLLAR_DIGITS = 6;
const STATEMENT = /\b(?:balance sheets?|statements?)\b/i;
/** Tables of pay and fees are in whole dollars, even in a report in millions. */
const ABOUT_PEOPLE = /\b(?:salary|bonus|audit fees|fees earned|beneficial(?:ly)? own|price)/i;

const isAmount = ({ number, yearLike }: Figure): boolean => !number.suffix && !yearLike && number.decimals < 2;
const hasScale = ({ scale }: ScaledSheet): boolean => typeof scale?.money === "number";

/** The scale of each amount that a table of declared scale prints, and the longest amount at each scale. */
class PrintedAmounts {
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
    const share = amounts.some(({ number }) => number.currency) ? REPEATED_SHARE.signed : REPEATED_SHARE.unsigned;
    const needed = Math.max(TELLING_LENGTH, share * possible) + 2 * (second?.weight ?? 0);
    return best && best.weight >= needed ? best.scale : null;
  }

  /** Whether amounts are no longer than others at a scale, as whole dollars would be. */
  fit(amounts: readonly Figure[], { money }: Scale): boolean {
    const longest = this.longest.get(money) ?? 0;
    return amounts.every(({ number }) => !number.currency || number.digits.length <= longest);
  }
}

function isAboutPeople({ bands }: Sheet): boolean {
  return bands.some(({ columns, labelled }) =>
    [...columns, ...labelled.slice(0, 1)].some(({ path }) => ABOUT_PEOPLE.test(path.join(" "))),
  );
}

/** Whether notes of scale are the exception in a document, as in a small company's report in whole dollars. */
function printsWholeAmounts(all: readonly ScaledSheet[], noted: readonly ScaledSheet[]): boolean {
  const isStatement = ({ sheet }: ScaledSheet): boolean =>
    sheet.surroundings.headings.slice(-2).some((heading) => STATEMENT.test(heading));
  const withMoney = all.filter(({ sheet }) =>
    sheet.figures.some((figure) => figure.number.currency && isAmount(figure)),
  );
  return noted.length <= RARE_NOTES * withMoney.length && !noted.some(isStatement);
}

/** What the tables that declare a scale tell of those that do not. */
interface Evidence {
  printed: PrintedAmounts;
  printsWhole: boolean;
  notedParts: ReadonlySet<number>;
  /** The scale that the nearest such tables on both sides agree on. */
  convention: Scale | null;
}

function inferScale(
  sheet: Sheet,
  { printed, printsWhole, notedParts, convention }: Evidence,
): [Scale, reason: string] | null {
  const amounts = sheet.figures.filter(isAmount);
  // Share counts follow no convention: many reports in millions print them whole.
  const repeated = printed.scaleByRepeats(amounts);
  if (repeated) return [{ ...repeated, shares: null }, "it takes that of tables that print the same amounts"];
  if (printsWhole) return [WHOLE_UNITS, "the document prints whole amounts"];
  const long = amounts.some(({ number }) => number.currency && number.digits.length >= WHOLE_DOLLAR_DIGITS);
  if (long && !notedParts.has(sheet.part))
    return [WHOLE_UNITS, "nor does any other in its exhibit, so its amounts are whole"];
  const signed = amounts.some(({ number }) => number.currency);
  if (!convention || !signed || !printed.fit(amounts, convention) || isAboutPeople(sheet)) return null;
  return [{ ...convention, shares: null }, "it takes that of the tables before and after it"];
}

/** The scale of each table. Where it declares none, the rest of the document may establish one. */
export function settleScales(sheets: readonly Sheet[]): ScaledSheet[] {
  const all = sheets.map(
    (sheet): ScaledSheet => ({ sheet, scale: mergeScales(sheet.scale, sheet.standingScale), warning: null }),
  );
  const noted = all.filter(hasScale);
  if (noted.length === all.length) return all;
  const printed = new PrintedAmounts();
  for (const { sheet, scale } of noted) if (scale) printed.add(sheet, scale);
  const printsWhole = printsWholeAmounts(all, noted);

  const notedParts = new Set(noted.map(({ sheet }) => sheet.part));

  let next = 0;
  all.forEach((entry, index) => {
    if (entry === noted[next]) {
      next++;
      return;
    }
    const [before, after] = [noted[next - 1]?.scale, noted[next]?.scale];
    const agree = before && before.money === after?.money && noted.length >= FEWEST_FOR_CONVENTION;
    const [scale, reason] =
      inferScale(entry.sheet, { printed, printsWhole, notedParts, convention: agree ? before : null }) ?? [];
    const above = entry.sheet.followsOn ? all[index - 1] : undefined;
    entry.scale = mergeScales(entry.scale, scale ?? above?.scale ?? null);
    entry.warning = reason ? `the table declares no scale; ${reason}` : (above?.warning ?? null);
  });
  return all;
}
