import type { IsoDate } from "../document/types.js";
import type { FormPart } from "./types.js";

export type Topic = "business" | "risks" | "selected" | "discussion" | "market-risk" | "statements" | "exhibits";

/** One meaning of an Item number. A number that has changed its meaning has several, the current one first. */
export interface ItemSpec {
  id: string;
  part: FormPart | null;
  title: string;
  /** Matches the start of a title that has been through `squeeze`. */
  pattern: RegExp;
  topic?: Topic;
  /** The first period for which the form requires the Item. Absent if it may be left out. */
  since?: IsoDate;
}

export interface ItemList {
  kind: "annual" | "quarterly" | "current";
  /** The form to report for a file that states none. */
  form: string;
  specs: ItemSpec[];
}

export const PART_ORDER: readonly (FormPart | null)[] = ["I", "II", "III", "IV"];
export const ALWAYS: IsoDate = "0000-01-01";

/** Lower-case letters only, so that a title matches however its words are split or punctuated. */
export function squeeze(text: string): string {
  return text
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[^a-z]+/g, "");
}

type Subject = Pick<ItemSpec, "title" | "pattern" | "topic">;

function subject(title: string, opening: string, topic?: Topic): Subject {
  return { title, pattern: new RegExp(`^(?:the|our)?(?:${opening})`), topic };
}

function item(part: FormPart | null, id: string, about: Subject, since?: IsoDate): ItemSpec {
  return { id, part, ...about, since };
}

const BUSINESS = subject("Business", "(?:descriptionof(?:the|our)?)?business", "business");
const RISKS = subject("Risk Factors", "riskfactor", "risks");
const PROPERTIES = subject("Properties", "(?:descriptionof)?propert");
const LEGAL = subject("Legal Proceedings", "legal|litigation");
const MINES = subject("Mine Safety Disclosures", "min(?:e|ing)safety");
const VOTES = subject("Submission of Matters to a Vote of Security Holders", "submissions?of|resultsofvotes");
const RESERVED = subject("[Reserved]", "(?:removedand)?reserved");
const MARKET = subject(
  "Market for Registrant's Common Equity, Related Stockholder Matters and Issuer Purchases of Equity Securities",
  "market(?:for|price|of|information)",
);
const DISCUSSION = subject(
  "Management's Discussion and Analysis of Financial Condition and Results of Operations",
  "(?:combined)?managements?(?:discussion|narrative)|planofoperation|mdanda",
  "discussion",
);
const MARKET_RISK = subject(
  "Quantitative and Qualitative Disclosures About Market Risk",
  "qua[nl]t?itativeandqua|(?:disclosures?about)?marketrisk",
  "market-risk",
);
const STATEMENTS_OPENING = "(?:condensed|consolidated|unaudited|audited|interim|combined){0,4}financialstatement";
const STATEMENTS = subject("Financial Statements", STATEMENTS_OPENING, "statements");
const ACCOUNTANTS = subject(
  "Changes in and Disagreements with Accountants on Accounting and Financial Disclosure",
  "changes?(?:in)?(?:and|or)disagree|disagreements",
);
const CONTROLS = subject("Controls and Procedures", "(?:evaluationof)?(?:disclosure|internal)?controls?andproc");
const OTHER = subject("Other Information", "otherinformation");
const DIRECTORS = subject("Directors, Executive Officers and Corporate Governance", "directors|trustees");
const PAY = subject("Executive Compensation", "(?:executive|management)(?:officer|anddirector)?(?:compens|remuner)");
const OWNERS = subject(
  "Security Ownership of Certain Beneficial Owners and Management and Related Stockholder Matters",
  "securit(?:y|ies)ownership",
);
const RELATED = subject("Certain Relationships and Related Transactions, and Director Independence", "certainrelat");
const FEES = subject("Principal Accountant Fees and Services", "princip(?:al|le)account");
const ANNUAL_EXHIBITS = subject(
  "Exhibits and Financial Statement Schedules",
  "exhibit|financialstatements?(?:and)?(?:schedules|exhibits)",
  "exhibits",
);
const EXHIBITS = subject("Exhibits", "exhibit|indextoexhibits", "exhibits");

