import { companyOfFiling } from "../companies/find.js";
import { type Company, UNKNOWN } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { filingsOf, type StoredFiling } from "../history.js";
import { noFiling } from "./store.js";

export type CompanyName = Pick<Company, "id" | "name" | "tickers">;

export interface OwnedFiling extends StoredFiling {
  company: CompanyName;
}

const NOBODY: CompanyName = { id: UNKNOWN, name: null, tickers: [] };

export const nameOf = ({ id, name, tickers }: Company): CompanyName => ({ id, name, tickers });

/** In the order of `ids`. One that is not stored is left out. */
export async function ownedFilings(database: Database, ids: readonly string[]): Promise<OwnedFiling[]> {
  const stored = new Map((await filingsOf(database, { filings: [...ids] })).map((filing) => [filing.id, filing]));
  const owners: Company[] = [];
  const owned: OwnedFiling[] = [];
  for (const id of ids) {
    const filing = stored.get(id);
    const company = owners.find(({ filings }) => filings.includes(id)) ?? (await companyOfFiling(database, id));
    if (company) owners.push(company);
    if (filing) owned.push({ ...filing, company: company ? nameOf(company) : NOBODY });
  }
  return owned;
}

export async function ownedFiling(database: Database, id: string): Promise<OwnedFiling> {
  const [filing] = await ownedFilings(database, [id]);
  if (!filing) throw noFiling(id);
  return filing;
}

/** Of all companies, newest first. */
export async function latestFilings(database: Database, limit: number): Promise<OwnedFiling[]> {
  const rows = await database
    .selectFrom("analyses")
    .select("filing")
    .orderBy("moment", "desc")
    .orderBy("filing")
    .limit(limit)
    .execute();
  return ownedFilings(
    database,
    rows.map(({ filing }) => filing),
  );
}
