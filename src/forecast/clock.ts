import type { IsoDate } from "../document/types.js";
import { ModelError } from "../models/errors.js";

export interface Dated {
  date: IsoDate;
  /** The day on which its target became known. */
  targetEnd: IsoDate;
}

export interface ClockOptions {
  /** Rows from this day on are only tested on. */
  testFrom?: IsoDate;
  /** Default: the day that leaves the last fifth of the other rows. */
  validationFrom?: IsoDate;
  /** Keeps rows whose targets were not yet known on the first day that is forecast. That leaks the future. */
  keepOverlap?: boolean;
}

export interface Split<Row> {
  /** Settings are chosen by fitting on `training` and scoring on `validation`. */
  training: Row[];
  validation: Row[];
  /** The model is then fitted again on these: every row whose target was known before the test. */
  known: Row[];
  test: Row[];
}

/** The day by which all of the rows' targets were known. */
export const knownUntil = (rows: readonly Dated[]): IsoDate =>
  rows
    .map(({ targetEnd }) => targetEnd)
    .sort()
    .at(-1) as IsoDate;

const VALIDATION_SHARE = 0.2;
const FEWEST = { training: 10, validation: 3 };

/** The rows before a day, less those that know something of what follows the first row from it on. */
function cut<Row extends Dated>(rows: readonly Row[], day: IsoDate | undefined, keepOverlap = false): [Row[], Row[]] {
  const later = rows.filter(({ date }) => day !== undefined && date >= day);
  const first = later[0]?.date;
  const earlier = rows.filter(({ date, targetEnd }) => !first || (date < first && (keepOverlap || targetEnd <= first)));
  return [earlier, later];
}

/** The rows are in order of date. */
export function splitByDate<Row extends Dated>(rows: readonly Row[], options: ClockOptions): Split<Row> {
  const [known, test] = cut(rows, options.testFrom, options.keepOverlap);
  const usual = known[Math.floor(known.length * (1 - VALIDATION_SHARE))]?.date;
  const [training, validation] = cut(known, options.validationFrom ?? usual, options.keepOverlap);
  return { training, validation, known, test };
}

export const isLargeEnough = ({ training, validation }: Split<Dated>): boolean =>
  training.length >= FEWEST.training && validation.length >= FEWEST.validation;

export function checkSplit(split: Split<Dated>, rows: readonly Dated[], options: ClockOptions, subject: string): void {
  const range = rows.length > 0 ? ` from ${rows[0]?.date} to ${rows.at(-1)?.date}` : "";
  if (options.testFrom && options.validationFrom && options.validationFrom >= options.testFrom)
    throw new ModelError(
      "input",
      `validation cannot begin on ${options.validationFrom}, since the test begins on ${options.testFrom}; begin it earlier`,
    );
  if (options.testFrom && split.test.length === 0)
    throw new ModelError(
      "input",
      `none of the ${rows.length} rows${subject}${range} is left to test from ${options.testFrom}`,
    );
  if (isLargeEnough(split)) return;
  const left = `${split.training.length} to train on and ${split.validation.length} to validate on`;
  const needed = `${FEWEST.training} and ${FEWEST.validation} are needed`;
  const overlaps = !options.keepOverlap && isLargeEnough(splitByDate(rows, { ...options, keepOverlap: true }));
  const remedy = overlaps
    ? "the others' targets were not yet known when forecasting begins, so give earlier rows, or allow the leak with --keep-overlap"
    : "give more rows, on more dates";
  throw new ModelError("input", `the ${rows.length} rows${subject}${range} leave ${left}, and ${needed}; ${remedy}`);
}

/** One split for each calendar year that has enough rows before it, with that year as its test. */
export function walkForward<Row extends Dated>(rows: readonly Row[], keepOverlap?: boolean): Map<string, Split<Row>> {
  const years = [...new Set(rows.map(({ date }) => date.slice(0, 4)))];
  const upTo = (year: string): Row[] => rows.filter(({ date }) => date.slice(0, 4) <= year);
  const splits = years.map(
    (year) => [year, splitByDate(upTo(year), { testFrom: `${year}-01-01`, keepOverlap })] as const,
  );
  return new Map(splits.filter(([, split]) => isLargeEnough(split)));
}
