import type { IsoDate } from "../../document/types.js";
import { buildHistory } from "../../segments/series/series.js";
import type { Company } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { reportsOf } from "../history.js";
import { type Citation, correctionLog, type EditOptions, type LoggedCorrection, logCorrection } from "./log.js";
import { type CorrectionRequest, correctionFor } from "./requests.js";

export interface CorrectOptions extends EditOptions {
  /** The cell that a value was picked from, so that the figure opens it. */
  source?: Citation;
  /** The day as of which the user was looking at the series. It decides which version of a recast figure is meant. */
  asOf?: IsoDate;
}

export async function correct(
  database: Database,
  company: Company,
  request: CorrectionRequest,
  options: CorrectOptions,
): Promise<LoggedCorrection> {
  const { source, asOf, revision = Infinity } = options;
  if (source && !company.filings.includes(source.filing))
    throw new WorkspaceError("input", "the picked cell is in another company's filing; pick one from this company's");
  // The request names things as its author saw them, which may be before another's rename or rejection.
  const corrections = (await correctionLog(database, company)).flatMap(({ correction, madeIn, undoneIn }) =>
    madeIn <= revision && (undoneIn === null || undoneIn > revision) ? correction : [],
  );
  const seen = buildHistory(await reportsOf(database, company), { corrections, asOf });
  return logCorrection(database, company, correctionFor(seen, request), options);
}
