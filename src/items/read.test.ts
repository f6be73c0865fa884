import fc from "fast-check";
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
import { p, page, table } from "../../test/support/html.js";
import { parseDocument } from "../document/read.js";
import { itemBlocks } from "./blocks.js";
import { ANNUAL } from "./forms.js";
import { readItems } from "./read.js";
import { selectItems } from "./select.js";

const business = h("Item 1. Business") + p("We make kites.");
const missing = (form: string, yearEnd: string) =>
  itemsOf(page(cover(form, yearEnd), business)).items.filter(({ status }) => status === "not-located");

describe("headings", () => {
  it("leaves out a link that stands beside a heading", () => {
    const heading = table(["<b>Item 2. Properties</b>", '<a href="#top">Back to Contents</a>']);
    expect(one(form("10-K", business, heading, p("We rent a shed.")), "2").text).toBe("We rent a shed.");
  });

  it("finds a number that follows its title", () => {
    const result = form("10-K", h("Business (Item 1)"), p(prose("Kites")), h("Exhibits (Item 15)"), p(prose("Papers")));
    expect(texts(result)).toEqual({ 1: prose("Kites"), 15: prose("Papers") });
  });

  it("ends a 10-Q's Part I at a bare OTHER INFORMATION", () => {
    const second = h("OTHER INFORMATION") + h("Item 1. Legal Proceedings") + p("None.");
    expect(one(form("10-Q", h("Item 4. Controls and Procedures"), p(prose("Controls")), second), "I-4").text).toBe(
      prose("Controls"),
    );
  });

  it.each([
    "<b>Item 3. Legal Proceedings</b> We are not being sued.",
    "Item 3. Legal Proceedings. We are not being sued.",
    "Item 3 - Legal Proceedings - We are not being sued.",
    "ITEM 3. LEGAL PROCEEDINGS We are not being sued.",
    "Item 3. Legal Proceedings We are not being sued.",
    "Item 3. Legal Proceedings<br>We are not being sued.",
    "Item 3. We are not being sued.",
    "We rent a shed. <b>Item 3. Legal Proceedings</b><br>We are not being sued.",
  ])("parts a heading from the paragraph it runs into: %s", (line) => {
    const document = parseDocument(page(cover("10-K"), business, p(line)));
    const { text, spans } = one(readItems(document), "3");
    expect(text).toBe("We are not being sued.");
    expect(itemBlocks(document, spans)).toMatchObject([{ kind: "paragraph", text }]);
  });

  it.each([
    h("Item 7. Management's Discussion and Analysis of Financial Condition and") + h("Results of Operations"),
    h("Item 7. Management’s Discussion and Analysis of Financial Condition and Results of Operations (“MD&amp;A”)"),
    h("PART II, ITEM 7 — MANAGEMENT'S DISCUSSION AND ANALYSIS"),
    h("item 7. management's discussion and analysis"),
    h("ITEM7.MANAGEMENT'S DISCUSSION AND ANALYSIS"),
  ])("keeps a subheading that follows %s", (heading) => {
    const result = form("10-K", heading, h("Overview"), p("Sales rose."));
    expect(one(result, "7").text).toBe("Overview\n\nSales rose.");
  });

  it("finds a heading that is a row of a table", () => {
    const rows = table(
      ["Item 3.", "Legal Proceedings"],
      ["", "None."],
      ["Item 4.", "Mine Safety Disclosures", "Not applicable."],
    );
    expect(texts(form("10-K/A", rows))).toEqual({ 3: "None.", 4: "Not applicable." });
  });

  it("gives stacked headings the text below them, but not a reserved Item", () => {
    const result = form(
      "10-K/A",
      h("Item 6. [Reserved]") + h("Item 7. Management's Discussion") + h("Item 7A. Market Risk") + p("Sales rose."),
      h("Items 10 through 12. Directors and Pay") + p("There are three."),
    );
    const partThree = { 10: "There are three.", 11: "There are three.", 12: "There are three." };
    expect(texts(result)).toEqual({ 6: "", 7: "Sales rose.", "7A": "Sales rose.", ...partThree });
  });

  it("takes a Part's heading for Items that have none", () => {
    const quarterly = form(
      "10-Q",
      h("PART I. FINANCIAL INFORMATION"),
      p("Cash is $5."),
      h("Item 2. Management's Discussion"),
      p("Up."),
    );
    expect(texts(quarterly)).toEqual({ "I-1": "Cash is $5.", "I-2": "Up." });
    const annual = form(
      "10-K",
      business,
      h("PART III"),
      p("See our proxy statement."),
      h("PART IV"),
      h("Item 15. Exhibits"),
      p("Two."),
    );
    expect(one(annual, "12")).toMatchObject({ status: "by-reference", text: "See our proxy statement." });
  });

  it("finds a required Item by its title alone, where the form's order puts it", () => {
    const result = form(
      "10-K",
      business,
      h("Risk Factors"),
      p("Wind."),
      h("Item 2. Properties"),
      p("Shed."),
      h("Business"),
      p("Good."),
    );
    expect(texts(result)).toEqual({ 1: "We make kites.", "1A": "Wind.", 2: "Shed.\n\nBusiness\n\nGood." });
  });

  it("finds an Item whose title is only the running header of its pages", () => {
    const discussion = ["Sales", "Costs", "Cash"].map(
      (subject) => h("Management's Discussion and Analysis of Results") + p(prose(subject)),
    );
    const pages = numberedPages(
      h("Item 1. Financial Statements") + p("Cash is $5."),
      ...discussion,
      h("Item 6. Exhibits") + p("Two."),
    );
    expect(texts(form("10-Q", pages))).toMatchObject({
      "I-1": "Cash is $5.",
      "I-2": ["Sales", "Costs", "Cash"].map(prose).join("\n\n"),
    });
  });

  it("finds a first heading that follows the contents directly", () => {
    const contents = p("Item 13. Certain Relationships 60") + p("Item 14. Principal Accountant Fees 61");
    expect(texts(form("10-K", contents, business))).toEqual({ 1: "We make kites." });
  });

  it("accepts Items that are out of order", () => {
    const result = form(
      "10-Q",
      h("Item 2. Management's Discussion") + p("Up.") + h("Item 4. Controls and Procedures") + p("They work."),
      h("Item 1. Financial Statements") + p("Cash is $5.") + h("Item 6. Exhibits") + p("Two."),
    );
    expect(texts(result)).toEqual({ "I-1": "Cash is $5.", "I-2": "Up.", "I-4": "They work.", "II-6": "Two." });
  });

  it.each(["Item 1. Business", "Item 1. Business (Continued)", "Item 1", "Part I, Item 1"])(
    "drops the running header %s",
    (header) => {
      const subjects = ["Kites", "String", "Reels", "Tails", "Poles"];
      const pages = subjects.map((subject, index) => h(index === 0 ? "Item 1. Business" : header) + p(prose(subject)));
      const result = itemsOf(page(cover("10-K"), BREAK, numberedPages(...pages, h("Item 2. Properties") + p("Shed."))));
      expect(texts(result)).toEqual({ 1: subjects.map(prose).join("\n\n"), 2: "Shed." });
    },
  );
});

