import { ACCESSION } from "../../edgar/listing.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { neverFetch } from "../watching/missed.js";
import { findCompany } from "./find.js";

/** As long as `tenkay list` prints it, or longer. */
const FILING_ID = /^[0-9a-f]{12,64}$/;

async function removeFiling(database: Database, target: string): Promise<number> {
  const found = await database
    .selectFrom("filings")
    .select(["id", "accession"])
    .where((row) => row.or([row("accession", "=", target), row("id", "like", `${target}%`)]))
    .execute();
  const [filing] = found;
  if (!filing || found.length > 1)
    throw new WorkspaceError(
      "unknown",
      `the workspace has no one filing ${target}; \`tenkay list COMPANY\` shows those it has`,
    );
  await database.transaction().execute(async (transaction) => {
    await transaction.deleteFrom("filings").where("id", "=", filing.id).execute();
    if (filing.accession) await neverFetch(transaction, filing.accession);
  });
  return 1;
}

/** Removes a filing, or a company's filings and its following. Corrections stay. Gives how many filings went. */
export async function remove(database: Database, target: string): Promise<number> {
  if (FILING_ID.test(target) || ACCESSION.exec(target)?.[0] === target) return removeFiling(database, target);
  return database.transaction().execute(async (transaction) => {
    const { id, filings } = await findCompany(transaction, target);
    await transaction.deleteFrom("filings").where("id", "in", filings).execute();
    await transaction.deleteFrom("followed").where("cik", "=", id).execute();
    await transaction.deleteFrom("tickers").where("cik", "=", id).execute();
    return filings.length;
  });
}
