import { sourceSpan } from "../document/passage.js";
import type { Document, Fact, Span } from "../document/types.js";
import { isPeriodLabel, isTotalLabel } from "./labels.js";
import type { Figure } from "./layout/entries.js";
import type { LabelledRow } from "./layout/row-paths.js";
import type { LabelledBand, Sheet } from "./layout/sheets.js";
import { factAt, unitOfFact } from "./numbers/facts.js";
import { powerOfTen, scaledValue } from "./numbers/numbers.js";
import type { Clock } from "./periods/infer-calendar.js";
import { NO_PERIOD, type PeriodPhrase } from "./periods/period-phrases.js";
import { bandPeriods } from "./periods/periods.js";
import { monthsBetween, type Period, periodAt } from "./periods/resolve-period.js";
import { columnTiming } from "./periods/timing.js";
import { findCountScale } from "./scales/scale-notes.js";
import { mergeScales, type Scale, ScaleReader } from "./scales/scales.js";
import type { TableCell, Unit } from "./types.js";
import { type Declared, type Measure, measure } from "./units/measures.js";
import { hintsOf, opensPercentages, type TableHints, tableHints } from "./units/units.js";

/** What a row or a column contributes to each of its numbers. */
interface Axis extends Declared {
  path: string[];
  index: number;
  /** It compares periods, and so needs none. */
  change: boolean;
}

const UNSCALED = "no note gives the scale of some numbers, so their values are null";
const UNDATED = "the headings and the text above do not establish the period of some numbers";

