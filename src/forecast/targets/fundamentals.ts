import { groupBy } from "../../collections.js";
import { tickerName } from "../../edgar/companies.js";
import { RowsError } from "../../rows/errors.js";
import { type Columns, type Row, readRows } from "../../rows/read.js";
import { cellsOf, datesOf, isMissing, numbersOf } from "../../rows/values.js";
import { most, spacings } from "./statistics.js";
import type { Figures, FiscalYear } from "./types.js";

export interface CompanyYears {
  /** The CIK, ticker and name that the table gives it, or those of them that it does. */
  cik?: string;
  ticker?: string;
  name?: string;
  /** Oldest first. */
  years: FiscalYear[];
}

/** Other names for each figure's column, with Compustat's last. */
const FIGURE_ALIASES: Record<keyof Figures, string[]> = {
  assets: ["total assets", "at"],
  liabilities: ["total liabilities", "lt"],
  equity: [
    "total equity",
    "stockholders equity",
    "stockholders' equity",
    "shareholders equity",
    "shareholders' equity",
    "total stockholders equity",
    "book value",
    "seq",
    "teq",
    "ceq",
  ],
  netIncome: ["net income loss", "net income (loss)", "net profit", "ni"],
  preferredDividends: ["preferred stock dividends", "dvp"],
  shares: ["shares outstanding", "common shares outstanding", "csho"],
  price: ["share price", "close", "prcc_f"],
  marketValue: ["market cap", "market capitalization", "mkvalt"],
  tier1Capital: [],
  riskWeightedAssets: ["total risk weighted assets", "rwa"],
  tier1Ratio: ["tier 1 capital ratio", "capr1"],
};
const FIGURES = Object.keys(FIGURE_ALIASES) as (keyof Figures)[];
const ALIASES = {
  ...FIGURE_ALIASES,
  period_end: ["fiscal year end", "year end", "period", "datadate", "date"],
  filed: ["filing date", "date filed"],
  cik: [],
  ticker: ["symbol", "tic"],
  company: ["company name", "name", "conm"],
};
const COLUMNS: Columns = {
  ...Object.fromEntries(Object.keys(ALIASES).map((name) => [name, "optional"])),
  period_end: "required",
};
const LESS_THAN_A_YEAR = 300;

interface Entry extends FiscalYear, Omit<CompanyYears, "years"> {
  line: number;
}

function figureColumns(path: string, rows: readonly Row[], names: Row["names"]): [keyof Figures, (number | null)[]][] {
  const present = FIGURES.filter((figure) => names[figure]);
  if (present.length === 0)
    throw new RowsError(
      path,
      {},
      "no column holds a figure that the KPIs use; name them assets, equity, net_income and so on",
    );
  const allCells = present.flatMap((figure) => cellsOf(rows, figure));
  return present.map((figure) => {
    const cells = cellsOf(rows, figure);
    const values = numbersOf(path, names[figure] as string, cells, allCells);
    const isPercent =
      figure === "tier1Ratio" &&
      most(
        values.filter((value) => value !== null),
        (value) => value > 1,
      );
    return [
      figure,
      values.map((value, index) => (value && isPercent && !cells[index]?.text?.includes("%") ? value / 100 : value)),
    ];
  });
}

function entriesOf(path: string, rows: readonly Row[]): Entry[] {
  const names = Object.fromEntries(
    Object.keys(COLUMNS).map((column) => [column, rows.find((row) => row.names[column])?.names[column]]),
  );
  const ends = datesOf(path, names.period_end as string, cellsOf(rows, "period_end"));
  const filingDates = datesOf(path, names.filed ?? "filed", cellsOf(rows, "filed"));
  const columns = figureColumns(path, rows, names);
  return rows.map(({ line, values }, index) => {
    const [end, filed = null] = [ends[index], filingDates[index]];
    // "NA" and "NAN" are tickers too, so only a CIK can be missing in that way.
    const [cik, ticker, name] = [
      isMissing(values.cik) ? undefined : values.cik?.replace(/\.0$/, ""),
      values.ticker && tickerName(values.ticker.normalize("NFKC").replace(/\.$/, "")),
      values.company?.normalize("NFKC"),
    ];
    if (!(cik ?? ticker ?? name))
      throw new RowsError(path, { line }, "the row names no company; give its cik, ticker or company");
    if (!end)
      throw new RowsError(
        path,
        { line, column: names.period_end },
        "the date is missing; fill it in, or remove the row",
      );
    if (filed && filed <= end)
      throw new RowsError(
        path,
        { line, column: names.filed },
        `${filed} is not after the year's end, ${end}; correct one of them`,
      );
    const known = columns.flatMap(([figure, column]) => (column[index] === null ? [] : [[figure, column[index]]]));
    const figures: Figures = {
      ...(names.preferredDividends ? {} : { preferredDividends: 0 }),
      ...Object.fromEntries(known),
    };
    return { line, cik, ticker, name, end, filed, figures };
  });
}

/** Compustat gives a bank two rows a year, each with figures that the other lacks. */
function merged(path: string, [first, ...others]: [Entry, ...Entry[]]): FiscalYear {
  const year = { end: first.end, filed: first.filed, figures: first.figures };
  for (const { line, filed, figures } of others) {
    const differing = FIGURES.find(
      (name) => (year.figures[name] ?? figures[name]) !== (figures[name] ?? year.figures[name]),
    );
    if (differing)
      throw new RowsError(
        path,
        { line, column: differing },
        `line ${first.line} has the same company and year, and the values differ; keep one row`,
      );
    year.figures = { ...figures, ...year.figures };
    if (filed && filed > (year.filed ?? "")) year.filed = filed;
  }
  return year;
}

/** A table with a row for each company and fiscal year. */
export async function readFundamentals(
  path: string,
  { encoding }: { encoding?: string } = {},
): Promise<CompanyYears[]> {
  const entries = entriesOf(path, await readRows(path, { columns: COLUMNS, aliases: ALIASES, encoding }));
  return [
    ...groupBy(entries, ({ cik, ticker, name }) => Number(cik) || (cik ?? ticker ?? name?.toLowerCase())).values(),
  ].map((own) => {
    const years = [...groupBy(own, ({ end }) => end).values()]
      .map((same) => merged(path, same))
      .sort((a, b) => a.end.localeCompare(b.end));
    const [{ line, cik, ticker, name }, gaps] = [own[0], spacings(years.map(({ end }) => end))];
    // One short period is a change of fiscal year.
    if (gaps.length > 1 && most(gaps, (gap) => gap < LESS_THAN_A_YEAR))
      throw new RowsError(
        path,
        { line },
        `the periods of ${ticker ?? name ?? cik} are shorter than a year; give annual figures`,
      );
    return { cik, ticker, name, years };
  });
}
