import type { IsoDate } from "../../document/types.js";
import type { Sparse } from "../../learn/regression/sparse.js";
import { sampleDeviation } from "../../learn/statistics.js";
import { mean } from "../../learn/vectors.js";
import type { Encoded } from "../corpus/encoded.js";
import { companyKey, type ForecastInput } from "../rows/types.js";

/** All that any method sees of one row, for one target. */
export interface Case extends Encoded {
  /** The previous value, then the further columns. NaN is unknown. */
  given: number[];
  /** Of the company's previous values so far, this one included. */
  companyMean: number;
  terms(): Sparse;
}

/** Each company's previous values, by date. */
export type History = ReadonlyMap<string, [date: IsoDate, value: number][]>;

/** `earlier`, with the rows' values too. A company has one value on a day. */
export function historyOf(
  rows: readonly Omit<ForecastInput, "text">[],
  target: string,
  earlier: History = new Map(),
): History {
  const history = new Map([...earlier].map(([key, values]) => [key, new Map(values)]));
  for (const { company, date, previous } of rows) {
    const [key, value] = [companyKey(company), previous?.[target]];
    if (key && date && typeof value === "number") history.set(key, (history.get(key) ?? new Map()).set(date, value));
  }
  return new Map([...history].map(([key, values]) => [key, [...values]]));
}

/** As a row that comes with no numbers. */
export function blinded<Row extends Pick<Case, "given" | "companyMean">>(row: Row): Row {
  return { ...row, given: row.given.map(() => Number.NaN), companyMean: Number.NaN };
}

export function numbersIn(
  { company, date, previous, features }: Omit<ForecastInput, "text">,
  layout: { target: string; features: readonly string[]; history: History },
): Pick<Case, "given" | "companyMean"> {
  const last = previous?.[layout.target] ?? Number.NaN;
  const earlier = (layout.history.get(companyKey(company)) ?? []).filter(([day]) => !date || day < date);
  return {
    given: [last, ...layout.features.map((name) => features?.[name] ?? Number.NaN)],
    companyMean: mean([...earlier.map(([, value]) => value), last].filter(Number.isFinite)),
  };
}

/** Fitted on training rows alone. The target is scaled from 0 to 1, and the numbers are standardised. */
export interface Scaling {
  low: number;
  range: number;
  /** Of `given`, then of `companyMean`. */
  centres: number[];
  spreads: number[];
}

export function scalingFor(cases: readonly Case[], targets: readonly number[]): Scaling {
  const [low, high] = [Math.min, Math.max].map((pick) => targets.reduce((a, b) => pick(a, b))) as [number, number];
  const rows = cases.map(({ given, companyMean }) => [...given, companyMean]);
  const columns = (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as number));
  // A column that is constant, but for rounding, carries nothing.
  const spreadOf = (column: number[]): number =>
    column.some((value) => Math.abs(value - (column[0] as number)) > 1e-12 * Math.abs(value))
      ? sampleDeviation(column)
      : 0;
  return { low, range: high - low || 1, centres: columns.map(mean), spreads: columns.map(spreadOf) };
}

/** `given`, then `companyMean`. One that is unknown is put at the mean. */
export function standardised({ centres, spreads }: Scaling, { given, companyMean }: Case): number[] {
  return [...given, companyMean].map((value, at) =>
    Number.isNaN(value) || spreads[at] === 0 ? 0 : (value - (centres[at] as number)) / (spreads[at] as number),
  );
}

export const scaled = ({ low, range }: Scaling, target: number): number => (target - low) / range;
export const unscaled = ({ low, range }: Scaling, output: number): number => low + range * output;
