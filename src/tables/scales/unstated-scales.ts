import type { Document } from "../../document/types.js";
import { type Figure, hasTenths } from "../layout/entries.js";
import type { Sheet } from "../layout/sheets.js";
import { isAmount, isSigned, PrintedAmounts } from "./printed-amounts.js";
import { ProseAmounts } from "./prose-amounts.js";
import { mergeScales, type Scale } from "./scales.js";

export interface ScaledSheet {
  sheet: Sheet;
  scale: Scale | null;
  /** Says how the scale was inferred, where no note declares it. */
  warning: string | null;
}

const WHOLE_UNITS: Scale = { money: 0, shares: 0, counts: 0, currency: null, span: null };
/** A document has a convention only if this many of its tables declare a scale. */
const FEWEST_FOR_CONVENTION = 5;
/** Where a smaller share of the tables declare a scale, they are the exceptions in a document of whole amounts. */
const RARE_NOTES = 0.2;
/** Amounts this long, cents included, are seldom in thousands with no note to say so. */
const WHOLE_DOLLAR_DIGITS = 7;
/** A balance sheet's amounts can be this many digits longer than a quarter's. Whole dollars would be three. */
const BALANCE_DIGITS = 2;
const UNREAD_SCALE = /(?<![\d.,] ?)(?:\b(?:thousand|[mb]illion|[mb]il\b|mm\b|lakh|crore)|000)|t h o u s|i l l i o n/i;
const STATEMENT = /\b(?:balance sheets?|statements?)\b/i;
/** Tables of pay and fees are in whole dollars, even in a report in millions. */
const ABOUT_PEOPLE = /\b(?:salary|bonus|audit fees|fees earned|beneficial(?:ly)? own|price)/i;

const looksWhole = ({ number }: Figure): boolean =>
  (number.currency !== null || number.decimals === 2) &&
  number.decimals !== 1 &&
  number.digits.length >= WHOLE_DOLLAR_DIGITS;
const hasScale = ({ scale }: ScaledSheet): boolean => typeof scale?.money === "number";

function isAboutPeople({ bands }: Sheet): boolean {
  return bands.some(({ columns, labelled }) =>
    [...columns, ...labelled.slice(0, 1)].some(({ path }) => ABOUT_PEOPLE.test(path.join(" "))),
  );
}

/** Whether notes of scale are the exception in a document, as in a small company's report in whole dollars. */
function notesAreRare(all: readonly ScaledSheet[], noted: readonly ScaledSheet[]): boolean {
  const isStatement = ({ sheet }: ScaledSheet): boolean =>
    sheet.surroundings.headings.slice(-2).some((heading) => STATEMENT.test(heading));
  const withMoney = all.filter(({ sheet }) =>
    sheet.figures.some((figure) => figure.number.currency && isAmount(figure)),
  );
  return noted.length <= RARE_NOTES * withMoney.length && !noted.some(isStatement);
}

/** Whether anything in or above a table speaks against whole units: tenths, or a scale in words that were not read. */
function hintsAtScale({ bands, surroundings }: Sheet, amounts: readonly Figure[]): boolean {
  if (hasTenths(amounts)) return true;
  const headings = bands.flatMap(({ captions, stubs, columns }) => [
    ...captions,
    ...stubs,
    ...columns.flatMap((column) => column.headings),
  ]);
  return [...surroundings.notes, ...headings.map(({ text }) => text)].some((text) => UNREAD_SCALE.test(text));
}

/** What the rest of a document tells of a table that declares no scale. */
interface Evidence {
  printed: PrintedAmounts;
  /** Notes are rare or absent where the table stands, and amounts there are shown to be whole. */
  whole: boolean;
  /** The scale of the table above it on its page, with no prose between. */
  pageScale: Scale | null;
  /** The scale that the nearest tables with notes on both sides agree on. */
  convention: Scale | null;
}

type Inference = [Scale, reason: string];

/** Share counts follow no convention: many reports in millions print them whole. */
const forMoney = (scale: Scale): Scale => ({ ...scale, shares: null, counts: 0 });

function byRepeats(amounts: readonly Figure[], printed: PrintedAmounts): Inference | null {
  const repeated = printed.scaleByRepeats(amounts);
  return repeated && [forMoney(repeated), "it takes that of tables that print the same amounts"];
}

