import { describe, expect, it } from "vitest";
import { cover, form, h, itemsOf, numberedPages, one, prose, texts } from "../../test/support/filings.js";
import { p, page, submission, table } from "../../test/support/html.js";

const discussion = (text: string) => h("Item 7. Management's Discussion and Analysis") + p(text);
const marketRisk = (text: string) => h("Item 7A. Quantitative and Qualitative Disclosures About Market Risk") + p(text);
const filing = (main: string, ...exhibits: [string, string][]) =>
  itemsOf(submission("CONFORMED SUBMISSION TYPE: 10-K", ["10-K", page(main)], ...exhibits));

const report = page(
  numberedPages(
    h("To Our Owners", 14) + p(prose("Thanks")),
    h("Management's Discussion and Analysis", 14) + p(prose("Sales")),
    h("Market Risk") + p(prose("Rates")) + h("Outlook") + p(prose("Hopes")),
    h("Report of Independent Auditors", 14) + p(prose("Audits")),
  ),
);
const wholeDiscussion = [prose("Sales"), "Market Risk", prose("Rates"), "Outlook", prose("Hopes")].join("\n\n");

describe("Items incorporated from an EX-13", () => {
  it.each([
    "Pages 2 through 3 of the Annual Report to Shareholders are incorporated by reference.",
    "The text on pages 2-3 of our Annual Report is incorporated herein by reference.",
    "The text on pages 52-53 of our Annual Report is incorporated herein by reference.",
    "See “Management's Discussion and Analysis” in Exhibit 13.",
  ])("follows: %s", (pointer) => {
    const item = one(filing(discussion(pointer), ["EX-13", report]), "7");
    expect(item).toMatchObject({ status: "by-reference", pointerOnly: false, text: wholeDiscussion });
    expect(item.pointer).toMatchObject({ text: pointer, target: item.spans });
  });

  it("takes only the subsection that a caption names", () => {
    const pointer = "See “Financial Review – Market Risk” in our Annual Report.";
    expect(one(filing(marketRisk(pointer), ["EX-13", report]), "7A").text).toBe(prose("Rates"));
  });

  it("takes the whole exhibit where the report is filed in pieces", () => {
    const pieces: [string, string][] = [
      ["EX-13.1", prose("Prices")],
      ["EX-13.2", `EXHIBIT 13.2\n\n${prose("Sales")}`],
    ];
    expect(one(filing(discussion("The text is filed as Exhibit 13.2."), ...pieces), "7").text).toBe(prose("Sales"));
  });

  it("keeps the pointer, and says so, when the exhibit is not there", () => {
    const pointer = "The Annual Report to Shareholders is incorporated by reference.";
    const result = filing(discussion(pointer));
    expect(one(result, "7")).toMatchObject({ status: "by-reference", pointerOnly: true, text: pointer });
    expect(result.warnings).toContainEqual(expect.stringMatching(/^Item 7 only points/));
  });
});

describe("pointers within the report", () => {
  it("does not copy text from another Item, but says where it is", () => {
    const source = page(
      cover("10-K"),
      discussion("Sales rose."),
      h("Hedging"),
      p(prose("Rates")),
      h("Outlook"),
      p("Fair."),
      marketRisk("See “Hedging” in Item 7."),
    );
    const item = one(itemsOf(source), "7A");
    expect(item).toMatchObject({ pointerOnly: true, text: "See “Hedging” in Item 7." });
    expect(item.pointer?.target.map((span) => source.slice(...span))).toEqual([prose("Rates")]);
  });

  it("finds a later section whose title is only its running header", () => {
    const subjects = [..."ABCDEFGHI"].map((letter) => prose(`Topic ${letter}`));
    const items = discussion("See “Financial Review” below.") + h("Item 16. Form 10-K Summary") + p("None.");
    const result = form("10-K", numberedPages(items, ...subjects.map((text) => h("Financial Review") + p(text))));
    expect(texts(result)).toEqual({ 7: subjects.join("\n\n"), 16: "None." });
  });

  it("does not take an answer that cites a note for a pointer", () => {
    expect(one(form("10-K", marketRisk(`${prose("Rates")} See Note 4.`)), "7A").status).toBe("found");
  });
});

describe("a cross-reference index", () => {
  const body = [
    cover("10-Q") + h("Overview", 14) + p(prose("Kites")),
    h("Management's Discussion and Analysis", 14) + p(prose("Sales")),
    p(prose("Costs")) + h("Controls and Procedures", 14) + p(prose("Checks")),
    h("Risk Factors", 14) + p(prose("Wind")),
  ];
  const index = (discussionPages: string) =>
    table(
      ["Part I"],
      ["Item 2.", "Management's Discussion and Analysis", discussionPages],
      ["Item 4.", "Controls and Procedures", "Page 3"],
      ["Part II"],
      ["Item 1A.", "Risk Factors", "Page 4"],
      ["Item 3.", "Defaults Upon Senior Securities", "Not applicable"],
    );

  it("is not cut short by a subheading that looks like the Item's own", () => {
    const flat = body.map((text) =>
      text.replaceAll("14pt", "10pt").replace(p(prose("Costs")), h("Costs") + p(prose("Costs"))),
    );
    expect(one(itemsOf(page(numberedPages(...flat, index("Page 2")))), "I-2").text).toBe(
      `${prose("Sales")}\n\nCosts\n\n${prose("Costs")}`,
    );
  });

  it.each(["Pages 2-3", "Page 2"])("of a 10-Q is followed when it gives %s", (pages) => {
    expect(texts(itemsOf(page(numberedPages(...body, index(pages)))))).toEqual({
      "I-2": `${prose("Sales")}\n\n${prose("Costs")}`,
      "I-4": prose("Checks"),
      "II-1A": prose("Wind"),
      "II-3": "Not applicable",
    });
  });
});
