import { sourceSpan } from "../document/passage.js";
import type { Document, Span } from "../document/types.js";
import type { Figure } from "./entries.js";
import { factAt, unitOfFact } from "./facts.js";
import type { Clock } from "./infer-calendar.js";
import { scaledValue } from "./numbers.js";
import { mergePhrases, NO_PERIOD, type PeriodPhrase } from "./period-phrases.js";
import { bandPeriods, phraseOf } from "./periods.js";
import { monthsBetween, periodAt } from "./resolve-period.js";
import { mergeScales, type Scale, ScaleReader } from "./scales.js";
import type { LabelledBand, Sheet } from "./sheets.js";
import type { TableCell, Unit } from "./types.js";
import { hintsOf, unitOf } from "./units.js";

function spanOf(source: string, { cell, at, length }: Figure): Span {
  const [start, end] = cell.span;
  const verbatim = cell.runs.length === 1 && end - start === cell.text.length;
  return verbatim ? [start + at, start + at + length] : sourceSpan(source, cell, at, at + length);
}

/** What the lines above a table say of its period, the nearest first. */
function phraseAround({ surroundings: { above, leadIn }, bands }: Sheet): PeriodPhrase {
  const lines = above.map(({ text }, index) => (leadIn && index === above.length - 1 ? leadIn : text));
  const captions = (bands[0]?.captions ?? []).map(({ text }) => text).reverse();
  return [...captions, ...lines].reduce((inner, text) => mergePhrases(inner, phraseOf(text)), NO_PERIOD);
}

function phraseOfBand({ captions, stubs }: LabelledBand): PeriodPhrase {
  return mergePhrases(phraseOf(stubs.map(({ text }) => text).join(" ")), phraseOf(captions.at(-1)?.text ?? ""));
}

function powerOf(unit: Unit, scale: Scale | null, own: Scale | null): number | null {
  if (unit === "money") return scale?.money ?? null;
  if (unit === "shares") return scale?.shares ?? null;
  return unit === "other" ? (own?.money ?? 0) : 0;
}

function isInCents({ bands }: Sheet): boolean {
  let balance = 0;
  for (const band of bands)
    for (const column of band.columns)
      for (const { number } of column.figures) {
        if (!number.suffix && !number.dash) balance += number.decimals >= 2 ? 1 : -4;
      }
  return balance > 0;
}

/** Reads a table's numbers: each with its unit, scale, period and place. */
export function readCells(
  sheet: Sheet,
  tableScale: Scale | null,
  clock: Clock,
  { source, facts }: Document,
  warnings: Set<string>,
): TableCell[] {
  const reader = new ScaleReader(source);
  const around = phraseAround(sheet);
  const inCents = isInCents(sheet);
  const cells: TableCell[] = [];
  let firstColumn = 0;
  let tableCurrency: string | null = null;
  for (const band of sheet.bands)
    for (const { figures } of band.rows) for (const { number } of figures) tableCurrency ??= number.currency;
  for (const band of sheet.bands) {
    const bandScale = mergeScales(band.scale, tableScale);
    const periodOf = bandPeriods(band, band.labelled, mergePhrases(phraseOfBand(band), around), clock);
    const columnOf = new Map<Figure, number>();
    const columns = band.columns.map((column, index) => {
      for (const figure of column.figures) columnOf.set(figure, index);
      return {
        path: column.path,
        hints: hintsOf(column.path, column.figures),
        scale: reader.inLabels(column.headings),
      };
    });
    band.labelled.forEach(({ row, path, labels }, rowAt) => {
      const hints = hintsOf(path, row.figures);
      const rowScale = reader.inLabels(labels);
      for (const figure of row.figures) {
        const columnAt = columnOf.get(figure) ?? -1;
        const column = columns[columnAt];
        if (!column) continue;
        const { number } = figure;
        const span = spanOf(source, figure);
        const fact = facts.length > 0 ? factAt(facts, span) : null;
        const printedUnit = unitOf(figure, hints, column.hints, inCents);
        const unit = fact ? unitOfFact(fact, printedUnit) : printedUnit;
        const scale = mergeScales(mergeScales(rowScale, column.scale), bandScale);
        const power = fact ? (unit === "percent" ? 0 : fact.scale) : (number.power ?? powerOf(unit, scale, rowScale));
        const signed = number.currency ?? hints.currency ?? column.hints.currency ?? tableCurrency;
        const currency = signed === "USD" ? (scale?.currency ?? signed) : (signed ?? scale?.currency ?? null);
        const period = fact
          ? periodAt(fact.end, fact.start ? monthsBetween(fact.start, fact.end) : null, clock)
          : periodOf(rowAt, columnAt);
        if (power === null && !number.dash)
          warnings.add("no note gives the scale of some numbers, so their values are null");
        if (!period) warnings.add("the period of some numbers could not be established");
        if (number.unmatched) warnings.add(`the number ${figure.cell.text} has an unmatched parenthesis`);
        cells.push({
          value: number.dash ? 0 : power === null || number.unmatched === ")" ? null : scaledValue(number, power),
          printed: scaledValue(number, 0),
          scale: power === null ? null : Number(`1e${power}`),
          scaleSpan: fact
            ? fact.span
            : number.power !== null
              ? figure.cell.span
              : unit === "money" || unit === "shares"
                ? (scale?.span ?? null)
                : null,
          unit,
          currency: fact ? fact.currency : unit === "money" || unit === "per-share" ? currency : null,
          periodEnd: period?.end ?? null,
          months: period?.months ?? null,
          fiscal: period?.fiscal ?? null,
          row: path,
          column: column.path,
          rowIndex: row.index,
          columnIndex: firstColumn + columnAt,
          span,
          fragments: figure.fragments,
          fact,
        });
      }
    });
    firstColumn += columns.length;
  }
  return cells;
}
