import { findDate } from "../document/dates.js";
import type { Document, IsoDate } from "../document/types.js";
import type { SnapshotOptions } from "../segments/series/snapshot.js";
import { type AddOptions, add } from "./adding/add.js";
import type { Added } from "./adding/pipeline.js";
import type { NamedFile } from "./adding/targets.js";
import { findCompany, listCompanies } from "./companies/find.js";
import type { Company } from "./companies/grouping.js";
import { remove } from "./companies/remove.js";
import { type Comparison, compare, type Selection } from "./compare.js";
import { type CorrectOptions, correct } from "./corrections/correct.js";
import { correctionLog, type EditOptions, type LoggedCorrection, undoCorrection } from "./corrections/log.js";
import type { CorrectionRequest } from "./corrections/requests.js";
import type { OpenOptions } from "./database/open.js";
import type { Database } from "./database/schema.js";
import { knownContact, saveContact } from "./edgar-access.js";
import { WorkspaceError } from "./errors.js";
import type { ExportFormat, ExportOptions } from "./export/export.js";
import { retrainAnalyser } from "./filings/analyser.js";
import { latestFilings, type OwnedFiling, ownedFiling } from "./filings/latest.js";
import { type AnalyseOptions, countStale, settle } from "./filings/pending.js";
import { readOriginal, storedDocument } from "./filings/store.js";
import type { ForecastRowsResult } from "./forecast-rows.js";
import { type CompanyHistory, filingsOf, historyOf, type StoredFiling } from "./history.js";
import { locationOf } from "./location.js";
import { ReviewQueue } from "./review/queue.js";
import { indexPending, unindexedFilings } from "./search/indexing.js";
import type { SearchOptions, SearchResult } from "./search/search.js";
import type { ForecastRowsOptions } from "./targets/request.js";
import { type Doubt, DoubtFinder } from "./views/doubts.js";
import { Forecasts } from "./views/forecasts.js";
import { Originals } from "./views/originals.js";
import { Risks } from "./views/risks.js";
import { type Sheet, type SheetOptions, sheetOf } from "./views/sheet.js";
import { type WatchOptions, watch } from "./watching/watch.js";

/** Dates are compared as text, so another spelling would give a wrong answer and no error. */
function checkDate(date: IsoDate | undefined): void {
  if (date !== undefined && findDate(date) !== date)
    throw new WorkspaceError("input", `${date} is not a date; write it as YYYY-MM-DD`);
}

/** Stored filings, their results and the user's corrections. A company is named by CIK, ticker or name. */
export class Workspace {
  readonly pages: ReviewQueue;
  readonly originals: Originals;
  readonly risks: Risks;
  readonly forecasts: Forecasts;
  private readonly doubtFinder: DoubtFinder;

  private constructor(private readonly database: Database) {
    this.pages = new ReviewQueue(database);
    this.originals = new Originals(database);
    this.risks = new Risks(database, this.originals);
    this.forecasts = new Forecasts(database, this.originals);
    this.doubtFinder = new DoubtFinder(database);
  }

  /** `location` is a folder or a `postgres://` address. Any number of processes may have one open. */
  static async open(location: string = locationOf(), options: OpenOptions = {}): Promise<Workspace> {
    // Loaded here, so that a program with no workspace does not wait for the query builder.
    const { openDatabase } = await import("./database/open.js");
    return new Workspace(await openDatabase(location, options));
  }

  /** Copies all of it to a new workspace in a folder or a database, while it stays in use. Gives how many filings. */
  async copyTo(location: string, { onProgress }: Pick<AddOptions, "onProgress"> = {}): Promise<number> {
    const [{ copyDatabase }, target] = [await import("./database/copy.js"), await Workspace.open(location)];
    return copyDatabase(this.database, target.database, onProgress).finally(() => target.close());
  }

  async add(targets: readonly (string | NamedFile)[], options: AddOptions = {}): Promise<Added[]> {
    checkDate(options.since);
    return add(this.database, [targets].flat(), options);
  }

  remove(companyOrFiling: string): Promise<number> {
    return remove(this.database, companyOrFiling);
  }

