import { describe, expect, it } from "vitest";
import {
  BREAK,
  cover,
  form,
  h,
  itemsOf,
  numberedPages,
  one,
  prose,
  SIGNATURES,
  texts,
} from "../../test/support/filings.js";
import { p, page, submission, table } from "../../test/support/html.js";

const business = h("Item 1. Business") + p("We make kites.");
const risks = h("Item 1A. Risk Factors") + p("The wind may drop.");
const properties = h("Item 2. Properties") + p("We rent a shed.");
const OPENING_ITEMS = { 1: "We make kites.", "1A": "The wind may drop.", 2: "We rent a shed." };

describe("faults seen in other parsers", () => {
  it("fault 1: a cross-reference is not a heading", () => {
    const references = [
      "Our hazards are in Item 1A — Risk Factors.",
      "Item 1A. Risk Factors describes the wind.",
      "Item 1A, “Risk Factors,” lists more.",
      "Item 2 of this report covers the shed.",
    ];
    const exhibits =
      h("Item 15. Exhibits") + table(["99.1", "Extract"], ["Item 3. Legal Proceedings", "of our parent"]);
    const result = form("10-K", business, ...references.map(p), risks, properties, exhibits);
    expect(one(result, "1").text).toBe(["We make kites.", ...references].join("\n\n"));
    expect(one(result, "1A").text).toBe("The wind may drop.");
    expect(one(result, "3").status).toBe("not-located");
  });

  it("fault 1: a reference that wraps to the start of a line is not a heading", () => {
    const result = itemsOf(
      "FORM 10-K\n\nITEM 1. BUSINESS\n\nWe make kites, with the hazards that are set out in\nItem 1A. Risk Factors.\n\nWe also make string.\n\nItem 1A. Risk Factors\n\nThe wind may drop.",
    );
    expect(texts(result)).toEqual({
      1: "We make kites, with the hazards that are set out in Item 1A. Risk Factors.\n\nWe also make string.",
      "1A": "The wind may drop.",
    });
  });

  it("fault 2: a heading of mixed weight ends the Item before it, and an Item may be one line", () => {
    const result = form(
      "10-K",
      h("Item 7. Management's Discussion and Analysis") + p("Sales rose."),
      '<div><span>Item 7A. </span><span style="font-weight:700">Quantitative and Qualitative Disclosures About Market Risk</span></div>',
      p("None."),
      SIGNATURES,
    );
    expect(texts(result)).toEqual({ 7: "Sales rose.", "7A": "None." });
  });

  it("fault 2: an Item that holds a later Item's heading is warned of", () => {
    const result = form(
      "10-K/A",
      business,
      risks,
      p("Item 2. Properties"),
      p("It leaks."),
      h("Item 1B. Unresolved Staff Comments"),
      p("None."),
      properties,
    );
    expect(result.warnings).toEqual(["Item 1A holds what looks like a heading of Item 2"]);
  });

  it("fault 3: a contents link that points to the wrong place is ignored", () => {
    const contents = table(
      ['<a href="#b">Item 1.</a>', '<a href="#a">Business</a>', "1"],
      ['<a href="#gone">Item 1A.</a>', '<a href="#b">Risk Factors</a>', "2"],
      ['<a href="#a">Item 2.</a>', '<a href="#c">Properties</a>', "3"],
    );
    const result = form("10-K", contents, '<a id="a"></a>', business, '<a id="b"></a>', risks, properties);
    expect(texts(result)).toEqual(OPENING_ITEMS);
  });

  it("fault 4: contents in two columns do not disturb Parts or order", () => {
    const contents = table(
      ["Part I", "", "", "Part III"],
      ["Item 1.", "Business", "1", "Item 10.", "Directors", "9"],
      ["Item 2.", "Properties", "2", "Item 11.", "Executive Compensation", "9"],
    );
    const { items } = form("10-K/A", contents, business, properties, h("Item 10. Directors"), p("We have three."));
    expect(items.map(({ part, id, text }) => [part, id, text])).toEqual([
      ["I", "1", "We make kites."],
      ["I", "2", "We rent a shed."],
      ["III", "10", "We have three."],
    ]);
  });

  it("fault 5: two Items on one page get their own text", () => {
    const link = '<a href="#p41">41</a>';
    const result = form(
      "10-K",
      table(["Item 7.", "Management's Discussion", link], ["Item 7A.", "Market Risk", link]),
      '<a id="p41"></a>',
      h("Item 7. Management's Discussion") + p("Sales rose.") + h("Item 7A. Market Risk") + p("Rates may rise."),
    );
    expect(texts(result)).toEqual({ 7: "Sales rose.", "7A": "Rates may rise." });
  });

  it("fault 6: with no Item headings, the index's pages are followed", () => {
    const pages = numberedPages(
      cover("10-K") + h("Who We Are", 14) + p(prose("Kites")),
      h("Risk Factors", 14) + p(prose("Wind")),
      p(prose("Rain")) + h("Properties", 14) + p(prose("Sheds")),
      h("Our People", 14) + p(prose("Staff")),
      table(["1.", "Business", "1, 4*"], ["1A.", "Risk Factors", "2–3"], ["1B.", "Unresolved Staff Comments", "None"]) +
        table(["2.", "Properties", "3"], ["3.", "Legal Proceedings", "319-321*"]),
    );
    const result = itemsOf(page(pages));
    expect(one(result, "1").spans).toHaveLength(2);
    expect(one(result, "1").text).toMatch(/Kites\.\n\nOur People\n\nStaff.*Staff\.$/);
    expect(texts(result)).toMatchObject({
      "1A": `${prose("Wind")}\n\n${prose("Rain")}`,
      "1B": "None",
      2: prose("Sheds"),
    });
    expect(one(result, "3").status).toBe("not-located");
    expect(result.warnings).toContainEqual(expect.stringMatching(/^Item 3 .*could not be located/));
  });

  it.each([
    [h("Items 1 and 2. Business and Properties"), ["1", "2"]],
    [h("Item 1. Business and Item 2. Properties"), ["1", "2"]],
    [h("ITEMS 1. &amp; 2. BUSINESS AND PROPERTIES"), ["1", "2"]],
    [h("Item No. 1 Business"), ["1"]],
    [h("Item 1.") + h("Business"), ["1"]],
    [table(["Item 1.", "", "Business"], ["", "", ""]), ["1"]],
  ])("fault 7: unusual heading %s", (heading, ids) => {
    const result = form("10-K/A", heading, p("We make kites."), h("Item 3. Legal Proceedings"), p("None."));
    expect(texts(result)).toEqual({ ...Object.fromEntries(ids.map((id) => [id, "We make kites."])), 3: "None." });
    expect(one(result, "1").combinedWith).toEqual(ids.slice(1));
  });

  it("fault 8: a 10-Q's Items are keyed by Part", () => {
    const result = form(
      "10-Q",
      h("PART I") + h("Item 1. Financial Statements") + p("Cash is $5."),
      h("Item 4. Controls and Procedures") + p("They work."),
      h("PART II – OTHER INFORMATION") + h("Item 1. Legal Proceedings") + p("None."),
      h("PART I") + h("Item 6. Exhibits") + p("There are two."),
    );
    expect(texts(result)).toEqual({
      "I-1": "Cash is $5.",
      "I-4": "They work.",
      "II-1": "None.",
      "II-6": "There are two.",
    });
  });

  it("fault 9: a pointer to a later block is marked and followed", () => {
    const pointer = "Reference is made to the section entitled “Financial Review” of this report.";
    const result = form(
      "10-K",
      h("Item 7. Management's Discussion and Analysis") + p(pointer),
      h("Item 8. Financial Statements") + p("The statements are listed under Item 15."),
      h("Item 9. Changes in and Disagreements with Accountants") + p("None."),
      h("Item 15. Exhibits") + p("There are two."),
      BREAK + h("Financial Review") + h("Sales") + p(prose("Sales")),
      BREAK + h("Report of Independent Auditors") + p(prose("Audits")) + table(["Cash", "$", "5"]),
      SIGNATURES,
    );
    expect(one(result, "7")).toMatchObject({
      status: "by-reference",
      pointerOnly: false,
      text: `Sales\n\n${prose("Sales")}`,
      pointer: { text: pointer },
    });
    expect(one(result, "8").text).toBe(`Report of Independent Auditors\n\n${prose("Audits")}\n\nCash  $5`);
  });

  it.each([
    [
      "a table",
      table(["Item 1.", "Business", "3"], ["Item 1A.", "Risk Factors", "9"], ["Item 2.", "Properties", "12"]),
    ],
    ["lines with leaders", p("Item 1. Business....3<br>Item 1A. Risk Factors....9<br>Item 2. Properties....12")],
    ["a list with no pages", h("Item 1. Business") + h("Item 1A. Risk Factors") + h("Item 2. Properties")],
  ])("fault 10: a contents row is not the Item, in %s", (_, contents) => {
    const result = form("10-K", contents, p(prose("Forecasts")), business, risks, properties);
    expect(texts(result)).toEqual(OPENING_ITEMS);
  });

  it("fault 11: a list of tables is not the contents", () => {
    const list = table(
      ["Table", "Description", "Page"],
      ["10", "Loans by State", "1"],
      ["11", "Net Interest Yield", "2"],
    );
    const result = itemsOf(page(numberedPages(cover("10-K") + list, business, risks, properties)));
    expect(texts(result)).toEqual(OPENING_ITEMS);
  });

  it.each(["<span>ITEM 1A. RIS</span><span>K FACTORS</span>", "ITEM 1A. RIS K FACTORS", "I TEM 1 A. RISK FACTORS"])(
    "fault 12: words split in the heading %s",
    (heading) => {
      expect(texts(form("10-K", business, h(heading), p("The wind may drop."), properties))).toEqual(OPENING_ITEMS);
    },
  );

  it("fault 35: an 8-K's header and headings are combined", () => {
    const filing = (header: string, body: string) =>
      itemsOf(submission(`CONFORMED SUBMISSION TYPE: 8-K\nFILED AS OF DATE: 20060301\n${header}`, ["8-K", page(body)]));
    const results = h("Item 2.02 Results of Operations and Financial Condition") + p("See the exhibit.");
    expect(filing("", results).earnings).toBe(true);
    expect(filing("ITEM INFORMATION: Other Events", results).earnings).toBe(true);

    const unheaded = filing("ITEM INFORMATION: Results of Operations and Financial Condition", p("See the exhibit."));
    expect(unheaded).toMatchObject({ earnings: true, items: [{ id: "2.02", status: "not-located" }] });
    expect(unheaded.warnings[0]).toMatch(/listed in the header/);
  });

  it.each([
    "ITEM 9A(T). CONTROLS AND PROCEDURES",
    "Item 9A (T) Controls and Procedures",
    "ITEM<br>9A. CONTROLS AND<br>PROCEDURES",
  ])("reads the heading %s", (heading) => {
    const item = one(form("10-K", h(heading), p("They work.")), "9A");
    expect([item.title.toLowerCase(), item.text]).toEqual(["controls and procedures", "They work."]);
  });
});