function byProse(amounts: readonly Figure[], prose: ProseAmounts): Inference | null {
  const money = isSigned(amounts) ? prose.powerOf(amounts) : null;
  if (money === null) return null;
  return [money === 0 ? WHOLE_UNITS : forMoney({ ...WHOLE_UNITS, money }), "the text states the same amounts"];
}

function byConvention(sheet: Sheet, { printed, whole, pageScale, convention }: Evidence): Inference | null {
  const amounts = sheet.figures.filter(isAmount);
  const repeated = byRepeats(amounts, printed);
  if (repeated) return repeated;
  if (whole) return hintsAtScale(sheet, amounts) ? null : [WHOLE_UNITS, "the document prints whole amounts"];
  if (!isSigned(amounts) || isAboutPeople(sheet)) return null;
  if (convention && printed.fit(amounts, convention))
    return [forMoney(convention), "it takes that of the tables before and after it"];
  const fitsPage = pageScale && printed.fit(amounts, pageScale, BALANCE_DIGITS);
  return fitsPage ? [forMoney(pageScale), "it takes that of the table above it on the page"] : null;
}

function adopt(entry: ScaledSheet, [scale, reason]: Inference): void {
  entry.scale = mergeScales(entry.scale, scale);
  entry.warning = `the table declares no scale; ${reason}`;
}

/** The parts whose tables are in whole units: notes are rare or absent, and the amounts bear that out. */
function wholeParts(all: readonly ScaledSheet[], noted: readonly ScaledSheet[]): Set<number> {
  const scaled = all.filter(({ scale }) => scale?.money);
  // Where the text shows one table to be in thousands with no note, the lack of a note proves nothing.
  const doubted = new Set(
    scaled.filter(({ warning, scale }) => warning && !scale?.span).map(({ sheet }) => sheet.part),
  );
  const notedParts = new Set(noted.map(({ sheet }) => sheet.part));
  const rare = notesAreRare(all, noted);
  const shown = all.filter(
    ({ sheet, scale }) => scale?.money === 0 || (!scale?.money && sheet.figures.some(looksWhole)),
  );
  const parts = (rare && shown.length > 0 ? all : shown).map(({ sheet }) => sheet.part);
  return new Set(parts.filter((part) => (rare || !notedParts.has(part)) && !doubted.has(part)));
}

/** Whether a table goes on from the one above, on one page and with amounts printed in the same way. */
function sharesPage(sheet: Sheet, above: Sheet): boolean {
  const adjoins = sheet.part === above.part && sheet.grid.page === above.grid.page && !sheet.surroundings.afterProse;
  return adjoins && hasTenths(sheet.figures) === hasTenths(above.figures);
}

/** The scale of each table. Where it declares none, the rest of the document may establish one. */
export function settleScales(sheets: readonly Sheet[], document: Document): ScaledSheet[] {
  const all = sheets.map(
    (sheet): ScaledSheet => ({ sheet, scale: mergeScales(sheet.scale, sheet.standingScale), warning: null }),
  );
  const noted = all.filter(hasScale);
  if (noted.length === all.length) return all;
  const printed = new PrintedAmounts();
  for (const { sheet, scale } of noted) if (scale) printed.add(sheet, scale);

  const prose = new ProseAmounts(document);
  for (const entry of all.filter((each) => !hasScale(each))) {
    const amounts = entry.sheet.figures.filter(isAmount);
    const inferred = byRepeats(amounts, printed) ?? byProse(amounts, prose);
    if (inferred) adopt(entry, inferred);
  }
  for (const { sheet, scale, warning } of all) if (scale?.money && warning && !scale.span) printed.add(sheet, scale);
  const whole = wholeParts(all, noted);

  let next = 0;
  all.forEach((entry, index) => {
    if (entry === noted[next]) next++;
    if (hasScale(entry)) return;
    const { sheet } = entry;
    const [before, after, above] = [noted[next - 1]?.scale, noted[next]?.scale, all[index - 1]];
    const agree = before && before.money === after?.money && noted.length >= FEWEST_FOR_CONVENTION;
    const inferred = byConvention(sheet, {
      printed,
      whole: whole.has(sheet.part),
      pageScale: above?.scale?.money && sharesPage(sheet, above.sheet) ? above.scale : null,
      convention: agree ? before : null,
    });
    if (inferred) adopt(entry, inferred);
    else if (above && sheet.followsOn && above.scale?.money)
      [entry.scale, entry.warning] = [mergeScales(entry.scale, above.scale), above.warning];
  });
  return all;
}
