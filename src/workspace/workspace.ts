import { findDate } from "../document/dates.js";
import type { Document, IsoDate } from "../document/types.js";
import type { SnapshotOptions } from "../segments/series/snapshot.js";
import { type AddOptions, add } from "./adding/add.js";
import type { Added } from "./adding/pipeline.js";
import { findCompany, listCompanies } from "./companies/find.js";
import type { Company } from "./companies/grouping.js";
import { remove } from "./companies/remove.js";
import { type Comparison, compare, type Selection } from "./compare.js";
import { correctionLog, type LoggedCorrection, logCorrection, undoCorrection } from "./corrections/log.js";
import { type CorrectionRequest, correctionFor } from "./corrections/requests.js";
import type { Database } from "./database/schema.js";
import { WorkspaceError } from "./errors.js";
import type { ExportOptions } from "./export/export.js";
import { retrainAnalyser } from "./filings/analyser.js";
import { readOriginal, storedDocument } from "./filings/store.js";
import { usualFolder } from "./folder.js";
import type { ForecastRowsResult } from "./forecast-rows.js";
import { type CompanyHistory, filingsOf, historyOf, type StoredFiling } from "./history.js";
import { ReviewQueue } from "./review/queue.js";
import type { ForecastRowsOptions } from "./targets/request.js";
import { type WatchOptions, watch } from "./watching/watch.js";

/** Dates are compared as text, so another spelling would give a wrong answer and no error. */
function checkDate(date: IsoDate | undefined): void {
  if (date !== undefined && findDate(date) !== date)
    throw new WorkspaceError("input", `${date} is not a date; write it as YYYY-MM-DD`);
}

/** Stored filings, their results and the user's corrections. A company is named by CIK, ticker or name. */
export class Workspace {
  readonly pages: ReviewQueue;

  private constructor(private readonly database: Database) {
    this.pages = new ReviewQueue(database);
  }

  /** Makes it if need be. Any number of processes may have one open. */
  static async open(folder: string = usualFolder()): Promise<Workspace> {
    // Loaded here, so that a program with no workspace needs no native SQLite.
    const { openDatabase } = await import("./database/open.js");
    return new Workspace(await openDatabase(folder));
  }

  async add(targets: readonly string[], options: AddOptions = {}): Promise<Added[]> {
    checkDate(options.since);
    return add(this.database, [targets].flat(), options);
  }

  remove(companyOrFiling: string): Promise<number> {
    return remove(this.database, companyOrFiling);
  }

  watch(options: WatchOptions): Promise<void> {
    return watch(this.database, options);
  }

  companies(): Promise<Company[]> {
    return listCompanies(this.database);
  }

  async filings(company: string): Promise<StoredFiling[]> {
    return filingsOf(this.database, await findCompany(this.database, company));
  }

  /** The file as it was added, unzipped. */
  async original(filing: string): Promise<Uint8Array> {
    return (await readOriginal(this.database, filing)).bytes;
  }

  /** What a source's span points into. */
  document(filing: string): Promise<Document> {
    return storedDocument(this.database, filing);
  }

  async history(company: string, { asOf }: { asOf?: IsoDate } = {}): Promise<CompanyHistory> {
    checkDate(asOf);
    return historyOf(this.database, await findCompany(this.database, company), asOf);
  }

  async compare(options: Selection & SnapshotOptions = {}): Promise<Comparison> {
    checkDate(options.asOf);
    return compare(this.database, options);
  }

  async export(path: string, options: ExportOptions = {}): Promise<number> {
    checkDate(options.asOf);
    return (await import("./export/export.js")).exportSeries(this.database, path, options);
  }

  /** Writes an Item of each stored 10-K beside its targets, as rows to train a forecaster on. */
  async forecastRows(options: ForecastRowsOptions): Promise<ForecastRowsResult> {
    checkDate(options.asOf);
    return (await import("./forecast-rows.js")).writeForecastRows(this.database, options);
  }

  async correct(company: string, request: CorrectionRequest): Promise<LoggedCorrection> {
    checkDate(request.periodEnd);
    const history = await this.history(company);
    return logCorrection(this.database, history.company, correctionFor(history, request));
  }

  async corrections(company: string): Promise<LoggedCorrection[]> {
    return correctionLog(this.database, await findCompany(this.database, company));
  }

  undo(correction: number): Promise<void> {
    return undoCorrection(this.database, correction);
  }

  /** Fits the classifier to the segments that were added or rejected, and gives how many names those are. */
  retrain(): Promise<number> {
    return retrainAnalyser(this.database);
  }

  close(): Promise<void> {
    return this.database.destroy();
  }
}