  watch(options: WatchOptions): Promise<void> {
    return watch(this.database, options);
  }

  /** The contact that is sent to the SEC, if there is one. */
  contact(): Promise<string | undefined> {
    return knownContact(this.database);
  }

  setContact(contact: string): Promise<void> {
    return saveContact(this.database, contact);
  }

  company(company: string): Promise<Company> {
    return findCompany(this.database, company);
  }

  companies(): Promise<Company[]> {
    return listCompanies(this.database);
  }

  async filings(company: string): Promise<StoredFiling[]> {
    return filingsOf(this.database, await this.company(company));
  }

  filing(id: string): Promise<OwnedFiling> {
    return ownedFiling(this.database, id);
  }

  /** Of all companies, newest first. */
  latest(limit = 20): Promise<OwnedFiling[]> {
    return latestFilings(this.database, limit);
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
    return historyOf(this.database, await this.company(company), asOf);
  }

  async sheet(company: string, options: SheetOptions = {}): Promise<Sheet> {
    checkDate(options.asOf);
    return sheetOf(this.database, await this.company(company), options);
  }

  /** What a person should look at in the series, latest first. */
  doubts(): Promise<Doubt[]> {
    return this.doubtFinder.all();
  }

  /** It first indexes what is not yet indexed, unless `index` is false. */
  async search(query: string, options: SearchOptions & { index?: boolean } = {}): Promise<SearchResult> {
    if (options.index !== false) await indexPending(this.database, this.originals);
    return (await import("./search/search.js")).search(this.database, query, options);
  }

  /** How many filings wait to be analysed again, and to be indexed for search. */
  async pending(): Promise<{ stale: number; unindexed: number }> {
    let stale = 0;
    for (const company of await this.companies()) stale += await countStale(this.database, company);
    return { stale, unindexed: (await unindexedFilings(this.database)).length };
  }

  /** Does now what reading would otherwise do first. Gives how many filings it analysed and indexed. */
  async refresh(options: AnalyseOptions & { company?: string } = {}): Promise<{ analysed: number; indexed: number }> {
    const companies = options.company === undefined ? await this.companies() : [await this.company(options.company)];
    const analysed = await settle(this.database, companies, options);
    return { analysed, indexed: await indexPending(this.database, this.originals, options.onProgress) };
  }

  async compare(options: Selection & SnapshotOptions = {}): Promise<Comparison> {
    checkDate(options.asOf);
    return compare(this.database, options);
  }

  async export(path: string, options: ExportOptions = {}): Promise<number> {
    checkDate(options.asOf);
    return (await import("./export/export.js")).exportSeries(this.database, path, options);
  }

  async exportBytes(format: ExportFormat, selection: Selection = {}): Promise<Uint8Array> {
    checkDate(selection.asOf);
    return (await import("./export/export.js")).exportBytes(this.database, format, selection);
  }

  /** Writes an Item of each stored 10-K beside its targets, as rows to train a forecaster on. */
  async forecastRows(options: ForecastRowsOptions): Promise<ForecastRowsResult> {
    checkDate(options.asOf);
    return (await import("./forecast-rows.js")).writeForecastRows(this.database, options);
  }

  async correct(company: string, request: CorrectionRequest, options: CorrectOptions = {}): Promise<LoggedCorrection> {
    checkDate(request.periodEnd);
    checkDate(options.asOf);
    return correct(this.database, await this.company(company), request, options);
  }

  async corrections(company: string): Promise<LoggedCorrection[]> {
    return correctionLog(this.database, await this.company(company));
  }

  async undo(correction: number, { company, revision }: EditOptions & { company?: string } = {}): Promise<void> {
    const owner = company === undefined ? undefined : await this.company(company);
    return undoCorrection(this.database, correction, { company: owner, revision });
  }

  /** Fits the classifier to the segments that were added or rejected, and gives how many names those are. */
  retrain(): Promise<number> {
    return retrainAnalyser(this.database);
  }

  close(): Promise<void> {
    return this.database.destroy();
  }
}