export const ANNUAL: ItemList = {
  kind: "annual",
  form: "10-K",
  specs: [
    item("I", "1", BUSINESS, ALWAYS),
    item("I", "1A", RISKS, "2005-12-01"),
    item("I", "1B", subject("Unresolved Staff Comments", "unresolved"), "2005-12-01"),
    item("I", "1C", subject("Cybersecurity", "cyber"), "2023-12-15"),
    item("I", "2", PROPERTIES, ALWAYS),
    item("I", "3", LEGAL, ALWAYS),
    item("I", "4", MINES, "2011-12-01"),
    item("I", "4", VOTES, ALWAYS),
    item("I", "4", RESERVED),
    item("II", "5", MARKET, ALWAYS),
    item("II", "6", subject("Selected Financial Data", "(?:consolidated)?selected", "selected"), ALWAYS),
    item("II", "6", RESERVED, "2021-08-09"),
    item("II", "7", DISCUSSION, ALWAYS),
    item("II", "7A", MARKET_RISK, "1998-06-15"),
    item("II", "8", { ...STATEMENTS, title: "Financial Statements and Supplementary Data" }, ALWAYS),
    item("II", "9", ACCOUNTANTS, ALWAYS),
    item("II", "9A", CONTROLS, "2003-06-15"),
    item("II", "9B", OTHER, "2004-08-23"),
    item(
      "II",
      "9C",
      subject("Disclosure Regarding Foreign Jurisdictions that Prevent Inspections", "disclosures?regardingforeign"),
      "2021-12-15",
    ),
    item("III", "10", DIRECTORS, ALWAYS),
    item("III", "11", PAY, ALWAYS),
    item("III", "12", OWNERS, ALWAYS),
    item("III", "13", RELATED, ALWAYS),
    item("III", "14", FEES, "2003-12-15"),
    item("III", "14", CONTROLS, "2002-08-29"),
    item("IV", "14", { ...ANNUAL_EXHIBITS, title: `${ANNUAL_EXHIBITS.title}, and Reports on Form 8-K` }, ALWAYS),
    item("IV", "15", ANNUAL_EXHIBITS, "2002-08-29"),
    item("III", "15", FEES),
    item("IV", "16", subject("Form 10-K Summary", "(?:form)?k?summary")),
    item("IV", "16", ANNUAL_EXHIBITS),
    item("III", "16", FEES),
  ],
};

export const SMALL_ANNUAL: ItemList = {
  kind: "annual",
  form: "10-KSB",
  specs: [
    item("I", "1", BUSINESS, ALWAYS),
    item("I", "1A", RISKS),
    item("I", "2", PROPERTIES, ALWAYS),
    item("I", "3", LEGAL, ALWAYS),
    item("I", "4", VOTES, ALWAYS),
    item("II", "5", MARKET, ALWAYS),
    item("II", "6", { ...DISCUSSION, title: "Management's Discussion and Analysis or Plan of Operation" }, ALWAYS),
    item("II", "7", STATEMENTS, ALWAYS),
    item("II", "8", ACCOUNTANTS, ALWAYS),
    item("II", "8A", CONTROLS, "2003-06-15"),
    item("II", "8B", OTHER, "2004-08-23"),
    item("III", "9", DIRECTORS, ALWAYS),
    item("III", "10", PAY, ALWAYS),
    item("III", "11", OWNERS, ALWAYS),
    item("III", "12", RELATED, ALWAYS),
    item("III", "13", EXHIBITS, ALWAYS),
    item("III", "14", FEES, "2003-12-15"),
    item("III", "14", CONTROLS),
  ],
};

/** The form lets a filer leave out any Item of Part II that does not apply. */
export const QUARTERLY: ItemList = {
  kind: "quarterly",
  form: "10-Q",
  specs: [
    item("I", "1", STATEMENTS, ALWAYS),
    item("I", "2", DISCUSSION, ALWAYS),
    item("I", "3", MARKET_RISK, "1999-06-15"),
    item("I", "3", CONTROLS),
    item("I", "4", CONTROLS, "2002-08-29"),
    item("II", "1", LEGAL),
    item("II", "1A", RISKS),
    item(
      "II",
      "2",
      subject(
        "Unregistered Sales of Equity Securities and Use of Proceeds",
        "unregistered|changes?insecurities|(?:issuer|re)?purchasesof|recentsales",
      ),
    ),
    item("II", "3", subject("Defaults Upon Senior Securities", "default")),
    item("II", "4", MINES),
    item("II", "4", VOTES),
    item("II", "4", RESERVED),
    item("II", "5", OTHER),
    item("II", "6", EXHIBITS, ALWAYS),
    item("II", "5", EXHIBITS),
  ],
};

export const SMALL_QUARTERLY: ItemList = {
  kind: "quarterly",
  form: "10-QSB",
  specs: QUARTERLY.specs
    .filter((spec) => spec.topic !== "market-risk")
    .map((spec) =>
      spec.title === CONTROLS.title ? { ...spec, since: spec.id === "3" ? "2002-08-29" : undefined } : spec,
    ),
};

/** An 8-K's Item, recognised by the start of its own title unless `opening` is given. */
export function currentItem(id: string, title: string, opening: string = squeeze(title).slice(0, 12)): ItemSpec {
  return item(null, id, subject(title, opening, title.endsWith("Exhibits") ? "exhibits" : undefined));
}
