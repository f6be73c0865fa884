import { fetchByAccession } from "../../edgar/archives.js";
import type { EdgarClient } from "../../edgar/client.js";
import { fetchTickers, tickerName } from "../../edgar/companies.js";
import { EdgarError, stopsEveryRequest } from "../../edgar/errors.js";
import { formName } from "../../edgar/listing.js";
import type { Progress } from "../../models/options.js";
import { cikIn, findCompany, matchCompanies } from "../companies/find.js";
import { follow, markChecked, type Scope } from "../companies/follow.js";
import { companyKey } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { type AccessOptions, connectToEdgar } from "../edgar-access.js";
import { type Added, addCandidates, type Candidate } from "./pipeline.js";
import { edgarCandidate, fileCandidates, listedCandidate, type NamedFile, targetOf } from "./targets.js";

export interface AddOptions extends Scope, AccessOptions {
  /** Whose the files are that give no CIK: a CIK, or a ticker or name. */
  company?: string;
  encoding?: string;
  /** Take no text for a path, as a server must with what a request names. */
  edgarOnly?: boolean;
  /** How many filings to parse at once. Default: one for each core. */
  jobs?: number;
  onProgress?: (progress: Progress) => void;
  /** Called for each filing as soon as its fate is settled. */
  onFiling?: (added: Added) => void | Promise<void>;
}

async function assign(database: Database, ids: readonly string[], query: string): Promise<void> {
  const company = (await matchCompanies(database, query)).length > 0 ? await findCompany(database, query) : null;
  const cik = company?.cik ?? cikIn(query) ?? null;
  const name = company ? company.name : query;
  const owner = cik ? { cik } : { cik, ticker: company?.tickers[0] ?? null, name, name_key: name && companyKey(name) };
  const stored = await database.selectFrom("filings").select(["id", "cover"]).where("id", "in", ids).execute();
  const unnamed = stored.filter(({ cover }) => JSON.parse(cover).cik === null).map(({ id }) => id);
  await database.updateTable("filings").set(owner).where("id", "in", unnamed).execute();
}

/** Stores files, folders, accession numbers, and the filings of tickers and CIKs, which it then follows. */
export async function add(
  database: Database,
  targets: readonly (string | NamedFile)[],
  given: AddOptions = {},
): Promise<Added[]> {
  const options = { ...given, forms: given.forms?.map(formName) };
  const startedAt = Date.now();
  const results: Added[] = [];
  const candidates: Candidate[] = [];
  const followed = new Map<string, Candidate[]>();
  let client: EdgarClient | undefined;
  let tickers: Map<string, string> | undefined;

  async function report(added: Added): Promise<void> {
    results.push(added);
    await options.onFiling?.(added);
  }

  async function candidatesFor(text: string): Promise<Candidate[]> {
    const { kind, value } = targetOf(text, options.edgarOnly);
    if (kind === "path") return fileCandidates(value, options);
    client ??= await connectToEdgar(database, options);
    const edgar = client;
    if (kind === "accession") return [edgarCandidate(value, () => fetchByAccession(edgar, value))];
    if (kind === "ticker") tickers ??= await fetchTickers(edgar);
    const cik = kind === "cik" ? value : tickers?.get(tickerName(value));
    if (!cik)
      throw new EdgarError(
        "missing",
        "no such file, and the SEC lists no such ticker; for a company that no longer trades, give its CIK",
      );
    const own = (await follow(database, edgar, cik, options)).map((filing) => listedCandidate(edgar, filing));
    if (own.length === 0)
      options.onNotice?.(`${text} has no filings of those forms and dates; --forms and --since choose others`);
    followed.set(cik, own);
    return own;
  }

  for (const origin of targets) {
    if (typeof origin !== "string") {
      for (const file of fileCandidates(origin.path, options))
        candidates.push({ ...file, origin: origin.name, path: undefined });
      continue;
    }
    try {
      for (const candidate of await candidatesFor(origin)) candidates.push(candidate);
    } catch (error) {
      if (!(error instanceof EdgarError) || stopsEveryRequest(error)) throw error;
      await report({ origin, status: "failed", error: error.message });
    }
  }
  const before = results.length;
  for await (const added of addCandidates(database, candidates, options)) {
    await report(added);
    options.onProgress?.({ activity: "adding", done: results.length - before, total: candidates.length });
  }

  // `watch` takes up a company that is left unchecked.
  const failed = new Set(results.flatMap(({ status, origin }) => (status === "failed" ? origin : [])));
  for (const [cik, own] of followed)
    await markChecked(database, [cik], own.some(({ origin }) => failed.has(origin)) ? null : startedAt);
  const ids = results.flatMap((added) => ("id" in added ? added.id : []));
  if (options.company !== undefined) await assign(database, ids, options.company);
  return results;
}
