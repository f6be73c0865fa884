import type { Figure } from "./entries.js";
import { mergeScales, type Scale } from "./scales.js";
import type { Sheet } from "./sheets.js";

const WHOLE_UNITS: Scale = { money: 0, shares: 0, currency: null, span: null };
/** Numbers with fewer significant digits repeat by chance. */
const TELLING_DIGITS = 3;

function* amountsOf({ bands }: Sheet): Generator<Figure> {
  for (const band of bands)
    for (const column of band.columns)
      for (const figure of column.figures) {
        if (!figure.number.suffix && !figure.yearLike && figure.number.decimals < 2) yield figure;
      }
}

const isTelling = ({ number }: Figure): boolean => number.digits.replace(/\.|0+$/g, "").length >= TELLING_DIGITS;

/** The scale of the tables that print the same numbers as this one. */
function scaleByRepeats(sheet: Sheet, scaled: ReadonlyMap<string, Scale>): Scale | null {
  const votes = new Map<number | null, { scale: Scale; weight: number }>();
  for (const figure of amountsOf(sheet)) {
    const scale = isTelling(figure) ? scaled.get(figure.number.digits) : undefined;
    if (!scale) continue;
    const vote = votes.get(scale.money) ?? { scale, weight: 0 };
    vote.weight += figure.number.digits.length > TELLING_DIGITS ? 2 : 1;
    votes.set(scale.money, vote);
  }
  const [best, second] = [...votes.values()].sort((a, b) => b.weight - a.weight);
  return best && best.weight >= 2 + 2 * (second?.weight ?? 0) ? best.scale : null;
}

/** The scale of each table. Where it declares none, the rest of the document may establish one. */
export function settleScales(sheets: readonly Sheet[]): (Scale | null)[] {
  const declared = sheets.map((sheet) => mergeScales(sheet.scale, sheet.standingScale));
  const noted = sheets.filter((_, index) => typeof declared[index]?.money === "number");
  if (noted.length === sheets.length) return declared;
  if (noted.length === 0) return declared.map((scale) => mergeScales(scale, WHOLE_UNITS));
  const scaled = new Map<string, Scale>();
  sheets.forEach((sheet, index) => {
    const scale = declared[index];
    if (typeof scale?.money === "number")
      for (const figure of amountsOf(sheet)) scaled.set(figure.number.digits, scale);
  });
  return sheets.map((sheet, index) => {
    const own = declared[index] ?? null;
    return typeof own?.money === "number" ? own : mergeScales(own, scaleByRepeats(sheet, scaled));
  });
}
