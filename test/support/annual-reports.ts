import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RiskOutline } from "../../src/risk/outline/types.js";
import { emptyFolder } from "./folders.js";

/** Headings, each with its factors as `title|body`. */
export type Risks = Record<string, string[]>;

export const LAST_YEAR: Risks = {
  "Business Risks": [
    "We face intense competition.|Rivals with greater resources may cut prices and take our customers, which could reduce our margins.",
    "We depend on one supplier of resin.|If that supplier failed to deliver resin, our factories could stand idle for months.",
    "Hackers may attack our systems.|A breach of our networks could expose confidential data and interrupt our operations.",
  ],
  "Financial Risks": [
    "Interest rates may rise.|Our term loan bears a floating rate, so each point would add $2.5 million to our yearly interest.",
    "Our pension plan may need more funding.|Lower returns on the plan's assets could oblige us to contribute cash for retirees.",
  ],
  "Legal Risks": ["We may be sued.|Product liability claims could bring judgments that exceed our insurance coverage."],
};

const [competition, supplier, hackers] = LAST_YEAR["Business Risks"] as [string, string, string];
export const THIS_YEAR: Risks = {
  "Business Risks": [competition, supplier],
  "Financial Risks": [
    "Interest rates may rise.|Our term loan bears a floating rate, so each point would add $4.5 million to our yearly interest.",
    "We are in default under our credit agreement.|Our lenders have demanded repayment, and there is substantial doubt that we can continue as a going concern.",
  ],
  "Legal and Security Risks": [...(LAST_YEAR["Legal Risks"] as string[]), hackers],
};

export function outlineOf(risks: Risks): RiskOutline {
  const headings = Object.entries(risks).map(([title, factors]) => ({
    title,
    span: null,
    factors: factors.map((factor) => {
      const [title = "", text = ""] = factor.split("|");
      return { title, text, span: [0, factor.length] as [number, number] };
    }),
  }));
  return { status: "found", headings, warnings: [] };
}

/** A whole submission for the year, filed the next March. */
export function annualReport(risks: Risks | string, year: number): string {
  const headings = typeof risks === "string" ? [] : outlineOf(risks).headings;
  const body = headings.flatMap(({ title, factors }) => [
    `<p><b><u>${title}</u></b></p>`,
    ...factors.map(({ title, text }) => `<p><b><i>${title}</i></b></p><p>${text}</p>`),
  ]);
  const path = join(emptyFolder(), `${year}.txt`);
  writeFileSync(
    path,
    `<SEC-DOCUMENT>\n<SEC-HEADER>\nACCESSION NUMBER:\t0000000077-${year - 1999}-000001\nCONFORMED SUBMISSION TYPE:\t10-K
CONFORMED PERIOD OF REPORT:\t${year}1231\nFILED AS OF DATE:\t${year + 1}0301\nFILER:\n\tCOMPANY DATA:
\t\tCOMPANY CONFORMED NAME:\tRESINWORKS INC\n\t\tCENTRAL INDEX KEY:\t0000000077\n</SEC-HEADER>\n<DOCUMENT>\n<TYPE>10-K\n<TEXT>
<html><p><b>PART I</b></p><p><b>Item 1. Business</b></p><p>We make things of resin.</p><p><b>Item 1A. Risk Factors</b></p>
${typeof risks === "string" ? `<p>${risks}</p>` : body.join("\n")}
<p><b>Item 2. Properties</b></p><p>We own a plant.</p><p><b>Item 3. Legal Proceedings</b></p><p>None.</p></html>
</TEXT>\n</DOCUMENT>\n</SEC-DOCUMENT>\n`,
  );
  return path;
}