describe("the end of the last Item", () => {
  it.each([
    ["signatures", SIGNATURES],
    [
      "signatures with no heading",
      p("Pursuant to the requirements of the Act, the registrant has duly caused this to be signed."),
    ],
    ["an exhibit index", h("EXHIBIT INDEX") + p("3.1 Charter.")],
    ["F-pages", h("Index to Consolidated Financial Statements") + p("Cash is $5.")],
  ])("comes before %s", (_, after) => {
    expect(one(form("10-K", h("Item 16. Form 10-K Summary"), p("We give none."), after), "16").text).toBe(
      "We give none.",
    );
  });
});

describe("text", () => {
  const textOf = (...body: string[]) => one(form("10-K", h("Item 1. Business"), ...body), "1").text;

  it("prints a table one row to a line, with signs rejoined", () => {
    expect(textOf(table(["Sales", "$", "1,200", "", "4", "%"], ["Loss", "$", "(30", ")"]))).toBe(
      "Sales  $1,200  4%\nLoss  $(30)",
    );
  });

  it("rejoins a paragraph that a page break cuts, and no other", () => {
    const start = "We sell kites to shops in every state and to a few distributors in";
    const pages = numberedPages(p(start), p("other countries.") + p(prose("Reels")), p(prose("Tails")));
    expect(textOf(pages)).toBe([`${start} other countries.`, prose("Reels"), prose("Tails")].join("\n\n"));
  });

  it("unwraps plain text but keeps a list's lines", () => {
    const wrapped =
      "We make kites, reels and string, which we sell to shops at a low-\nmargin price. They are:\n- red\n- blue";
    expect(one(itemsOf(`FORM 10-K\n\nITEM 1. BUSINESS\n${wrapped}`), "1").text).toBe(wrapped.replace("-\n", "-"));
  });
});

