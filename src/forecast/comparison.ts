import { groupBy } from "../collections.js";
import { type Interval, quantile } from "../learn/statistics.js";
import { sum } from "../learn/vectors.js";
import { Random } from "../tensor/random.js";
import { type ByMethod, METHODS, type Method, methodsIn } from "./methods/table.js";
import { companyKey } from "./rows/types.js";

/** One row, and what each method forecast for it. */
export interface Scored {
  company: string | null;
  actual: number;
  forecasts: ByMethod<number>;
  /** The forecast of the method with text that validation chose. */
  withText: number;
  /** The same method's, given this row's numbers and another's text. */
  withOtherText: number;
}

export interface Difference {
  value: number;
  /** 95%, from resampling companies, or rows where there are fewer than ten. It says nothing of shocks that reach all of them. */
  interval: Interval;
}

export interface Comparison {
  /** `validation`, `test`, a year or `average`. */
  period: string;
  rows: number;
  /** The one with the least error on these rows. */
  bestBaseline: Method;
  /** `difference` is from the best baseline's mean squared error. Below zero is better. */
  scores: { method: Method; mse: number; difference: Difference }[];
  /**
   * The chosen method with text against the best without, and, as the `control`, against itself with the texts
   * shuffled. It helps if both intervals are wholly below zero. Null if there are too few rows to tell.
   */
  text: { against: Method; mse: number; difference: Difference; control: Difference; helps: boolean | null };
}

const ROUNDING = 1e-4;
const RESAMPLES = 2000;
/** With fewer, a bootstrap's interval is far too narrow. */
const FEWEST_CLUSTERS = 10;

interface Weighted {
  row: Scored;
  weight: number;
}

/** Compares the methods over some periods, each of which counts the same. */
export function compareMethods(period: string, periods: readonly (readonly Scored[])[]): Comparison {
  const rows = periods.flatMap((members) => members.map((row): Weighted => ({ row, weight: 1 / members.length })));
  // A company's errors are alike from year to year, so its rows are drawn together.
  const companies = [...groupBy(rows, (member) => companyKey(member.row.company) || member).values()];
  const clusters = companies.length >= FEWEST_CLUSTERS ? companies : rows.map((member) => [member]);
  const totals = (of: (row: Scored) => number): number[] =>
    clusters.map((members) => sum(members.map(({ row, weight }) => weight * of(row))));
  const methods = methodsIn(rows[0]?.row.forecasts ?? {});
  const columns = [
    totals(() => 1),
    totals(({ withText, actual }) => (withText - actual) ** 2),
    totals(({ withOtherText, actual }) => (withOtherText - actual) ** 2),
    ...methods.map((method) => totals(({ forecasts, actual }) => ((forecasts[method] as number) - actual) ** 2)),
  ];
  const errorsIn = (drawn: readonly number[]): number[] => {
    const [weight = 1, ...errors] = columns.map((column) =>
      drawn.reduce((total, at) => total + (column[at] as number), 0),
    );
    return errors.map((error) => error / weight);
  };
  const random = new Random("bootstrap");
  const observed = errorsIn([...clusters.keys()]);
  const resampled = Array.from({ length: RESAMPLES }, () =>
    errorsIn(clusters.map(() => random.below(clusters.length))),
  );

  const placeOf = (method: Method): number => 2 + methods.indexOf(method);
  const mseOf = (method: Method): number => observed[placeOf(method)] as number;
  const bestOf = (some: Method[]): Method => some.reduce((best, other) => (mseOf(other) < mseOf(best) ? other : best));
  function differenceOf(place: number, other: number): Difference {
    const gap = (errors: readonly number[]): number => (errors[place] as number) - (errors[other] as number);
    const gaps = resampled.map(gap);
    return { value: gap(observed), interval: [quantile(gaps, 0.025), quantile(gaps, 0.975)] };
  }

  const bestBaseline = bestOf(methods.filter((method) => METHODS[method].isBaseline));
  const against = bestOf(methods.filter((method) => !METHODS[method].readsText));
  const [difference, control] = [differenceOf(0, placeOf(against)), differenceOf(0, 1)];
  const isClear = ({ interval }: Difference): boolean => interval[1] < -ROUNDING * (observed[0] as number);
  return {
    period,
    rows: rows.length,
    bestBaseline,
    scores: methods.map((method) => ({
      method,
      mse: mseOf(method),
      difference: differenceOf(placeOf(method), placeOf(bestBaseline)),
    })),
    text: {
      against,
      mse: observed[0] as number,
      difference,
      control,
      helps: rows.length < FEWEST_CLUSTERS ? null : isClear(difference) && isClear(control),
    },
  };
}

/** In plain words: whether the text helps, and whether the encoder adds anything to the baselines. */
export function verdictOn({ text, scores, bestBaseline, rows }: Comparison, textMethod: Method): string {
  if (text.helps === null) return `${rows} rows are too few to tell whether the text helps.`;
  const isHollow = !text.helps && text.difference.interval[1] < 0;
  const change = ({ mse, difference }: { mse: number; difference: Difference }): string => {
    const share = (100 * Math.abs(difference.value)) / (mse - difference.value);
    return Number.isFinite(share) ? `${share.toFixed(1)}% ${difference.value < 0 ? "below" : "above"}` : "not below";
  };
  const withinChance = ({ interval: [low, high] }: Difference): string =>
    low <= 0 && high >= 0 ? ", which is within chance" : "";
  const fetilda = scores.find(({ method }) => method === "fetilda") as Comparison["scores"][number];
  return [
    `The text ${text.helps ? "helps" : "does not help"}: with it (${METHODS[textMethod].title}), the error is ${change(text)} that of the best forecast`,
    `without it (${METHODS[text.against].title})${isHollow ? ", but it does as well with the texts shuffled" : withinChance(text.difference)}. FETILDA's is ${change(fetilda)} the best`,
    `baseline's (${METHODS[bestBaseline].title})${withinChance(fetilda.difference)}.`,
  ].join(" ");
}