/** One undecodable byte. Several, or one after `$` or `(`, are no-break spaces. */
const LOST_SIGN = /^[^$(\ufffd]\ufffd$/;
/** Digits and signs alone, which were not read as a number. */
const MISREAD = /^[$(<]?\s?\d[\d,. ]*[)-]?(?: [a-z])?$/;
const TOTAL_OF_MONEY = /\b(?:sales|revenues?|income|expenses|costs|assets)$/i;
const CLOSES_SUM = /^(?:net |consolidated )(?:sales|revenues?)$/i;

/** For each row, whether the next total, with no currency sign between, is one of money. */
function rowsInSums({ labelled }: LabelledBand): boolean[] {
  const summed: boolean[] = [];
  let inSum = false;
  for (let index = labelled.length - 1; index >= 0; index--) {
    const { row, path } = labelled[index] as LabelledRow;
    const label = path.at(-1) ?? "Total";
    const total = isTotalLabel(label) || CLOSES_SUM.test(label);
    const signed = row.figures.some(({ number }) => number.currency);
    if (signed || total) inSum = total && (signed || TOTAL_OF_MONEY.test(label));
    summed[index] = inSum;
  }
  return summed;
}

function spanOf(source: string, { cell, at, length }: Figure): Span {
  const start = cell.span[0];
  const verbatim = cell.runs.length === 1 && source.startsWith(cell.text, start);
  return verbatim ? [start + at, start + at + length] : sourceSpan(source, cell, at, at + length);
}

function taggedMeasure(fact: Fact, printedUnit: Unit): Measure {
  const unit = unitOfFact(fact, printedUnit);
  // A percentage stays as printed, though its tag holds a fraction.
  return { unit, power: unit === "percent" ? 0 : fact.scale, scaleSpan: fact.span, currency: fact.currency };
}

/** Reads one table's numbers, each with its unit, scale, period and place. */
export class CellReader {
  readonly warnings = new Set<string>();
  private readonly cells: TableCell[] = [];
  private readonly notes: ScaleReader;
  private readonly hints: TableHints;
  private columnCount = 0;

  constructor(
    private readonly sheet: Sheet,
    private readonly scale: Scale | null,
    private readonly clock: Clock,
    private readonly document: Document,
  ) {
    this.notes = new ScaleReader(document.source);
    const subject = [sheet.title, sheet.surroundings.leadIn, sheet.bands[0]?.labelled[0]?.path.at(-1)];
    const [first] = sheet.bands;
    const inTable = first ? [...first.captions, ...first.stubs] : [];
    const notes = [...inTable.map(({ text }) => text), ...sheet.surroundings.notes];
    this.hints = tableHints(subject.join(" "), notes, sheet.figures);
  }

  /** `outer` is what the text around each band says of its period. */
  read(outer: readonly PeriodPhrase[]): TableCell[] {
    for (const [index, band] of this.sheet.bands.entries()) this.readBand(band, outer[index] ?? NO_PERIOD);
    return this.cells;
  }

  private readBand(band: LabelledBand, outer: PeriodPhrase): void {
    this.warnOfUnread(band);
    const bandScale = mergeScales(band.scale, this.scale);
    const periodOf = bandPeriods(
      band.labelled.map((row) => row.path),
      band.columns.map((column) => column.path),
      outer,
      this.clock,
    );
    const columns = band.columns.map(({ path, figures, headings }, position): Axis => {
      for (const figure of figures) figure.column = position;
      const scale = mergeScales(this.notes.inLabels(headings), bandScale);
      // A path leaves out notes, and one such as "(tons in thousands)" names the column's unit.
      const counting = headings.flatMap(({ text }) => (findCountScale(text) === null ? [] : text));
      return {
        path,
        index: this.columnCount++,
        hints: hintsOf([...counting, ...path], figures),
        scale,
        change: columnTiming(path).change,
      };
    });
    let summed: boolean[] | undefined;
    const isSummed = (position: number): boolean => {
      summed ??= rowsInSums(band);
      return summed[position] === true;
    };
    let percentSection: { name: string; holds: boolean } | undefined;
    const anyChange = columns.some(({ change }) => change);
    band.labelled.forEach(({ row: { figures, index }, path, labels }, position) => {
      // A change is printed in its own way, and says nothing of the row's unit.
      const levels = anyChange ? figures.filter(({ column }) => !columns[column]?.change) : figures;
      const row: Axis = {
        path,
        index,
        hints: hintsOf(path, levels.length > 0 ? levels : figures, () => isSummed(position)),
        scale: this.notes.inLabels(labels),
        change: false,
      };
      const section = path.slice(0, -1).join();
      if (section !== percentSection?.name)
        percentSection = { name: section, holds: opensPercentages(path, row.hints) };
      if (percentSection.holds && !row.hints.currency) {
        row.hints.named ??= "percent";
        row.hints.percent ||= row.hints.named === "percent";
      }
      for (const figure of figures) {
        const column = columns[figure.column];
        if (column) this.add(figure, row, column, periodOf(position, figure.column));
      }
    });
  }

  private warnOfUnread({ rows, columns }: LabelledBand): void {
    const bodyStart = columns[0]?.figures[0]?.outerFrom ?? Number.POSITIVE_INFINITY;
    for (const { words } of rows) {
      const unread = words.find(({ from, text }) => from >= bodyStart && MISREAD.test(text) && !isPeriodLabel(text));
      if (unread) this.warnings.add(`"${unread.text}" could not be read as a number, and was left out`);
    }
  }

  private add(figure: Figure, row: Axis, column: Axis, printedPeriod: Period | null): void {
    const { number } = figure;
    const span = spanOf(this.document.source, figure);
    const fact = factAt(this.document.facts, span);
    const printed = measure(figure, row, column, this.hints);
    const { unit, power, scaleSpan, currency } = fact ? taggedMeasure(fact, printed.unit) : printed;
    const period = fact
      ? periodAt(fact.end, fact.start ? monthsBetween(fact.start, fact.end) : null, this.clock)
      : printedPeriod;
    if (power === null && !number.dash) this.warnings.add(UNSCALED);
    if (!period && !column.change) this.warnings.add(UNDATED);
    if (number.unmatched) this.warnings.add(`the number ${number.digits} has an unmatched "${number.unmatched}"`);
    const signLost = LOST_SIGN.test(this.document.source.slice(Math.max(0, span[0] - 2), span[0]));
    if (signLost)
      this.warnings.add(`the number ${number.digits} follows an undecodable byte, which may be a minus sign`);
    const known = number.dash || (power !== null && number.unmatched !== ")" && !signLost);
    this.cells.push({
      value: known ? scaledValue(number, power ?? 0) : null,
      printed: scaledValue(number, 0),
      scale: power === null ? null : powerOfTen(power),
      scaleSpan,
      unit,
      currency,
      periodEnd: period?.end ?? null,
      months: period?.months ?? null,
      fiscal: period?.fiscal ?? null,
      row: row.path,
      column: column.path,
      rowIndex: row.index,
      columnIndex: column.index,
      span,
      fragments: figure.fragments,
      fact,
    });
  }
}
