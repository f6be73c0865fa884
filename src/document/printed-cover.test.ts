import { describe, expect, it } from "vitest";
import { h } from "../../test/support/filings.js";
import { p, page } from "../../test/support/html.js";
import { parseDocument } from "./read.js";

const coverOf = (...lines: string[]) =>
  parseDocument(page(...lines.map((line) => (line.startsWith("<") ? line : p(line))))).cover;

describe("the printed cover", () => {
  it.each([
    [["FORM 10–K"], "10-K"],
    [["FORM", "10-KSB/A"], "10-KSB/A"],
    [["Form 10-K", "(Amendment No. 2)"], "10-K/A"],
    [["Washington, D.C. FORM 10-Q", "Quarterly report pursuant to Section 13"], "10-Q"],
    [["Current Report Pursuant to Section 13"], "8-K"],
    [["Details will be in our", "Form 10-K for the year."], null],
  ])("gives the form of %j", (lines, form) => {
    expect(coverOf(...lines).form).toBe(form);
  });

  it.each([
    [["Kite Works", "(Exact name of registrant as specified in its charter)"], "Kite Works"],
    [["Kite Works (Exact name of registrant)"], "Kite Works"],
    [["Commission File Number 1-234", "Listed by Reel Markets Inc.", h("KITE CORPORATION", 20)], "KITE CORPORATION"],
    [["Commission File Number 1-234", "(Exact name of registrant)"], null],
  ])("gives the company of %j", (lines, company) => {
    expect(coverOf("FORM 10-K", ...lines).company).toBe(company);
  });

  it.each([
    [["FORM 10-K", "For the fiscal year ended", "June 30, 2019"]],
    [["FORM 10-KT", "For the transition period from January 1, 2019 to June 30, 2019"]],
    [["FORM 8-K", "June 30, 2019", "Date of Report (Date of earliest event reported)"]],
  ])("gives the period of %j", (lines) => {
    expect(coverOf(...lines).period).toBe("2019-06-30");
  });
});
