import { groupBy } from "../../collections.js";
import { tickerName } from "../../edgar/companies.js";
import { fetchCompanyFacts } from "../../edgar/company-facts.js";
import { EdgarError } from "../../edgar/errors.js";
import { readCompanyFacts, yearsInFacts } from "../../forecast/targets/facts.js";
import { readFundamentals } from "../../forecast/targets/fundamentals.js";
import { type Prices, readPrices } from "../../forecast/targets/prices.js";
import type { FiscalYear } from "../../forecast/targets/types.js";
import { RowsError } from "../../rows/errors.js";
import { cikIn } from "../companies/find.js";
import { type Company, companyKey, labelOf } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { type AccessOptions, connectToEdgar } from "../edgar-access.js";
import { fileFinder } from "./files.js";

export interface SourceOptions extends AccessOptions {
  /** A folder of daily prices, with a file for each company; or one such file. */
  prices?: string;
  /** A table with a row for each company and fiscal year. */
  fundamentals?: string;
  /** A folder of EDGAR's company facts, saved as JSON; or one such file. */
  facts?: string;
  /** Fetch the company facts. */
  edgar?: boolean;
  /** Of the prices and the fundamentals. */
  encoding?: string;
}

/** Gives nothing for a company that it does not know. */
export type Source<Data> = (company: Company) => Promise<Data | undefined>;

export function priceSource({ prices, encoding }: SourceOptions, owner: Company | undefined): Source<Prices> {
  const find = prices === undefined ? undefined : fileFinder(prices, owner);
  return async (company) => {
    const file = find?.(company);
    return file === undefined ? undefined : readPrices(file, { encoding });
  };
}

async function tableSource(path: string, encoding: string | undefined): Promise<Source<FiscalYear[]>> {
  const claims = (await readFundamentals(path, { encoding })).flatMap(({ cik, ticker, name, years }) => {
    // A column named "company" may hold any of the three.
    const ownCik = cikIn(cik ?? name ?? "");
    const symbol = ticker ?? name;
    const keys = [ownCik, symbol && `ticker:${tickerName(symbol)}`, name && `name:${companyKey(name)}`];
    return keys.flatMap((key) => (key ? { key, cik: ownCik, years } : []));
  });
  const byKey = groupBy(claims, ({ key }) => key);
  return async (company) => {
    const keys = [
      company.id,
      ...company.tickers.map((ticker) => `ticker:${tickerName(ticker)}`),
      `name:${companyKey(company.name ?? "")}`,
    ];
    // Tickers pass from one company to another, and CIKs do not.
    const [first, second] =
      keys
        .map((key) => (byKey.get(key) ?? []).filter(({ cik }) => !cik || !company.cik || cik === company.cik))
        .find(({ length }) => length > 0) ?? [];
    if (second)
      throw new RowsError(path, {}, `more than one of its companies could be ${labelOf(company)}; add a cik column`);
    return first?.years;
  };
}

function factsSource(path: string, owner: Company | undefined): Source<FiscalYear[]> {
  const find = fileFinder(path, owner);
  return async (company) => {
    const file = find(company);
    if (file === undefined) return undefined;
    const facts = await readCompanyFacts(file);
    if (company.cik && facts.cik !== company.cik)
      throw new RowsError(
        file,
        {},
        `the facts are of CIK ${facts.cik}, and ${labelOf(company)} is ${company.cik}; give its own`,
      );
    return yearsInFacts(facts);
  };
}

export async function yearSource(
  database: Database,
  options: SourceOptions,
  owner: Company | undefined,
): Promise<Source<FiscalYear[]>> {
  if (options.fundamentals !== undefined) return tableSource(options.fundamentals, options.encoding);
  if (options.facts !== undefined) return factsSource(options.facts, owner);
  const client = await connectToEdgar(database, options);
  return async ({ cik }) => {
    try {
      return cik ? yearsInFacts(await fetchCompanyFacts(client, cik)) : undefined;
    } catch (error) {
      if (error instanceof EdgarError && error.code === "missing") return undefined;
      throw error;
    }
  };
}
