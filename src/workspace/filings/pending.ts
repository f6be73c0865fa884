import type { Progress } from "../../models/options.js";
import { nameKey } from "../../segments/lexicon/words.js";
import type { Company } from "../companies/grouping.js";
import { activeCorrections } from "../corrections/log.js";
import type { Database } from "../database/schema.js";
import { currentAnalyser } from "./analyser.js";
import { analyse } from "./analysis.js";
import { storedDocument, whileStored, writeAnalysis } from "./store.js";

export interface AnalyseOptions {
  /** Also those that are up to date. */
  all?: boolean;
  onProgress?: (progress: Progress) => void;
}

type Step = () => Promise<void>;

/** One for each filing whose analyser has changed, or whose doubtful names the user has since added. */
async function stepsFor(database: Database, company: Company, all = false): Promise<Step[]> {
  const analyser = await currentAnalyser(database);
  const rows = await database.selectFrom("analyses").selectAll().where("filing", "in", company.filings).execute();
  const corrections = await activeCorrections(database, company);
  const known = new Set(corrections.flatMap((one) => (one.action === "add" ? one.segments.map(nameKey) : [])));
  return rows.flatMap((row) => {
    const applies = JSON.stringify((JSON.parse(row.doubtful) as string[]).filter((key) => known.has(key)));
    if (!all && row.analyser === analyser.version && row.known === applies) return [];
    return async () => {
      const analysis = analyse(await storedDocument(database, row.filing), analyser, known);
      await whileStored(database, row.filing, (transaction) => writeAnalysis(transaction, row.filing, analysis));
    };
  });
}

export async function countStale(database: Database, company: Company): Promise<number> {
  return (await stepsFor(database, company)).length;
}

/** Analyses the companies' stale filings again, and gives how many they were. */
export async function settle(
  database: Database,
  companies: readonly Company[],
  { all, onProgress }: AnalyseOptions = {},
): Promise<number> {
  const steps: Step[] = [];
  for (const company of companies) steps.push(...(await stepsFor(database, company, all)));
  for (const [done, step] of steps.entries()) {
    onProgress?.({ activity: "analysing", done, total: steps.length });
    await step();
  }
  return steps.length;
}
