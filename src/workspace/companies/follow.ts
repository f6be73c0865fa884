import { addDays, newYorkDate } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import type { EdgarClient } from "../../edgar/client.js";
import { fetchCompany, tickerName } from "../../edgar/companies.js";
import { isWanted, type Listed, USUAL_FORMS } from "../../edgar/listing.js";
import type { Database } from "../database/schema.js";
import { companyKey } from "./grouping.js";

export interface Scope {
  /** Default: 10-K, 10-Q, and the 8-Ks that report results. */
  forms?: readonly string[];
  /** The first filing date. Default, from EDGAR: five years ago. */
  since?: IsoDate;
}

const USUAL_DAYS = 5 * 365 + 1;

/** Follows a company, and gives its filings in scope, oldest first. A company's scope only ever widens. */
export async function follow(database: Database, client: EdgarClient, cik: string, scope: Scope): Promise<Listed[]> {
  const before = await database
    .selectFrom("followed")
    .select(["forms", "since"])
    .where("cik", "=", cik)
    .executeTakeFirst();
  const formsBefore: string[] | undefined = before && JSON.parse(before.forms);
  const today = newYorkDate(Date.now());
  const { forms = formsBefore ?? USUAL_FORMS, since = before?.since ?? addDays(today, -USUAL_DAYS) } = scope;
  const { profile, filings } = await fetchCompany(client, cik, since);
  const { name, sic, industry, tickers } = profile;
  const row = {
    name,
    name_key: companyKey(name),
    sic,
    industry,
    forms: JSON.stringify([...new Set([...(formsBefore ?? []), ...forms])]),
    since: [since, before?.since ?? since].sort()[0] as IsoDate,
  };
  await database.transaction().execute(async (transaction) => {
    await transaction
      .insertInto("followed")
      .values({ cik, ...row, checked_at: null, indexed_through: addDays(today, -1) })
      .onConflict((conflict) => conflict.column("cik").doUpdateSet(row))
      .execute();
    for (const ticker of tickers.map(tickerName)) {
      await transaction
        .insertInto("tickers")
        .values({ ticker, cik })
        .onConflict((conflict) => conflict.column("ticker").doUpdateSet({ cik }))
        .execute();
    }
  });
  return filings.filter((filing) => isWanted(filing, forms)).reverse();
}

export async function markChecked(database: Database, ciks: readonly string[], instant: number | null): Promise<void> {
  await database
    .updateTable("followed")
    .set({ checked_at: instant === null ? null : new Date(instant).toISOString() })
    .where("cik", "in", ciks)
    .execute();
}