describe("forms", () => {
  it("requires the Items of the filing's time", () => {
    const ids = (yearEnd: string) =>
      missing("10-K", yearEnd)
        .map(({ id }) => id)
        .join(" ");
    expect(ids("June 30, 1996")).toBe("2 3 4 5 6 7 8 9 10 11 12 13 14");
    expect(ids("June 30, 2024")).toBe("1A 1B 1C 2 3 4 5 6 7 7A 8 9 9A 9B 9C 10 11 12 13 14 15");
    expect(missing("10-K405", "June 30, 1999").at(-1)).toMatchObject({ id: "14", part: "IV" });
    expect(missing("10-KT", "June 30, 2010").at(-2)).toMatchObject({ id: "14", part: "III" });
    expect(missing("10-K/A", "June 30, 2024")).toEqual([]);
  });

  it("knows the small-business forms' own lists", () => {
    const annual = form("10-KSB", h("Item 6. Plan of Operation"), p("Grow."), h("Item 9. Directors"), p("Three."));
    expect([one(annual, "6").part, one(annual, "9").part, one(annual, "7").title]).toEqual([
      "II",
      "III",
      "Financial Statements",
    ]);
    expect(one(form("10-QSB", h("Item 3. Controls and Procedures"), p("They work.")), "I-3").text).toBe("They work.");
  });

  it.each([
    ["10-K", business + h("Item 1A. Risk Factors") + p("Wind.")],
    ["10-Q", h("Item 1. Financial Statements") + p("Cash.") + h("Item 2. Management's Discussion") + p("Up.")],
    ["8-K", h("Item 8.01 Other Events") + p("We moved.")],
    [null, p("A letter.")],
  ])("infers the form %s from the headings", (expected, body) => {
    const { form, warnings } = itemsOf(page(body));
    expect(form).toBe(expected);
    expect(warnings[0]).toMatch(/states no form/);
  });

  it("reads an 8-K's Items in any order, without its Section headings", () => {
    const result = form(
      "8-K",
      h("Item 7.01 Regulation FD Disclosure") + p("We spoke.") + h("Section 5 – Corporate Governance"),
      h("Item 5.02(b) Departure of Directors") + p("One left.") + p("Item 5.02 of this report is filed."),
      SIGNATURES,
    );
    expect(texts(result)).toEqual({ "7.01": "We spoke.", "5.02": "One left.\n\nItem 5.02 of this report is filed." });
  });
});

