// Model-labelled: the corpus's tagged filings carry no SIC code. The first five are SPot's sectors; it also has metals
// and mining, of which the corpus has no tagged filing.
const COMPANIES = {
  Tech: "aapl adbe ai amd csco hubs intc nvda orcl pltr",
  Media: "amc dis googl meta nflx t vz",
  Retail: "amzn cost gme mcd wba wmt",
  "Oil and gas": "xom",
  Chemicals: "dow",
  Staples: "cl khc pg",
  Health: "abbv abt bmy jnj mdt pfe tmo unh",
  Industry: "f gd gm hon jci mmm muln rtx tsla ups",
  Finance: "ma mara riot sdon trv v wfc",
};

export const SECTORS: string[] = [...Object.keys(COMPANIES), "Other"];

export function sectorOf(company: string): string {
  return Object.entries(COMPANIES).find(([, names]) => names.split(" ").includes(company))?.[0] ?? "Other";
}
