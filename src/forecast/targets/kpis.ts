import { addDays, daysBetween, newYorkDate } from "../../document/dates.js";
import type { Cover, IsoDate } from "../../document/types.js";
import { isYearLong } from "../../edgar/company-facts.js";
import { sampleDeviation } from "../../learn/statistics.js";
import { type Prices, yearEndPrice } from "./prices.js";
import type { Figures, FiscalYear, NoTarget, Target } from "./types.js";

/** A year and those before it, the latest first. A figure that is unknown is NaN, and so is whatever uses it. */
type Years = readonly [Required<Figures>, ...Required<Figures>[]];
type Report = Pick<Cover, "period" | "filed">;

export interface KpiOptions {
  /** For a market value, where the fundamentals give neither that nor a price. */
  prices?: Prices;
  /** The company's other 10-Ks, which date the years that have no `filed`. */
  reports?: readonly Report[];
  /** Default: today. */
  asOf?: IsoDate;
}

/** The paper leaves the period of σ(ROA) open. */
const Z_SCORE_YEARS = { least: 3, most: 5 };
/** Vendors round the end of a 52/53-week year to the month's end. */
const SAME_PERIOD_DAYS = 10;
/** The longest that the SEC allows for a 10-K: 90 days, and 15 more on notice. */
const FILING_DEADLINE_DAYS = 105;

const roa = ({ netIncome, assets }: Required<Figures>): number => netIncome / assets;

function zScore(years: Years): number | NoTarget {
  const [year] = years;
  const returns = years.slice(0, Z_SCORE_YEARS.most).map(roa).filter(Number.isFinite);
  if (returns.length < Z_SCORE_YEARS.least) return { reason: "too few years" };
  return (roa(year) + year.equity / year.assets) / sampleDeviation(returns);
}

const priced =
  (formula: (year: Required<Figures>) => number) =>
  ([year]: Years): number | NoTarget =>
    Number.isNaN(year.marketValue) ? { reason: "no market value" } : formula(year);

/** FETILDA's equations 2 to 9. */
const FORMULAS = {
  roa: ([year]) => roa(year),
  roe: ([{ netIncome, equity }]) => netIncome / equity,
  eps: ([{ netIncome, preferredDividends, shares }]) => (netIncome - preferredDividends) / shares,
  tobins_q: priced(({ marketValue, liabilities, equity }) => (marketValue + liabilities) / (equity + liabilities)),
  tier1_ratio: ([{ tier1Ratio }]) => tier1Ratio,
  leverage: ([year, before]) =>
    before ? (year.assets + before.assets) / (year.equity + before.equity) : { reason: "too few years" },
  z_score: zScore,
  market_to_book: priced(({ marketValue, equity }) => marketValue / equity),
} satisfies Record<string, (years: Years) => number | NoTarget>;

export type Kpi = keyof typeof FORMULAS;
export const KPIS = Object.keys(FORMULAS) as Kpi[];

/** With what can be worked out from the other figures. */
function completed(figures: Figures, tradedPrice: number | undefined): Required<Figures> {
  const { assets = NaN, equity = NaN, netIncome = NaN, preferredDividends = NaN, shares = NaN } = figures;
  const { tier1Capital = NaN, riskWeightedAssets = NaN, price = tradedPrice ?? NaN } = figures;
  const { liabilities = assets - equity, marketValue = price * shares } = figures;
  const tier1Ratio = tier1Capital / riskWeightedAssets || (figures.tier1Ratio ?? NaN);
  return {
    ...{ assets, liabilities, equity, netIncome, preferredDividends, shares },
    ...{ price, marketValue, tier1Capital, riskWeightedAssets, tier1Ratio },
  };
}

/** From what was public on `date`. */
function kpiOf(
  kpi: Kpi,
  year: FiscalYear,
  all: readonly FiscalYear[],
  date: IsoDate,
  prices?: Prices,
): number | NoTarget {
  const known = all.filter(({ filed }) => (filed ?? date) <= date);
  const chain = ({ end }: FiscalYear): Required<Figures>[] => {
    const before = known.find((other) => isYearLong(other.end, end));
    return before ? [completed(before.figures, undefined), ...chain(before)] : [];
  };
  const value = FORMULAS[kpi]([
    completed(year.figures, prices && yearEndPrice(prices, year.end, date)),
    ...chain(year),
  ]);
  return typeof value === "number" && !Number.isFinite(value) ? { reason: "figures missing" } : value;
}

const covers = ({ period }: Report, { end }: FiscalYear): boolean =>
  period !== null && Math.abs(daysBetween(period, end)) <= SAME_PERIOD_DAYS;

/** A KPI for the fiscal year that a 10-K reports, and for the next. */
export function kpiAround(
  kpi: Kpi,
  years: readonly FiscalYear[],
  report: Report & { filed: IsoDate },
  options: KpiOptions = {},
): Target | NoTarget {
  const { prices, reports = [], asOf = newYorkDate(Date.now()) } = options;
  const year = years.find((candidate) => covers(report, candidate));
  if (!year) return { reason: "no fiscal year" };
  if ((year.filed ?? year.end) > report.filed) return { reason: "figures came after the filing" };
  const previous = kpiOf(kpi, year, years, report.filed, prices);
  if (typeof previous !== "number") return previous;

  const next = years.find(({ end }) => isYearLong(year.end, end));
  if (!next)
    return { reason: addDays(year.end, 365 + FILING_DEADLINE_DAYS) > asOf ? "target not known yet" : "no next year" };
  const targetEnd =
    next.filed ??
    reports.find((other) => other.filed && covers(other, next))?.filed ??
    addDays(next.end, FILING_DEADLINE_DAYS);
  if (targetEnd > asOf) return { reason: "target not known yet" };
  // A late 10-K can be filed together with the next year's, and then foretells nothing.
  if (targetEnd <= report.filed) return { reason: "no next year" };
  const target = kpiOf(kpi, next, years, targetEnd, prices);
  return typeof target === "number" ? { previous, target, targetEnd } : target;
}
