import type { CompanyName, Filing, Kind } from "../api/types.js";
import { day } from "./format.js";

export const fullName = ({ name, tickers, id }: CompanyName): string =>
  name ?? tickers[0] ?? (id === "unknown" ? "No company named" : id);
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
