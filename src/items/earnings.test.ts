import { describe, expect, it } from "vitest";
import { h, itemsOf } from "../../test/support/filings.js";
import { p, page, submission } from "../../test/support/html.js";

const RELEASE = page(
  h("Kite Corp. Reports Third Quarter Results"),
  p(
    "Revenue was $9 million for the three months ended June 30, compared with $8 million. Net income was $0.10 per share.",
  ),
);
const MERGER = page(h("Kite Corp. to Buy Reel Inc."), p("The price is $4 per share. Reel has revenues of $2 million."));
const ANNOUNCED =
  "On July 9, Kite Corp. issued a press release announcing its financial results for the quarter ended June 30.";

function isEarnings(heading: string, text: string, exhibit?: string): boolean {
  const exhibits: [string, string][] = exhibit ? [["EX-99.2", exhibit]] : [];
  return itemsOf(submission("CONFORMED SUBMISSION TYPE: 8-K", ["8-K", page(h(heading), p(text))], ...exhibits))
    .earnings;
}

describe("earnings", () => {
  it.each<[string, string, string?]>([
    ["Item 2.02 Results of Operations and Financial Condition", "See the exhibit."],
    ["Item 12. Results of Operations and Financial Condition", "See the exhibit."],
    ["Item 9. Regulation FD Disclosure", "This is furnished under Item 12."],
    ["Item 5. Other Events", "See the exhibit.", RELEASE],
    ["Item 5. Other Events", ANNOUNCED],
    ["Item 7.01 Regulation FD Disclosure", ANNOUNCED, RELEASE],
  ])("are reported by %s: %s", (heading, text, exhibit) => {
    expect(isEarnings(heading, text, exhibit)).toBe(true);
  });

  it.each<[string, string, string?]>([
    ["Item 5. Other Events", "See the exhibit.", MERGER],
    ["Item 7.01 Regulation FD Disclosure", "We will announce our third quarter results on July 9."],
    ["Item 7.01 Regulation FD Disclosure", "We spoke at a conference.", RELEASE],
    ["Item 8.01 Other Events", "We recast the quarterly results that we reported last year.", RELEASE],
    ["Item 8.01 Other Events", "As reported under Item 2.02 last week, we moved."],
    ["Item 8.01 Other Events", "We announced the results of the annual meeting and a dividend for the first quarter."],
    ["Item 5.07 Submission of Matters to a Vote", "We announced the results of the annual meeting."],
  ])("are not reported by %s: %s", (heading, text, exhibit) => {
    expect(isEarnings(heading, text, exhibit)).toBe(false);
  });

  it("knows a release saved alone by its terms", () => {
    expect(itemsOf(RELEASE)).toEqual({ form: null, earnings: true, items: [], warnings: [] });
    expect(itemsOf(MERGER).earnings).toBe(false);
  });
});
