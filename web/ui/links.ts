import { type UrlValues, urlOf } from "./url.js";

export type CompanyView = "segments" | "risk" | "forecast";

export const companyLink = (view: CompanyView, company: string, parameters?: UrlValues): string =>
  urlOf(`/${view}/${encodeURIComponent(company)}`, parameters);

export const filingLink = (filing: string): string => `/filings/${filing}`;
