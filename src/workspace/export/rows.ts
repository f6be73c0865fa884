import type { Span } from "../../document/types.js";
import type { CsvColumns } from "../../rows/write-csv.js";
import type { ParquetType } from "../../rows/write-parquet.js";
import type { Series, SeriesPoint } from "../../segments/series/types.js";
import type { CompanyHistory, StoredFiling } from "../history.js";

type Value = string | number | boolean | null | undefined;

interface Subject extends Pick<CompanyHistory, "company"> {
  series: Series;
  point: SeriesPoint;
  /** For a derived point, the year's. */
  filing: StoredFiling | undefined;
  span: Span | undefined;
}

const COLUMNS: Record<string, [ParquetType, (subject: Subject) => Value]> = {
  company: ["text", ({ company }) => company.name],
  cik: ["text", ({ company }) => company.cik],
  ticker: ["text", ({ company }) => company.tickers[0]],
  sic: ["text", ({ company }) => company.sic],
  segment: ["text", ({ series }) => series.segment],
  kind: ["text", ({ series }) => series.kind],
  metric: ["text", ({ series }) => series.metric],
  periodEnd: ["text", ({ point }) => point.periodEnd],
  months: ["integer", ({ point }) => point.months],
  fiscalYear: ["integer", ({ point }) => point.fiscal?.year],
  fiscalQuarter: ["integer", ({ point }) => point.fiscal?.quarter],
  value: ["number", ({ point }) => point.value],
  currency: ["text", ({ series }) => series.currency],
  growth: ["number", ({ point }) => point.growth],
  margin: ["number", ({ point }) => point.margin],
  derived: ["boolean", ({ point }) => point.derived],
  preliminary: ["boolean", ({ point }) => point.preliminary],
  recast: ["boolean", ({ point }) => point.recast],
  corrected: ["boolean", ({ point }) => point.corrected],
  superseded: ["boolean", ({ point }) => point.superseded],
  printedSegment: ["text", ({ point }) => point.sources[0]?.figure.segment],
  printedMetric: ["text", ({ point }) => point.sources[0]?.figure.metric],
  filing: ["text", ({ filing }) => filing?.id],
  form: ["text", ({ filing }) => filing?.cover.form],
  accession: ["text", ({ filing }) => filing?.cover.accession],
  filed: ["text", ({ filing }) => filing?.cover.filed],
  publicAt: ["text", ({ filing }) => filing?.cover.publicAt],
  url: ["text", ({ filing }) => filing?.url],
  spanStart: ["integer", ({ span }) => span?.[0]],
  spanEnd: ["integer", ({ span }) => span?.[1]],
};

export type ExportRow = Record<string, Value>;
export const COLUMN_TYPES: Record<string, ParquetType> = Object.fromEntries(
  Object.entries(COLUMNS).map(([name, [type]]) => [name, type]),
);

export const CSV_COLUMNS: CsvColumns<ExportRow> = Object.fromEntries(
  Object.keys(COLUMN_TYPES).map((name) => [
    name,
    ({ [name]: value }: ExportRow) => (typeof value === "boolean" ? String(value) : value),
  ]),
);

/** One row for each point. */
export function exportRows({ company, series: all, filings }: CompanyHistory): ExportRow[] {
  const byId = new Map<string | null | undefined, StoredFiling>(filings.map((filing) => [filing.id, filing]));
  return all.flatMap((series) =>
    series.points.map((point) => {
      const [source] = point.sources;
      const subject = {
        company,
        series,
        point,
        filing: byId.get(source?.filing),
        span: point.derived ? undefined : source?.figure.span,
      };
      return Object.fromEntries(Object.entries(COLUMNS).map(([name, [, get]]) => [name, get(subject) ?? null]));
    }),
  );
}
