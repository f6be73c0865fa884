import type { Document } from "../../document/types.js";
import type { Features } from "../../learn/logistic.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import { companyTerms, countWords, tableScore } from "./company-terms.js";
import { describeHeaders } from "./features.js";
import { filingContext } from "./filing-context.js";
import type { SegmentModel } from "./model.js";

/** Some tables, and the features of the headers in them that could be segments. */
export interface Described {
  tables: readonly FinancialTable[];
  /** It may be readable only once. */
  features: Iterable<[Header, Features]>;
}

/** SPot: filter the tables by the company's own words, then look at their headers. */
export function describeFiling(
  document: Document,
  financial: readonly FinancialTable[],
  model: SegmentModel,
): Described {
  const terms = companyTerms(countWords(document), model.companies);
  const isTaught = (key: string): boolean => (model.taught?.get(key) ?? -1) >= 0;
  const tables = financial.filter(
    (table) => tableScore(table, terms) >= model.tableThreshold || table.headers.some(({ key }) => isTaught(key)),
  );
  return { tables, features: describeHeaders(tables, filingContext(document, financial), terms, isTaught) };
}
