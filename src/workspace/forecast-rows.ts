import { countsLine } from "../collections.js";
import { wasPublicBy } from "../document/as-of.js";
import { FilingError } from "../document/errors.js";
import type { Cover, IsoDate } from "../document/types.js";
import { EdgarError, stopsEveryRequest } from "../edgar/errors.js";
import { type ItemChoice, type ItemGap, itemText } from "../forecast/rows/item-text.js";
import { kpiAround } from "../forecast/targets/kpis.js";
import type { Prices } from "../forecast/targets/prices.js";
import type { FiscalYear, NoTarget, Target, TargetGap } from "../forecast/targets/types.js";
import { volatilityAround } from "../forecast/targets/volatility.js";
import { writeAtomically } from "../models/atomic-write.js";
import { RowsError } from "../rows/errors.js";
import { type Company, labelOf } from "./companies/grouping.js";
import { selectCompanies } from "./compare.js";
import type { Database } from "./database/schema.js";
import { WorkspaceError } from "./errors.js";
import { storedDocument } from "./filings/store.js";
import { filingsOf, type StoredFiling } from "./history.js";
import type { JoinedRow } from "./targets/layout.js";
import { type ForecastRowsOptions, requestOf, type TargetName } from "./targets/request.js";
import { priceSource, type Source, yearSource } from "./targets/sources.js";

export type LeftOut =
  TargetGap | ItemGap | "amendment" | "no filing date" | "not public yet" | "duplicate" | "unreadable filing";
type Counts<Reason extends string> = Partial<Record<Reason, number>>;

export interface ForecastRowsResult {
  /** How many were written. */
  rows: number;
  /** How many 10-Ks gave no row, each under the first reason met. */
  leftOut: Counts<LeftOut>;
  /** For each of several targets, how many of the written rows lack it. */
  empty: Partial<Record<TargetName, Counts<TargetGap>>>;
  warnings: string[];
  /** What could not be read or fetched. The other companies were not held up. */
  errors: string[];
}

interface CompanyData {
  prices?: Prices;
  years?: FiscalYear[];
  reports: Cover[];
}

/** Not the 10-KSB, which numbers its Items otherwise, nor the 10-KT, which covers part of a year. */
const ANNUAL_REPORT = /^10-K(?:405)?(\/A)?$/;

function count<Reason extends string>(counts: Counts<Reason>, reason: Reason): Counts<Reason> {
  return Object.assign(counts, { [reason]: (counts[reason] ?? 0) + 1 });
}

class Join {
  readonly result: ForecastRowsResult = { rows: 0, leftOut: {}, empty: {}, warnings: [], errors: [] };

  constructor(
    private readonly database: Database,
    private readonly request: { item: ItemChoice; targets: TargetName[]; asOf?: IsoDate; days?: number },
    private readonly sources: { prices: Source<Prices>; years?: Source<FiscalYear[]> },
  ) {}

  async *rowsOf(company: Company): AsyncGenerator<JoinedRow> {
    const filings = (await filingsOf(this.database, company)).filter(({ cover }) =>
      ANNUAL_REPORT.test(cover.form ?? ""),
    );
    if (filings.length === 0) return;
    const data: CompanyData = {
      prices: await this.attempt(this.sources.prices(company)),
      years: await this.attempt(this.sources.years?.(company)),
      reports: filings.map(({ cover }) => cover),
    };
    for (const warning of data.prices?.warnings ?? []) this.warn(warning);
    const dates = new Set<IsoDate | null>();
    for (const filing of filings) {
      const row = dates.has(filing.cover.filed) ? "duplicate" : await this.rowOf(company, filing, data);
      if (typeof row === "string") count(this.result.leftOut, row);
      else {
        dates.add(row.date);
        yield row;
      }
    }
  }

  private async rowOf(company: Company, { id, cover }: StoredFiling, data: CompanyData): Promise<JoinedRow | LeftOut> {
    const { item, targets, asOf } = this.request;
    const { form, filed: date, period } = cover;
    if (form?.endsWith("/A")) return "amendment";
    if (!date) return "no filing date";
    if (asOf !== undefined && !wasPublicBy(cover, asOf)) return "not public yet";
    const outcomes = targets.map((name) => ({ name, ...this.targetOf(name, { period, filed: date }, data) }));
    const gaps = outcomes.filter((outcome) => "reason" in outcome);
    if (gaps[0] && gaps.length === targets.length) return gaps[0].reason;

    const document = await this.attempt(storedDocument(this.database, id));
    if (!document) return "unreadable filing";
    const body = itemText(document, item);
    if ("reason" in body) return body.reason;
    for (const { name, reason } of gaps) this.result.empty[name] = count(this.result.empty[name] ?? {}, reason);
    const known = new Map(outcomes.filter((outcome) => "target" in outcome).map((outcome) => [outcome.name, outcome]));
    return {
      company: labelOf(company),
      date,
      targets: known,
      filing: id,
      item,
      text: body.prose.text,
      spans: body.spans,
    };
  }

  private targetOf(
    name: TargetName,
    report: { period: IsoDate | null; filed: IsoDate },
    { prices, years, reports }: CompanyData,
  ): Target | NoTarget {
    if (name === "volatility")
      return prices ? volatilityAround(prices, report.filed, this.request) : { reason: "no prices" };
    if (!years) return { reason: "no fundamentals" };
    const outcome = kpiAround(name, years, report, { prices, reports, asOf: this.request.asOf });
    if ("reason" in outcome && outcome.reason === "no market value" && prices?.whyNotTraded)
      this.warn(prices.whyNotTraded);
    return outcome;
  }

  private warn(warning: string): void {
    if (!this.result.warnings.includes(warning)) this.result.warnings.push(warning);
  }

  private async attempt<Data>(work: Promise<Data> | undefined): Promise<Data | undefined> {
    try {
      return await work;
    } catch (error) {
      const isOfOneInput = error instanceof RowsError || error instanceof FilingError || error instanceof EdgarError;
      if (!isOfOneInput || stopsEveryRequest(error)) throw error;
      this.result.errors.push(error.message);
      return undefined;
    }
  }
}

function noRows({ leftOut, errors, warnings }: ForecastRowsResult): WorkspaceError {
  const why = countsLine(leftOut);
  const problem = why
    ? `every 10-K was left out (${why})`
    : "no 10-K is stored for those companies; `tenkay add` adds some";
  return new WorkspaceError("unknown", [problem, ...[...errors, ...warnings].slice(0, 1)].join("; "));
}

/** Writes an Item of each stored 10-K beside its targets. One filing's text is in memory at a time. */
export async function writeForecastRows(database: Database, options: ForecastRowsOptions): Promise<ForecastRowsResult> {
  const { format, item, targets, needsYears } = requestOf(options);
  const companies = await selectCompanies(database, options);
  const owner = companies.length === 1 && options.companies?.length ? companies[0] : undefined;
  const join = new Join(
    database,
    { item, targets, asOf: options.asOf, days: options.days },
    { prices: priceSource(options, owner), years: needsYears ? await yearSource(database, options, owner) : undefined },
  );
  const { result } = join;

  async function* lines(): AsyncGenerator<Uint8Array> {
    for (const company of companies) {
      for await (const row of join.rowsOf(company)) {
        options.signal?.throwIfAborted();
        yield Buffer.from(format(row, targets, result.rows++ === 0));
      }
    }
    if (result.rows === 0) throw noRows(result);
  }

  await writeAtomically(options.out, lines());
  return result;
}
