import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BREAK, cover, h, prose, SIGNATURES } from "../../../test/support/filings.js";
import { p, page, submission, table } from "../../../test/support/html.js";
import { body, factorsOf, INTRODUCTION, shape, spansAreOrdered, TITLES, wordsOf } from "../../../test/support/risks.js";
import { parseDocument } from "../../document/read.js";
import { readRiskOutline } from "./read.js";

type Layout = (title: string, text: string, index: number) => string;

const read = (source: string) => readRiskOutline(parseDocument(source));
const report = (...item: string[]) =>
  page(
    cover("10-K"),
    h("Item 1. Business"),
    p(prose("pumps")),
    h("Item 1A. Risk Factors"),
    ...item,
    h("Item 2. Properties"),
    p(prose("plants")),
    SIGNATURES,
  );
const quarterly = (...item: string[]) =>
  page(
    cover("10-Q"),
    h("PART II"),
    h("Item 1. Legal Proceedings"),
    p("None."),
    h("Item 1A. Risk Factors"),
    ...item,
    h("Item 6. Exhibits"),
    p("None."),
  );
const outline = (...item: string[]) => read(report(p(INTRODUCTION), ...item));

const italic: Layout = (title, text) => p(`<i>${title}</i>`) + p(text);
const bold: Layout = (title, text) => h(title) + p(text);
const factors = (layout: Layout, from = 0, to: number = TITLES.length) =>
  TITLES.slice(from, to)
    .map((title, at) => layout(title, body(from + at), from + at))
    .join("\n");

const [BUSINESS, SHARES] = ["Risks Related to Our Business", "Risks Related to Our Shares"];
const TWO_HEADINGS = [
  [BUSINESS, TITLES.slice(0, 3)],
  [SHARES, TITLES.slice(3)],
];
const underHeadings = (layout: Layout, heading: (title: string) => string = h) =>
  heading(BUSINESS) + factors(layout, 0, 3) + heading(SHARES) + factors(layout, 3);
const halves = (title: string, joint: string) => title.replace(/^(\S+ \S+ \S+) /, `$1${joint}`);

const LAYOUTS: Record<string, Layout> = {
  bold,
  italic,
  underlined: (title, text) => p(`<u>${title}</u>`) + p(text),
  larger: (title, text) => `<p style="font-size:12pt">${title}</p>${p(text)}`,
  plain: (title, text) => p(title) + p(text),
  "run in": (title, text) => p(`<b><i>${title}</i></b> ${text}`),
  "run in and coloured": (title, text) => p(`<span style="color:#0068B5">${title}</span> ${text}`),
  "run in, with the full stop outside": (title, text) => p(`<font color="navy">${title.slice(0, -1)}</font>. ${text}`),
  "above a line break": (title, text) => p(`<b>${title}</b><br>${text}`),
  bulleted: (title, text) => p(`&#8226; <b>${title}</b> ${text}`),
  numbered: (title, text, index) => p(`${index + 1}. <i>${title}</i>`) + p(text),
  "in a layout table": (title, text, index) => table([`(${index + 1})`, `<b>${title}</b>`]) + p(text),
  "beside their bodies in a table": (title, text) => table([`<i>${title}</i>`, text]),
  "broken over lines": (title, text) => h(halves(title, "<br>")) + p(text),
  "broken over blocks": (title, text) => p(`<i>${halves(title, "</i></p><p><i>")}</i>`) + p(text),
  "broken over pages": (title, text) => p(`<i>${halves(title, `</i></p>${BREAK}<p><i>`)}</i>`) + p(text),
};

