import type { IsoDate } from "../document/types.js";

/** A filing as EDGAR lists it. When it became public is read from its own header, as no list gives that reliably. */
export interface Listed {
  /** Ten digits. */
  cik: string;
  accession: string;
  form: string;
  filed: IsoDate;
  /** An 8-K's Items. Empty where they are not given. */
  items: string[];
}

export const USUAL_FORMS: readonly string[] = ["10-K", "10-Q", "8-K"];
export const ACCESSION = /\d{10}-\d\d-\d{6}/;
/** Before this, the listed Items of an 8-K may be wrong, so only its text can tell whether it reports results. */
const ITEMS_RELIABLE_FROM = "2012-01-01";
const RESULTS_ITEM = "2.02";

export const paddedCik = (cik: string | number): string => String(cik).padStart(10, "0");
export const archivePath = ({ cik, accession }: Pick<Listed, "cik" | "accession">): string =>
  `/Archives/edgar/data/${Number(cik)}/${accession}.txt`;

/** The filing's page on the SEC's site. */
export function filingPage({ cik, accession }: Pick<Listed, "cik" | "accession">): string {
  return `https://www.sec.gov/Archives/edgar/data/${Number(cik)}/${accession.replaceAll("-", "")}/${accession}-index.htm`;
}

/** "10-k" and "10K" as EDGAR spells the form. */
export const formName = (text: string): string =>
  text
    .trim()
    .toUpperCase()
    .replace(/^(\d+)(?=[A-Z])/, "$1-");

/** A form stands also for its amendments, and for variants such as 10-K405 and 10-QT. */
export function isOfForms(form: string, forms: readonly string[]): boolean {
  const original = form.replace(/\/A$/, "");
  return [form, original, original.replace(/^10-?([KQ])(?:405|T|SB(?:40)?)$/, "10-$1")].some((name) =>
    forms.includes(name),
  );
}

/** Of the 8-Ks, only those that may report results. */
export function isWanted({ form, filed, items }: Listed, forms: readonly string[]): boolean {
  const isOtherNews =
    form.startsWith("8-K") && filed >= ITEMS_RELIABLE_FROM && items.length > 0 && !items.includes(RESULTS_ITEM);
  return isOfForms(form, forms) && !isOtherNews;
}
