import { sourceSpan } from "../document/passage.js";
import type { Document, Fact, Span } from "../document/types.js";
import type { Figure } from "./entries.js";
import { factAt, unitOfFact } from "./facts.js";
import type { Clock } from "./infer-calendar.js";
import { powerOfTen, scaledValue } from "./numbers.js";
import { NO_PERIOD, type PeriodPhrase } from "./period-phrases.js";
import { bandPeriods } from "./periods.js";
import { monthsBetween, type Period, periodAt } from "./resolve-period.js";
import { mergeScales, type Scale, ScaleReader } from "./scales.js";
import type { LabelledBand, Sheet } from "./sheets.js";

import { columnTiming } from "./timing.js";
import type { TableCell, Unit } from "./types.js";
import { hintsOf, type TableHints, tableHints, type UnitHints, unitOf } from "./units.js";

/** What a row or a column contributes to each of its numbers. */
interface Axis {
  path: string[];
  index: number;
  hints: UnitHints;
  scale: Scale | null;
  /** It compares periods, and so needs none. */
  change: boolean;
}

/** What a printed number counts. */
interface Measure {
  unit: Unit;
  power: number | null;
  scaleSpan: Span | null;
  currency: string | null;
}

const UNSCALED = "no note gives the scale of some numbers, so their values are null";
const UNDATED = "the headings and the text above do not establish the period of some numbers";

/** In thousands, a count this long would be billions of shares. With no note, it is a whole count. */
const WHOLE_SHARE_DIGITS = 7;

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
    this.hints = tableHints(subject.join(" "), sheet.figures);
  }

  /** `outer` is what the text around each band says of its period. */
  read(outer: readonly PeriodPhrase[]): TableCell[] {
    for (const [index, band] of this.sheet.bands.entries()) this.readBand(band, outer[index] ?? NO_PERIOD);
    return this.cells;
  }

  private readBand(band: LabelledBand, outer: PeriodPhrase): void {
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
      return {
        path,
        index: this.columnCount++,
        hints: hintsOf(path, figures),
        scale,
        change: columnTiming(path).change,
      };
    });
    band.labelled.forEach(({ row: { figures, index }, path, labels }, position) => {
      const row: Axis = {
        path,
        index,
        hints: hintsOf(path, figures),
        scale: this.notes.inLabels(labels),
        change: false,
      };
      for (const figure of figures) {
        const column = columns[figure.column];
        if (column) this.add(figure, row, column, periodOf(position, figure.column));
      }
    });
  }

  private add(figure: Figure, row: Axis, column: Axis, printedPeriod: Period | null): void {
    const { number } = figure;
    const span = spanOf(this.document.source, figure);
    const fact = factAt(this.document.facts, span);
    const printed = this.measure(figure, row, column);
    const { unit, power, scaleSpan, currency } = fact ? taggedMeasure(fact, printed.unit) : printed;
    const period = fact
      ? periodAt(fact.end, fact.start ? monthsBetween(fact.start, fact.end) : null, this.clock)
      : printedPeriod;
    if (power === null && !number.dash) this.warnings.add(UNSCALED);
    if (!period && !column.change) this.warnings.add(UNDATED);
    if (number.unmatched) this.warnings.add(`the number ${number.digits} has an unmatched "${number.unmatched}"`);
    const known = number.dash || (power !== null && number.unmatched !== ")");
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

  private measure(figure: Figure, row: Axis, column: Axis): Measure {
    const { number } = figure;
    const unit = unitOf(figure, row.hints, column.hints, this.hints);
    const scale = mergeScales(row.scale, column.scale);
    let currency: string | null = null;
    if (unit === "money" || unit === "per-share") {
      const signed = number.currency ?? row.hints.currency ?? column.hints.currency ?? this.hints.currency;
      // The note says which dollar a dollar sign means.
      const noted = scale?.currency ?? null;
      currency = signed === null || (signed === "USD" && noted?.endsWith("D")) ? noted : signed;
    }
    if (number.power !== null) return { unit, power: number.power, scaleSpan: figure.cell.span, currency };
    if (unit === "shares" && typeof scale?.shares !== "number" && this.hints.longest >= WHOLE_SHARE_DIGITS) {
      return { unit, power: 0, scaleSpan: null, currency };
    }
    if (unit === "money" || unit === "shares")
      return { unit, power: scale?.[unit] ?? null, scaleSpan: scale?.span ?? null, currency };
    if (unit !== "other" || number.suffix) return { unit, power: 0, scaleSpan: null, currency };
    // A count or a ratio takes a scale only from its own labels.
    const power = row.hints.countPower ?? column.hints.countPower ?? row.scale?.money ?? 0;
    return { unit, power, scaleSpan: row.scale?.span ?? null, currency };
  }
}