describe("selectItems", () => {
  const { items } = form(
    "10-Q",
    ...["1. Financial Statements", "2. Management's Discussion", "1. Legal Proceedings", "1A. Risk Factors"].map(
      (title) => h(`Item ${title}`) + p("Text."),
    ),
  );

  it.each([
    ["1a", ["II 1A"]],
    ["Item 1A.", ["II 1A"]],
    ["II-1A", ["II 1A"]],
    ["Part II, Item 1", ["II 1"]],
    ["part 2 item 1", ["II 1"]],
    ["I.2", ["I 2"]],
    ["1", ["I 1", "II 1"]],
    ["I-1A", []],
    ["risks", []],
  ])("%s", (query, expected) => {
    expect(selectItems(items, query).map(({ part, id }) => `${part} ${id}`)).toEqual(expected);
  });
});

describe("properties", () => {
  const specs = ANNUAL.specs.filter((spec, index, all) => all.findIndex(({ id }) => id === spec.id) === index);
  const styles = [
    (id: string, title: string) => h(`Item ${id}. ${title}`),
    (id: string, title: string) => p(`ITEM ${id} - ${title.toUpperCase()}`),
    (id: string, title: string) => h(`Item ${id}`) + h(title),
    (id: string, title: string) => table([`Item&nbsp;${id}.`, title]),
  ];

  it("returns each Item's own text, whatever the headings' style, the contents and the page breaks", () => {
    const layout = fc.tuple(
      fc.subarray(specs, { minLength: 2 }),
      fc.constantFrom(...styles),
      fc.boolean(),
      fc.boolean(),
    );
    fc.assert(
      fc.property(layout, ([chosen, style, hasContents, isPaged]) => {
        const contents = hasContents ? table(...chosen.map(({ id, title }) => [`Item ${id}.`, title, "7"])) : "";
        const sections = chosen.map(({ id, title }) => style(id, title) + p(prose(`Topic ${id}`)));
        const result = form("10-K/A", contents, isPaged ? numberedPages(...sections) : sections.join(""), SIGNATURES);
        expect(texts(result)).toEqual(Object.fromEntries(chosen.map(({ id }) => [id, prose(`Topic ${id}`)])));
      }),
    );
  });

  it("gives text and spans that agree, on any jumble of blocks", () => {
    const pieces = [
      business,
      BREAK,
      SIGNATURES,
      h("PART II"),
      p("7"),
      p("Item 7."),
      p("None."),
      p("See Item 8 on pages 1-7."),
    ];
    const more = [
      p("<b>Item 2. Properties.</b> A shed &amp; yard.<br>Item 3. None."),
      table(["Item 8.", "Financial Statements", "7"], ["Cash", "$", "5"]),
    ];
    const letters = (text: string) => text.replace(/\s/g, "");
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 14 }), (blocks) => {
        const document = parseDocument(page(cover("10-K"), ...blocks));
        for (const { text, spans } of readItems(document).items) {
          const passages = itemBlocks(document, spans).flatMap((block) =>
            block.kind === "grid" ? block.rows.flat() : block,
          );
          expect(letters(passages.map((passage) => passage.text).join(""))).toBe(letters(text));
        }
      }),
      { numRuns: 300 },
    );
  });

  it.each([
    ["blocks", (count: number) => page(cover("10-K"), p("Item 1.").repeat(count))],
    ["lines of one block", (count: number) => `FORM 10-K\n\n${"Item 1. Business\n".repeat(count)}`],
    [
      "rows",
      (count: number) => page(cover("10-K"), `<table>${"<tr><td>Item 1.<td>Business<td>1-2".repeat(count)}</table>`),
    ],
    [
      "pages",
      (count: number) =>
        `FORM 10-K\n${"<PAGE>\nPART II\n\nItem 1111111111111111111111111111111111111111x\n\n7\n".repeat(count / 4)}`,
    ],
  ])("reads 40,000 headings as %s in linear time", (_, build) => {
    const timeFor = (count: number) => {
      const started = process.cpuUsage();
      expect(itemsOf(build(count)).form).toBe("10-K");
      return process.cpuUsage(started).user;
    };
    // Twenty times the input takes twenty times as long, or with a quadratic step 400 times.
    const few = Math.max(timeFor(2_000), timeFor(2_000));
    expect(timeFor(40_000) / few).toBeLessThan(80);
  });
});