describe("titles", () => {
  it.each(Object.entries(LAYOUTS))("are found when %s", (_, layout) => {
    const result = outline(underHeadings(layout));
    expect(shape(result)).toEqual(TWO_HEADINGS);
    expect(factorsOf(result).map(({ text }) => text)).toEqual(TITLES.map((_, at) => body(at)));
    expect(result.warnings).toEqual([]);
  });

  it.each([p, (text: string) => text])("are found in capitals (%#)", (wrap) => {
    const result = outline(factors((title, text) => p(`${wrap(title.toUpperCase())} ${text}`)));
    expect(shape(result)).toEqual([[null, TITLES.map((title) => title.toUpperCase())]]);
  });

  it("may be bare topics, or end in the word risks", () => {
    const topics = [
      "Competition",
      "Foreign Exchange Risks",
      "Our Suppliers Subject Us to Risks",
      "Weather",
      "Labor",
      "Taxes",
    ];
    const result = outline(underHeadings((_, text, at) => italic(topics[at] ?? "", text, at)));
    expect(shape(result)).toEqual([
      [BUSINESS, topics.slice(0, 3)],
      [SHARES, topics.slice(3)],
    ]);
  });

  it("may be topics in the type of their headings", () => {
    const topics = ["COMPETITION", "CURRENCY RISKS", "SUPPLIERS", "WEATHER", "LABOR", "TAXES"];
    const result = outline(
      underHeadings(
        (_, text, at) => bold(topics[at] ?? "", text, at),
        (title) => h(`${title.toUpperCase()}:`),
      ),
    );
    expect(result.headings.flatMap(({ factors }) => factors.length)).toEqual([3, 3]);
    expect(factorsOf(result).map(({ title }) => title)).toEqual(topics);
  });

  it("may be run-in topics under headings in the same type", () => {
    const topic: Layout = (_, text, at) => p(`<b>Topic ${at}.</b> ${text}`);
    const result = outline(
      h("Supply"),
      p(prose("supply")),
      factors(topic, 0, 3),
      h("Politics"),
      p(prose("laws")),
      factors(topic, 3),
    );
    expect(result.headings.map(({ title, factors }) => [title, factors.length])).toEqual([
      ["Supply", 3],
      ["Politics", 3],
    ]);
  });

  it("include one whose italics were forgotten", () => {
    const layout: Layout = (title, text, at) => bold(at === 4 ? title : `<i>${title}</i>`, text, at);
    expect(shape(outline(underHeadings(layout)))).toEqual(TWO_HEADINGS);
  });

  it("do not include an introduction in their type", () => {
    expect(shape(read(report(p(`<i>${INTRODUCTION}</i>`), factors(italic))))).toEqual([[null, TITLES]]);
  });

  it("do not include sub-captions, even if those are more", () => {
    const captions =
      p("<i>Rivals at home</i>") + p(body()) + p(`<i>Rivals abroad.</i> ${body()}`) + p(`• <b>Prices:</b> ${body()}`);
    const result = outline(underHeadings((title, text, at) => (at % 2 ? bold(title, text, at) : h(title)) + captions));
    expect(shape(result)).toEqual(TWO_HEADINGS);
    expect(factorsOf(result)[0]?.text).toBe(`Rivals at home\n${body()}\nRivals abroad. ${body()}\n• Prices: ${body()}`);
  });

  it("do not include a closing notice, which stays in the last body", () => {
    const result = outline(underHeadings(bold), h("Forward-Looking Statements"), p(prose("forecasts")));
    expect(shape(result)).toEqual(TWO_HEADINGS);
    expect(factorsOf(result).at(-1)?.text).toContain(prose("forecasts"));
  });

  it("are first sentences, with a warning, where the filer has none", () => {
    const result = outline(
      factors((title, text) => p(`${title} ${text}`)),
      p(`In addition, it rains. ${body()}`),
    );
    expect(shape(result)).toEqual([[null, TITLES]]);
    expect(result.warnings).toEqual([expect.stringContaining("first sentence")]);
  });

  it("have spans from the title to the end of the body", () => {
    const source = report(underHeadings(italic));
    const [{ span, factors: [first] = [] } = {}] = read(source).headings;
    expect(source.slice(...(span ?? []))).toBe(BUSINESS);
    expect(source.slice(...(first?.span ?? []))).toBe(`${TITLES[0]}</i></p><p>${body(0)}`);
  });
});

describe("headings", () => {
  it("need not name risks, and keep their own introductions", () => {
    const result = outline(
      h("Supply and Demand"),
      p(prose("supply")),
      factors(italic, 0, 3),
      h("Finance"),
      p(prose("money")),
      factors(italic, 3),
    );
    expect(result.headings.map(({ title, introduction }) => [title, introduction])).toEqual([
      ["Supply and Demand", prose("supply")],
      ["Finance", prose("money")],
    ]);
  });

  it("are not repeated when continued", () => {
    const result = outline(
      h(BUSINESS),
      factors(italic, 0, 2),
      BREAK,
      h(`${BUSINESS} (continued)`),
      factors(italic, 2, 3),
      h(SHARES),
      factors(italic, 3),
    );
    expect(shape(result)).toEqual(TWO_HEADINGS);
    expect(JSON.stringify(result)).not.toContain("continued");
  });

  it("are those of the upper of two levels", () => {
    const result = outline(
      h(BUSINESS, 14),
      h("Markets"),
      factors(italic, 0, 2),
      h("Trade"),
      factors(italic, 2, 3),
      h(SHARES, 14),
      factors(italic, 3),
    );
    expect(shape(result)).toEqual(TWO_HEADINGS);
    expect(factorsOf(result).flatMap(({ subheading }) => subheading ?? [])).toEqual(["Markets", "Trade"]);
  });

  it("are those of the lower level if the upper has only one", () => {
    expect(shape(outline(h("Company Risks", 14), underHeadings(italic)))).toEqual(TWO_HEADINGS);
  });

  it("get a factor where they have only prose", () => {
    const result = outline(underHeadings(italic), h("General Risks"), p(`Wars may break out. ${body()}`));
    expect(shape(result)).toEqual([...TWO_HEADINGS, ["General Risks", ["Wars may break out."]]]);
  });
});

