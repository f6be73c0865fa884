import { basename } from "node:path";
import { wasPublicBy } from "../document/as-of.js";
import type { Cover, IsoDate } from "../document/types.js";
import { filingPage } from "../edgar/listing.js";
import { buildHistory } from "../segments/series/series.js";
import type { History, Report } from "../segments/series/types.js";
import { type Company, UNKNOWN } from "./companies/grouping.js";
import { activeCorrections } from "./corrections/log.js";
import type { Database } from "./database/schema.js";
import { WorkspaceError } from "./errors.js";
import type { Result } from "./filings/analysis.js";
import { settle } from "./filings/pending.js";

export interface StoredFiling {
  id: string;
  cover: Cover;
  /** The path or accession number that it was added by. */
  origin: string;
  /** Its page on the SEC's site, if it has an accession number. */
  url: string | null;
  analyser: string;
}

export interface CompanyHistory extends History {
  company: Company;
  /** Those that it is built from, oldest first. */
  filings: StoredFiling[];
}

export const withoutPath = <Filing extends StoredFiling>(filing: Filing): Filing => ({
  ...filing,
  origin: basename(filing.origin),
});

export async function filingsOf(database: Database, { filings }: Pick<Company, "filings">): Promise<StoredFiling[]> {
  const rows = await database
    .selectFrom("filings")
    .innerJoin("analyses", "filing", "id")
    .select(["id", "cover", "origin", "analyser", "cik", "accession"])
    .where("id", "in", filings)
    .orderBy("moment")
    .orderBy("id")
    .execute();
  return rows.map(({ id, cover, origin, analyser, cik, accession }) => ({
    id,
    cover: JSON.parse(cover),
    origin,
    analyser,
    url: cik && accession ? filingPage({ cik, accession }) : null,
  }));
}

/** Brings the company's analyses up to date first. */
export async function reportsOf(database: Database, company: Company): Promise<(Report & Result)[]> {
  if (company.id === UNKNOWN)
    throw new WorkspaceError(
      "input",
      "those filings name no company, so they have no series; add them again with --company",
    );
  await settle(database, [company]);
  const rows = await database
    .selectFrom("results")
    .innerJoin("filings", "id", "filing")
    .select(["id", "cover", "result"])
    .where("id", "in", company.filings)
    .execute();
  return rows.map(({ id, cover, result }) => ({ id, cover: JSON.parse(cover), ...JSON.parse(result) }));
}

export async function historyOf(database: Database, company: Company, asOf?: IsoDate): Promise<CompanyHistory> {
  const reports = await reportsOf(database, company);
  const history = buildHistory(reports, { asOf, corrections: await activeCorrections(database, company) });
  const filings = (await filingsOf(database, company)).filter(
    ({ cover }) => asOf === undefined || wasPublicBy(cover, asOf),
  );
  const used = new Set(filings.map(({ id }) => id));
  const unplaced = reports.flatMap(({ id, figures, unscaled }) =>
    used.has(id as string) ? [...unscaled, ...figures.filter(({ periodEnd }) => periodEnd === null)] : [],
  );
  const warnings =
    unplaced.length > 0
      ? [`${unplaced.length} figures are left out, because their tables establish no scale or no period`]
      : [];
  return { company, filings, ...history, warnings: [...history.warnings, ...warnings] };
}
