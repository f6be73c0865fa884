import type { IsoDate } from "../../document/types.js";
import { messageOf } from "../../errors.js";
import { csvHeaderOf, csvRows } from "../../rows/write-csv.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { isMetricNamed } from "../../segments/series/metric-names.js";
import { isProfit, isRevenue } from "../../segments/series/series.js";
import type { Series, SeriesPoint, Source } from "../../segments/series/types.js";
import type { Months } from "../../tables/types.js";
import { type Block, flagsOf, gridOf } from "../../workspace/export/grid.js";
import { CSV_COLUMNS, exportRows } from "../../workspace/export/rows.js";
import type { CompanyHistory } from "../../workspace/history.js";
import { locationOf, mayBeWorkspace } from "../../workspace/location.js";
import type { Format } from "../job.js";
import { fail, print, tell } from "../streams.js";
import { alignColumns, formatNumber, printable, shorten } from "../views/text.js";
import { counted, inWorkspace, percent, type WorkspaceFlags } from "./open.js";

export interface SeriesFlags extends WorkspaceFlags {
  format: Format;
  asOf?: IsoDate;
  metric?: string;
  months?: Months | 0;
  last?: number;
}

const USUAL_PERIODS = 6;
const SCALES: [name: string, size: number][] = [
  ["millions", 1e6],
  ["thousands", 1e3],
];
const LEGEND =
  "d derived · p preliminary · r recast · c corrected · s superseded. Growth is on a year before. --json gives each source.";

const located = ({ filing, cover, figure }: Source): object => ({
  filing,
  form: cover.form,
  accession: cover.accession,
  filed: cover.filed,
  publicAt: cover.publicAt,
  value: figure.value,
  span: figure.span,
});

function figureOf(
  { segment, kind, metric, currency }: Series,
  { sources, versions, scaleConflicts, ...point }: SeriesPoint,
): object {
  const printed = sources[0]?.figure;
  return {
    segment: printed?.segment ?? segment,
    kind,
    metric: printed?.metric ?? metric,
    currency,
    ...point,
    span: point.derived ? null : (printed?.span ?? null),
    confidence: Math.min(1, ...sources.map(({ figure }) => figure.confidence)),
    series: { segment, metric },
    sources: sources.map(located),
    versions: versions.map(located),
    scaleConflicts: scaleConflicts.map(located),
  };
}

function blockTable({ metric, currency, rows, gaps }: Block, ends: readonly string[]): string {
  const values = rows.flatMap(({ points }) => points.flatMap((point) => point?.value ?? []));
  const [scale, size = 1] = SCALES.find(([, one]) => values.every((value) => value % (one / 10) === 0)) ?? [];
  const decimals = values.every((value) => value % size === 0) ? 0 : size > 1 ? 1 : 2;
  const amount = (value: number, marks = ""): string =>
    `${formatNumber((value / size).toFixed(decimals))} ${marks.padEnd(2)}`;
  const ratio = rows.some(({ series }) => isProfit(series)) ? "margin" : "growth";
  const lines = rows.map(({ series, points }) => [
    shorten(series.segment, 40),
    series.kind,
    ...points.map((point) =>
      point
        ? amount(
            point.value,
            flagsOf(point)
              .map((flag) => flag[0])
              .join(""),
          )
        : "",
    ),
    percent(points.at(-1)?.[ratio]),
  ]);
  const open = gaps.filter(({ sums }) => sums.some((sum) => sum?.gap && !sum.reconciles));
  const gapLines = open.map(({ kind, sums }) => [
    "Gap to the total",
    kind,
    ...sums.map((sum) => (sum?.gap && !sum.reconciles ? amount(sum.gap) : "")),
    "",
  ]);
  const title = printable(`${metric ?? "Metric not stated"} (${[currency, scale].filter(Boolean).join(" ")})`);
  return `${title}\n${alignColumns([["Segment", "Kind", ...ends.map((end) => `${end}   `), ratio === "margin" ? "Margin" : "Growth"], ...lines, ...gapLines], 2)}\n`;
}

function readable(history: CompanyHistory, { metric, months, last = USUAL_PERIODS, asOf }: SeriesFlags): string {
  const { company, filings, reconciliations } = history;
  const headline = history.series.filter(
    (one) => metric !== undefined || months === 0 || isRevenue(one) || isProfit(one),
  );
  const series = headline.length > 0 ? headline : history.series;
  const lengths = months === undefined ? ([3, 12, null] as const) : [months || null];
  const grid = lengths
    .map((length) => gridOf({ series, reconciliations }, length, last))
    .find(({ blocks }) => blocks.length > 0);
  const length = grid?.periods[0]?.months;
  const facts = [
    company.name,
    company.tickers[0],
    counted(filings.length, "filing"),
    asOf && `as of ${asOf}`,
    grid && (length ? `periods of ${length} months` : "balances"),
  ];
  const heading = `${printable(facts.filter(Boolean).join(" · "))}\n\n`;
  if (!grid) return `${heading}No segment figures.\n`;
  return `${heading}${grid.blocks
    .map((block) =>
      blockTable(
        block,
        grid.periods.map(({ periodEnd }) => periodEnd),
      ),
    )
    .join("")}${LEGEND}\n`;
}

function narrowed(history: CompanyHistory, { metric, months }: SeriesFlags): CompanyHistory {
  const named = metric === undefined ? history.series : history.series.filter(isMetricNamed(history.series, metric));
  if (named.length === 0 && metric !== undefined) {
    throw new Error(
      `it has no metric ${metric}; it has ${[...new Set(history.series.flatMap((one) => one.metric ?? []))].join(", ") || "none"}`,
    );
  }
  const isShown = (period: { months: Months | null }): boolean =>
    months === undefined || period.months === (months || null);
  const metrics = new Set(named.map((one) => one.metric));
  return {
    ...history,
    series: named.map((one) => ({ ...one, points: one.points.filter(isShown) })),
    reconciliations: history.reconciliations.filter((sum) => metrics.has(sum.metric) && isShown(sum)),
  };
}

function shown(file: string, history: CompanyHistory, flags: SeriesFlags): Iterable<string> {
  if (flags.format === "csv") return csvRows(CSV_COLUMNS, exportRows(history));
  if (flags.format === "table") return [readable(history, flags)];
  const { company, series, reconciliations, filings, warnings } = history;
  const figures = series.flatMap((one) => one.points.map((point) => figureOf(one, point)));
  const { name, cik, tickers, sic } = company;
  return [jsonLines([{ file, company: name, cik, tickers, sic, figures, reconciliations, filings, warnings }])];
}

export async function showSeries(companies: readonly string[], flags: SeriesFlags): Promise<void> {
  const folder = locationOf(flags);
  if (!mayBeWorkspace(folder))
    return fail(
      `${companies.join(", ")}: no such file, and there is no workspace in ${folder}; \`tenkay add\` makes one`,
    );
  return inWorkspace(flags, async (workspace) => {
    if (flags.format === "csv") await print(csvHeaderOf(CSV_COLUMNS));
    for (const company of companies) {
      try {
        const history = narrowed(await workspace.history(company, flags), flags);
        for (const piece of shown(company, history, flags)) await print(piece);
        for (const warning of history.warnings) tell(`warning: ${company}: ${warning}`);
      } catch (error) {
        fail(`${company}: ${messageOf(error)}`);
      }
    }
  });
}
