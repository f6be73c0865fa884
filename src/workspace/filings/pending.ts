import { groupBy } from "../../collections.js";
import { nameKey } from "../../segments/lexicon/words.js";
import type { Company } from "../companies/grouping.js";
import { activeCorrections } from "../corrections/log.js";
import type { Database } from "../database/schema.js";
import { currentAnalyser } from "./analyser.js";
import { type Analysis, analyse } from "./analysis.js";
import { storedDocument, writeAnalysis } from "./store.js";

async function save(database: Database, filing: string, analysis: Analysis): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    // Another process may have removed it meanwhile.
    if (await transaction.selectFrom("filings").select("id").where("id", "=", filing).executeTakeFirst())
      await writeAnalysis(transaction, filing, analysis);
  });
}

/**
 * A filing's result depends on the analyser, on the names that the company tagged before it, and on those that the
 * user added. This analyses again the filings for which any of them has changed, so the order of adding never shows.
 */
export async function settle(database: Database, company: Company): Promise<void> {
  const analyser = await currentAnalyser(database);
  const rows = await database
    .selectFrom("analyses")
    .innerJoin("filings", "id", "filing")
    .select(["filing", "analyser", "moment", "tagged", "doubtful", "known", "public_at"])
    .where("filing", "in", company.filings)
    .orderBy("moment")
    .execute();
  const added = (await activeCorrections(database, company)).flatMap((one) =>
    one.action === "add" ? one.segments.map(nameKey) : [],
  );
  // `--as-of` leaves out a filing with no clock, so such a filing must teach nothing to one that has a clock.
  const known = { all: new Set(added), clocked: new Set(added) };
  for (const together of groupBy(rows, ({ moment }) => moment).values()) {
    for (const row of together) {
      const names = row.public_at === null ? known.all : known.clocked;
      const applies = JSON.stringify((JSON.parse(row.doubtful) as string[]).filter((key) => names.has(key)));
      if (row.analyser === analyser.version && row.known === applies) continue;
      const analysis = analyse(await storedDocument(database, row.filing), analyser, names);
      await save(database, row.filing, analysis);
      row.tagged = analysis.row.tagged;
    }
    for (const { tagged, public_at } of together) {
      for (const key of JSON.parse(tagged) as string[]) {
        known.all.add(key);
        if (public_at !== null) known.clocked.add(key);
      }
    }
  }
}
