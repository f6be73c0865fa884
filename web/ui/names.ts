import type { CompanyName, Filing, Kind } from "../api/types.js";
import { day } from "./format.js";

/** The id under which the workspace keeps filings that name no company. */
export const NO_COMPANY = "unknown";

export const fullName = ({ name, tickers, id }: CompanyName): string =>
  name ?? tickers[0] ?? (id === NO_COMPANY ? "No company named" : id);
export const shortName = (company: CompanyName): string => company.tickers[0] ?? fullName(company);

export const byName = (a: CompanyName, b: CompanyName): number => fullName(a).localeCompare(fullName(b));

export function filingName({ cover: { form, period, filed }, origin }: Filing): string {
  return form && (period ?? filed) ? `${form} · ${day(period ?? filed)}` : origin;
}

export const KIND_NAMES: Record<Kind, string> = {
  business: "Businesses",
  product: "Products",
  geography: "Geographies",
  reconciling: "Corporate and eliminations",
  total: "Total",
};

export const lengthName = (months: number | null): string =>
  months === null ? "Balances" : ({ 3: "Quarters", 12: "Years" }[months] ?? `${months} months`);
