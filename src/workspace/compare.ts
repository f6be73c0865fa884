import type { IsoDate } from "../document/types.js";
import { type Snapshot, type SnapshotOptions, snapshotOf } from "../segments/series/snapshot.js";
import { findCompany, listCompanies } from "./companies/find.js";
import { type Company, UNKNOWN } from "./companies/grouping.js";
import type { Database } from "./database/schema.js";
import { WorkspaceError } from "./errors.js";
import { historyOf } from "./history.js";

export interface Selection {
  companies?: readonly string[];
  /** A SIC code, or its first digits. Its companies are added to those named. */
  sector?: string;
  asOf?: IsoDate;
}

export interface Comparison {
  companies: { company: Company; snapshot: Snapshot | null }[];
  /** Of the companies' totals. */
  median: { growth: number | null; margin: number | null };
}

/** With neither companies nor a sector, all. */
export async function selectCompanies(database: Database, { companies = [], sector }: Selection): Promise<Company[]> {
  if (sector !== undefined && !/^\d{1,4}$/.test(sector))
    throw new WorkspaceError("input", `${sector} is not a SIC code; give its four digits, or the first of them`);
  const chosen: Company[] = [];
  for (const query of companies) chosen.push(await findCompany(database, query));
  if (sector !== undefined || companies.length === 0) {
    chosen.push(
      ...(await listCompanies(database)).filter(
        ({ id, sic }) => id !== UNKNOWN && (sic ?? "").startsWith(sector ?? ""),
      ),
    );
  }
  if (chosen.length === 0)
    throw new WorkspaceError(
      "unknown",
      `the workspace has no company${sector ? ` in the sector ${sector}` : ""}; \`tenkay list\` shows those it has`,
    );
  return [...new Map(chosen.map((company) => [company.id, company])).values()];
}

function median(values: readonly (number | null | undefined)[]): number | null {
  const sorted = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const [lower, upper] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return lower === undefined || upper === undefined ? null : (lower + upper) / 2;
}

/** Each company's segments in its own latest period. */
export async function compare(database: Database, options: Selection & SnapshotOptions): Promise<Comparison> {
  const companies: Comparison["companies"] = [];
  for (const company of await selectCompanies(database, options)) {
    companies.push({ company, snapshot: snapshotOf(await historyOf(database, company, options.asOf), options) });
  }
  const totals = companies.map(({ snapshot }) => snapshot?.total);
  return {
    companies,
    median: {
      growth: median(totals.map((total) => total?.growth)),
      margin: median(totals.map((total) => total?.margin)),
    },
  };
}
