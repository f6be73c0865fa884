import { readFile } from "node:fs/promises";
import { decodeFile } from "../../document/bytes.js";
import { CompanyFacts, firstReported } from "../../edgar/company-facts.js";
import { asRowsError, RowsError } from "../../rows/errors.js";
import type { FiscalYear } from "./types.js";

/** Each figure's concepts, the most preferred first. */
const CONCEPTS = {
  assets: ["Assets"],
  liabilities: ["Liabilities"],
  equity: ["StockholdersEquity", "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"],
  netIncome: ["NetIncomeLoss", "ProfitLoss"],
  preferredDividends: [
    "PreferredStockDividendsIncomeStatementImpact",
    "PreferredStockDividendsAndOtherAdjustments",
    "DividendsPreferredStock",
    "DividendsPreferredStockCash",
  ],
  incomeForCommon: ["NetIncomeLossAvailableToCommonStockholdersBasic"],
  preferredStock: [
    "PreferredStockValue",
    "PreferredStockValueOutstanding",
    "PreferredStockIncludingAdditionalPaidInCapitalNetOfDiscount",
    "PreferredStockIncludingAdditionalPaidInCapital",
  ],
  shares: ["CommonStockSharesOutstanding"],
  tier1Capital: ["TierOneRiskBasedCapital"],
  riskWeightedAssets: ["RiskWeightedAssets"],
  tier1Ratio: ["TierOneRiskBasedCapitalToRiskWeightedAssets"],
};
const UNITS: Record<string, string> = { shares: "shares", tier1Ratio: "pure" };

type Tagged = Partial<Record<keyof typeof CONCEPTS, number>>;

/** A saved reply of EDGAR's `companyfacts` service, gzipped or not. */
export async function readCompanyFacts(path: string): Promise<CompanyFacts> {
  const fix = "save data.sec.gov/api/xbrl/companyfacts/CIK##########.json again";
  try {
    const { data } = CompanyFacts.safeParse(JSON.parse(decodeFile(await readFile(path), "utf-8")));
    if (data) return data;
    throw new RowsError(path, {}, `the JSON is not a company's facts; ${fix}`);
  } catch (error) {
    throw error instanceof SyntaxError
      ? new RowsError(path, {}, `the file is not valid JSON; ${fix}`)
      : asRowsError(path, error);
  }
}

/** A company with no preferred stock tags no dividends on it. */
function preferredDividendsOf({
  preferredDividends,
  netIncome,
  incomeForCommon,
  preferredStock,
}: Tagged): number | undefined {
  if (preferredDividends !== undefined) return preferredDividends;
  if (netIncome !== undefined && incomeForCommon !== undefined) return netIncome - incomeForCommon;
  return preferredStock ? undefined : 0;
}

/** Each year as the first annual report to give its income gave it. What later reports add or restate is left out. */
export function yearsInFacts(facts: CompanyFacts): FiscalYear[] {
  const reported = Object.entries(CONCEPTS).map(([name, concepts]) => ({
    name,
    byConcept: concepts.map((concept) => firstReported(facts, concept, UNITS[name] ?? "USD")),
  }));
  const incomes = CONCEPTS.netIncome.flatMap((concept) => [...firstReported(facts, concept, "USD").values()]);
  const filedByEnd = new Map(
    incomes.sort((a, b) => b.filed.localeCompare(a.filed)).map(({ end, filed }) => [end, filed]),
  );
  return [...filedByEnd].sort().map(([end, filed]) => {
    const tagged: Tagged = Object.fromEntries(
      reported.map(({ name, byConcept }) => [
        name,
        byConcept.map((byEnd) => byEnd.get(end)).find((fact) => fact && fact.filed <= filed)?.val,
      ]),
    );
    const { incomeForCommon, preferredStock, tier1Ratio = 0, ...figures } = tagged;
    return {
      end,
      filed,
      // Some filers tag 12.5 for 12.5%, and a few trust banks do pass 100%, so such a ratio is unknown.
      figures: {
        ...figures,
        preferredDividends: preferredDividendsOf(tagged),
        tier1Ratio: tier1Ratio > 0 && tier1Ratio <= 1 ? tier1Ratio : undefined,
      },
    };
  });
}