describe("a summary", () => {
  const bullets: Layout = (title) => p(`• ${title}`);
  it.each([
    ["with headings", underHeadings(bullets)],
    ["without headings", factors(bullets)],
    ["in the titles' type", underHeadings((title) => p(`<i>${title}</i>`))],
    ["in the titles' type, without headings", factors((title) => p(`<i>${title}</i>`))],
  ])("is skipped %s", (_, summary) => {
    expect(shape(outline(h("Risk Factor Summary"), summary, underHeadings(italic)))).toEqual(TWO_HEADINGS);
  });

  it("is skipped without a title of its own", () => {
    expect(shape(outline(underHeadings(bullets), underHeadings(italic)))).toEqual(TWO_HEADINGS);
  });

  it("ends before a first factor that has a list of its own", () => {
    const listing: Layout = (title, text) =>
      h(title) + p("Our trade is an old one.") + p("It has these faults:") + p("• rust;") + p(text);
    expect(shape(outline(h("Summary"), factors(bullets), underHeadings(listing)))).toEqual(TWO_HEADINGS);
  });

  it("does not lend its headings to factors that have none", () => {
    expect(shape(outline(h("Summary of Risk Factors"), underHeadings(bullets), factors(italic)))).toEqual([
      [null, TITLES],
    ]);
  });
});

describe("the status", () => {
  const pointer = p(
    "The information under “Risk Factors” in the Annual Report to Shareholders is incorporated by reference.",
  );
  it.each([
    ["not-applicable", report(p("Not applicable."))],
    ["not-applicable", report(p("None."))],
    ["not-applicable", report(p("Smaller reporting companies need not provide this information."))],
    ["not-applicable", quarterly(p("There have been no material changes to the risk factors in our Form 10-K."))],
    ["by-reference", quarterly(p("You should carefully consider the factors discussed in our Form 10-K."))],
    ["by-reference", report(pointer)],
    ["not-located", page(cover("8-K"), h("Item 8.01 Other Events"), p(body()))],
    ["not-located", page(h("Acme Opens a Plant"), p(prose("plants")), p(prose("pumps")))],
  ])("is %s, with a reason and no headings (%#)", (status, source) => {
    expect(read(source)).toEqual({ status, headings: [], warnings: [expect.any(String)] });
  });

  it("is found for a 10-Q that adds one factor", () => {
    const result = read(
      quarterly(p("Except as set forth below, there have been no material changes."), factors(bold, 0, 1)),
    );
    expect(shape(result)).toEqual([[null, [TITLES[0]]]]);
  });

  it("is found where the pointer leads to an exhibit", () => {
    const exhibit = page(
      h("Risk Factors", 14),
      underHeadings(italic),
      h("Selected Financial Data", 14),
      p(prose("sales")),
    );
    const source = submission("CONFORMED SUBMISSION TYPE: 10-K", ["10-K", report(pointer)], ["EX-13", exhibit]);
    expect(shape(read(source))).toEqual(TWO_HEADINGS);
  });

  it("is found, with a warning, for a section of another Item", () => {
    const section =
      h("Factors That May Affect Future Results") + underHeadings(italic) + h("Employees") + p(prose("staff"));
    const result = read(
      page(
        cover("10-K", "December 31, 2002"),
        h("Item 1. Business"),
        p(prose("pumps")),
        section,
        h("Item 2. Properties"),
        p("None."),
      ),
    );
    expect(shape(result)).toEqual(TWO_HEADINGS);
    expect(factorsOf(result).at(-1)?.text).toBe(body(5));
    expect(result.warnings).toHaveLength(1);
  });

  it.each([
    page(underHeadings(italic)),
    page(h("Item 1A. Risk Factors"), p(INTRODUCTION), underHeadings(bold)),
    underHeadings(
      (title, text) => `${title}\n${text}\n`,
      (title) => `${title}\n`,
    ),
  ])("is found for a file that holds only the Item (%#)", (source) => {
    expect(shape(read(source))).toEqual(TWO_HEADINGS);
  });
});

it("loses no word, and keeps spans in order, however layouts are mixed", () => {
  const block = fc.oneof(
    fc
      .tuple(fc.constantFrom(...Object.values(LAYOUTS)), fc.constantFrom(...TITLES))
      .map(([layout, title]) => layout(title, body(), 1)),
    fc.constantFrom(
      h(SHARES),
      h("Finance", 14),
      p("<i>Rivals abroad</i>"),
      p("• late deliveries;"),
      p(body()),
      h(TITLES[2]),
    ),
  );
  fc.assert(
    fc.property(fc.array(block, { maxLength: 12 }), (blocks) => {
      const item = [factors(bold), ...blocks].join("\n");
      const result = outline(item);
      const words = wordsOf(result);
      expect(spansAreOrdered(result)).toBe(true);
      expect(words.sort()).toEqual(
        item
          .replace(/<[^>]*>/g, " ")
          .match(/\p{L}{2,}/gu)
          ?.sort(),
      );
    }),
    { numRuns: 300 },
  );
});
