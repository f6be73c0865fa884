import { tickerName } from "../../edgar/companies.js";
import { paddedCik } from "../../edgar/listing.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { type Clues, type Company, companyKey, groupCompanies, labelOf, type Owner, UNKNOWN } from "./grouping.js";

type Names = Partial<Pick<Owner, "cik" | "ticker" | "name_key">>;

const MOST_SUGGESTED = 5;
const OWNER = ["id", "cik", "ticker", "name", "name_key", "sic", "moment"] as const;

/** All of them or, by index, those that share a CIK, ticker or name with `names`. */
async function cluesTo(database: Database, names?: readonly Names[]): Promise<Clues> {
  let filings = database.selectFrom("filings").innerJoin("analyses", "filing", "id").select(OWNER);
  let followed = database.selectFrom("followed").selectAll();
  let tickers = database.selectFrom("tickers").selectAll();
  if (names) {
    const [ciks, symbols, keys] = (["cik", "ticker", "name_key"] as const).map((field) => [
      ...new Set(names.flatMap((row) => row[field] ?? [])),
    ]) as [string[], string[], string[]];
    filings = filings.where((row) =>
      row.or([row("cik", "in", ciks), row("ticker", "in", symbols), row("name_key", "in", keys)]),
    );
    followed = followed.where((row) => row.or([row("cik", "in", ciks), row("name_key", "in", keys)]));
    tickers = tickers.where((row) => row.or([row("cik", "in", ciks), row("ticker", "in", symbols)]));
  }
  return {
    filings: await filings.execute(),
    followed: await followed.execute(),
    tickers: await tickers.orderBy("ticker").execute(),
  };
}

/** A ticker leads to a CIK, that to its names, and they to any other company that has them. */
async function companiesNear(database: Database, seeds: readonly Names[]): Promise<Company[]> {
  let clues = await cluesTo(database, seeds);
  for (let round = 0; round < 2; round++) clues = await cluesTo(database, [...seeds, ...Object.values(clues).flat()]);
  return groupCompanies(clues);
}

export async function listCompanies(database: Database): Promise<Company[]> {
  const companies = groupCompanies(await cluesTo(database));
  return companies.sort(
    (a, b) => labelOf(a).toLowerCase().localeCompare(labelOf(b).toLowerCase()) || a.id.localeCompare(b.id),
  );
}

export async function companyOfFiling(database: Database, id: string): Promise<Company | undefined> {
  const seeds = await database
    .selectFrom("filings")
    .select(["cik", "ticker", "name_key"])
    .where("id", "=", id)
    .execute();
  return (await companiesNear(database, seeds)).find(({ filings }) => filings.includes(id));
}

async function namedBy(database: Database, keys: readonly string[]): Promise<Company[]> {
  const near = await companiesNear(
    database,
    keys.map((name_key) => ({ name_key })),
  );
  return near.filter(({ name, aliases }) =>
    keys.some((key) => aliases.includes(`name:${key}`) || companyKey(name ?? "") === key),
  );
}

async function keysBeginning(database: Database, words: string): Promise<string[]> {
  const rows = await database
    .selectFrom("filings")
    .select("name_key")
    .union(database.selectFrom("followed").select("name_key").$castTo<{ name_key: string | null }>())
    .execute();
  return rows.flatMap(({ name_key }) => (name_key?.startsWith(`${words} `) ? name_key : []));
}

export const cikIn = (text: string): string | undefined => {
  const digits = /^(?:CIK)?\s?(\d{1,10})$/i.exec(text.trim())?.[1];
  return digits && paddedCik(digits);
};

/** By CIK, else by ticker, else by name, else by the first words of a name. */
export async function matchCompanies(database: Database, query: string): Promise<Company[]> {
  if (query === UNKNOWN) return (await listCompanies(database)).filter(({ id }) => id === UNKNOWN);
  const cik = cikIn(query);
  if (cik) return (await companiesNear(database, [{ cik }])).filter((company) => company.cik === cik);
  const plain = query.replace(/^(?:ticker|name):/, "");
  const [ticker, key] = [tickerName(plain), companyKey(plain)];
  const listed = await database.selectFrom("tickers").select("cik").where("ticker", "=", ticker).executeTakeFirst();
  const byTicker = (await companiesNear(database, [{ ticker }])).filter((company) =>
    listed ? company.cik === listed.cik : company.tickers.includes(ticker),
  );
  if (byTicker.length > 0) return byTicker;
  const byName = await namedBy(database, [key]);
  return byName.length > 0 ? byName : namedBy(database, await keysBeginning(database, key));
}

export async function findCompany(database: Database, query: string): Promise<Company> {
  const found = await matchCompanies(database, query);
  if (found.length === 1) return found[0] as Company;
  if (found.length === 0)
    throw new WorkspaceError(
      "unknown",
      `the workspace has no company ${query}; \`tenkay add\` adds one, and \`tenkay list\` shows those it has`,
    );
  const choices = found
    .slice(0, MOST_SUGGESTED)
    .map((company) => `${company.cik ?? company.id} for ${company.name ?? labelOf(company)}`);
  throw new WorkspaceError("ambiguous", `${query} could be ${found.length} companies; write ${choices.join(", or ")}`);
}
