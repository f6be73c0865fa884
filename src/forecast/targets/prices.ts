import { daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import { RowsError } from "../../rows/errors.js";
import { type Row, readRows } from "../../rows/read.js";
import { cellsOf, datesOf, numbersOf } from "../../rows/values.js";
import { most, spacings } from "./statistics.js";

export interface PriceDay {
  date: IsoDate;
  /** For returns: the adjusted close if the file has one, or else its close. */
  close: number;
  /** What a share cost on the day. Null where the file's prices may have been adjusted since. */
  traded: number | null;
}

export interface Prices {
  /** Oldest first, one for each date. */
  days: PriceDay[];
  /** Why `traded` is null, if it is throughout. */
  whyNotTraded: string | null;
  warnings: string[];
}

const COLUMNS = {
  date: "nullable",
  close: "optional",
  "adj close": "optional",
  "unadjusted close": "optional",
  "split ratio": "optional",
  ticker: "optional",
} as const;

const ALIASES = {
  // yfinance heads its dates "Price", and names them on a later line.
  date: ["<date>", "trade date", "datetime", "timestamp", "time", "price"],
  close: ["<close>", "close/last", "close*", "close price", "closing price", "px last", "last", "price"],
  "adj close": ["adjusted close", "adj. close", "adj close**", "close adj"],
  "unadjusted close": ["unadj close", "close unadj", "raw close"],
  // Not yfinance's "Stock Splits", which stands beside closes that are already adjusted for them.
  "split ratio": ["split factor", "split coefficient"],
  ticker: ["<ticker>", "symbol"],
};

const HEADER_CONTINUED = /^(?:ticker|date|datetime)?$/i;
const LONG_WEEKEND = 4;
/** Between a 5-for-4 split and any ordinary dividend. */
const LEAST_SPLIT = 1.2;
const USUAL_SPLITS = [2, 3, 4, 5, 7, 10, 20];
const SPLIT_TOLERANCE = 0.04;
const MOST_DAYS_STALE = 7;
const MAY_BE_ADJUSTED =
  'its closes may be adjusted for later splits, which would make market values wrong; if they are as traded, name their column "Unadjusted Close"';

type PriceRow = Row<typeof COLUMNS>;

function checkLayout(path: string, rows: readonly PriceRow[]): void {
  const { names, values } = rows[0] as PriceRow;
  if (names.date === names.close)
    throw new RowsError(path, { column: "date" }, "no such column; add it, or rename one");
  if (!(names.close ?? names["adj close"] ?? names["unadjusted close"]))
    throw new RowsError(path, { column: "close" }, "no such column; add it, or rename one");
  const other = rows.find((row) => row.values.ticker && values.ticker && row.values.ticker !== values.ticker);
  if (other) {
    const problem = `the file has both ${values.ticker} and ${other.values.ticker}; give each company a file of its own`;
    throw new RowsError(path, { line: other.line, column: names.ticker }, problem);
  }
}

/** Vendors write 0 for a day with no trade. */
function pricesIn(path: string, rows: readonly PriceRow[], column: keyof typeof COLUMNS): (number | null)[] {
  const name = rows[0]?.names[column] ?? column;
  const prices = numbersOf(path, name, cellsOf(rows, column));
  const negative = rows[prices.findIndex((price) => price !== null && price < 0)];
  if (negative) throw new RowsError(path, { line: negative.line, column: name }, "the price is negative; correct it");
  return prices.map((price) => price || null);
}

/** Whether `traded` steps against `close` somewhere, as it does at a split. */
function showsSplit(days: readonly PriceDay[]): boolean {
  const factors = days.flatMap(({ close, traded }) => (traded === null ? [] : Math.log(traded / close)));
  return factors.some((factor, index) => Math.abs(factor - (factors[index - 1] ?? factor)) > Math.log(LEAST_SPLIT));
}

function splitWarnings(path: string, days: readonly PriceDay[]): string[] {
  return days.flatMap(({ date, close }, index) => {
    const before = days[index - 1]?.close ?? close;
    const ratio = Math.max(before / close, close / before);
    return USUAL_SPLITS.some((split) => Math.abs(ratio / split - 1) < SPLIT_TOLERANCE)
      ? `${path}: the close goes from ${before} to ${close} on ${date}; if that is a split, give adjusted prices`
      : [];
  });
}

/** One company's daily prices, in any order, as vendors export them. Rows with no price are passed over. */
export async function readPrices(path: string, { encoding }: { encoding?: string } = {}): Promise<Prices> {
  const all = await readRows(path, { columns: COLUMNS, aliases: ALIASES, encoding });
  checkLayout(path, all);
  const { names } = all[0] as PriceRow;
  const rows = all.slice(
    Math.max(
      0,
      all.findIndex(({ values }) => !HEADER_CONTINUED.test(values.date ?? "")),
    ),
  );
  const dates = datesOf(path, names.date as string, cellsOf(rows, "date"));
  const best = (["adj close", "close", "unadjusted close"] as const).find((column) => names[column]) ?? "close";
  const closes = pricesIn(path, rows, best);
  const plain = pricesIn(path, rows, names["unadjusted close"] ? "unadjusted close" : "close");

  const byDate = new Map<IsoDate, PriceDay>();
  for (const [index, { line }] of rows.entries()) {
    const [date, close] = [dates[index], closes[index]];
    if (!close) continue;
    if (!date)
      throw new RowsError(path, { line, column: names.date }, "the date is empty; fill it in, or remove the row");
    const { close: earlier = close } = byDate.get(date) ?? {};
    if (earlier !== close)
      throw new RowsError(
        path,
        { line, column: names[best] },
        `${date} has the prices ${earlier} and ${close}; keep one row for each day`,
      );
    byDate.set(date, { date, close, traded: plain[index] ?? null });
  }
  const days = [...byDate.values()].sort((a, b) => a.date.localeCompare(b.date));
  if (days.length === 0)
    throw new RowsError(path, { column: names[best] }, "no row has a price; export the file again");
  if (most(spacings(days.map(({ date }) => date)), (spacing) => spacing > LONG_WEEKEND))
    throw new RowsError(path, { column: names.date }, "the prices are not daily; export one row for each trading day");

  // A close beside an adjusted close proves nothing: Yahoo adjusts both for splits.
  const isTraded = names["unadjusted close"] || (names.close && names["split ratio"]);
  return {
    days: isTraded ? days : days.map((day) => ({ ...day, traded: null })),
    whyNotTraded: isTraded ? null : `${path}: ${MAY_BE_ADJUSTED}`,
    warnings: best === "adj close" ? [] : splitWarnings(path, days),
  };
}

/**
 * What a share cost at a year's end. Unknown if the stock split before the report was filed, because the report then
 * counts the new shares.
 */
export function yearEndPrice({ days }: Prices, end: IsoDate, filed: IsoDate): number | undefined {
  const day = days.findLast(({ date }) => date <= end);
  if (!day || daysBetween(day.date, end) > MOST_DAYS_STALE) return undefined;
  return showsSplit(days.filter(({ date }) => date >= day.date && date <= filed))
    ? undefined
    : (day.traded ?? undefined);
}
