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

/** Analyses again the company's filings whose analyser has changed, or whose doubtful names the user has since added. */
export async function settle(database: Database, company: Company): Promise<void> {
  const analyser = await currentAnalyser(database);
  const rows = await database.selectFrom("analyses").selectAll().where("filing", "in", company.filings).execute();
  const corrections = await activeCorrections(database, company);
  const known = new Set(corrections.flatMap((one) => (one.action === "add" ? one.segments.map(nameKey) : [])));
  for (const row of rows) {
    const applies = JSON.stringify((JSON.parse(row.doubtful) as string[]).filter((key) => known.has(key)));
    if (row.analyser === analyser.version && row.known === applies) continue;
    await save(database, row.filing, analyse(await storedDocument(database, row.filing), analyser, known));
  }
}
