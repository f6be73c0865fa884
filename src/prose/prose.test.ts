import { readdirSync } from "node:fs";
import { join } from "node:path";
import { decodeHTML } from "entities/decode";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { corpusFiles, hasCorpus } from "../../scripts/corpus.js";
import { cover, h, numberedPages, one, prose, SIGNATURES } from "../../test/support/filings.js";
import { p, page, table } from "../../test/support/html.js";
import { parseDocument, readDocument } from "../document/read.js";
import { readItems } from "../items/read.js";
import { documentProse, itemProse, plainProse } from "./prose.js";
import { sentencesOf } from "./sentences.js";

const printed = (source, span) => decodeHTML(source.slice(...span).replace(/<\/?[a-z][^<>]*>/gi, ""));
const ends = (text) => [text.at(0), text.at(-1)];

function sourceOf(document, words) {
  const { text, spanOf } = documentProse(document);
  const from = text.indexOf(words);
  expect(from).toBeGreaterThanOrEqual(0);
  return document.source.slice(...spanOf(from, from + words.length));
}

async function expectTrueSpans(path) {
  const document = await readDocument(path);
  const whole = documentProse(document);
  const misses = sentencesOf(whole).filter(
    ({ text, span }) => ends(printed(document.source, span)).join() !== ends(text).join(),
  );
  expect(misses).toEqual([]);

  const items = readItems(document).items.filter(({ id, text }) => text && ["1", "1A", "7", "2.02"].includes(id));
  const ofItems = items.map((item) => itemProse(document, item));
  expect(ofItems.map(({ text }) => text)).toEqual(items.map(({ text }) => text));
  for (const { text, spanOf } of [whole, ...ofItems]) {
    fc.assert(
      fc.property(fc.nat(text.length - 1), fc.integer({ min: 1, max: 2_000 }), (from, length) => {
        const expected = ends(text.slice(from, from + length).trim());
        expect(ends(printed(document.source, spanOf(from, from + length)))).toEqual(expected);
      }),
      { numRuns: 30 },
    );
  }
}

describe("documentProse", () => {
  it("points through tags, entities and collapsed white space", () => {
    const document = parseDocument(page(p("R&amp;D   rose <b>at\n AT&amp;T</b>&#8217;s&nbsp;labs")));
    expect(sourceOf(document, "&D rose")).toBe("&amp;D   rose");
    expect(sourceOf(document, " AT&T’s ")).toBe("AT&amp;T</b>&#8217;s");
    expect(sourceOf(document, " ")).toBe("");
  });

  it("rejoins a paragraph across a page number, and gives a row as a line", () => {
    const opening = "Sales of the company's largest segment rose in the second half of the";
    const rows = table(["Sales", "$", "(12", ")"], ["Costs", "", "7", ""]);
    const document = parseDocument(page(numberedPages(p(opening), p("year."), rows)));
    expect(documentProse(document).text).toBe(`${opening} year.\n\nSales  $(12)\nCosts  7`);
    expect(sourceOf(document, "(12)")).toBe("(12</td><td>)");
  });

  it("points into a compound that was wrapped at its hyphen", () => {
    const document = parseDocument("The company repaid in this year nearly all of its long-\nterm debt.\n");
    expect(sourceOf(document, "long-term")).toBe("long-\nterm");
  });

  it("points into every sentence of one very long paragraph", () => {
    const document = parseDocument(page(p("R&amp;D  costs rose. ".repeat(50_000))));
    const sources = sentencesOf(documentProse(document)).map(({ span }) => document.source.slice(...span));
    expect([sources.length, ...new Set(sources)]).toEqual([50_000, "R&amp;D  costs rose."]);
  });
});

describe("itemProse", () => {
  const body = [p(`<b>Item 1. Business.</b> ${prose("Pumps")}`), h("Item 2. Properties"), p(prose("Land"))];
  const document = parseDocument(page(cover("10-K"), ...body, SIGNATURES));
  const result = readItems(document);

  it("starts after a heading that runs into the text, for a copy of the Item too", () => {
    const { text, spanOf } = itemProse(document, structuredClone(one(result, "1")));
    expect([text, document.source.slice(...spanOf(0, text.length))]).toEqual([prose("Pumps"), prose("Pumps")]);
  });

  it("is empty for an Item that was not located", () => {
    expect(sentencesOf(itemProse(document, one(result, "7")))).toEqual([]);
  });

  it("refuses an Item of another document", () => {
    expect(() => itemProse(parseDocument(page(p("Hello"))), one(result, "1"))).toThrow(/Item 1 was not read from/);
  });
});

it("plainProse is its own source", () => {
  expect(plainProse(" one two").spanOf(0, 4)).toEqual([0, 4]);
});

describe("spans begin and end on the text's characters", () => {
  const examples = readdirSync("examples", { recursive: true, encoding: "utf8" }).filter((file) => /\d{4}/.test(file));
  it.each(examples)("in %s", (file) => expectTrueSpans(join("examples", file)));

  it.skipIf(!hasCorpus)("in real filings", async () => {
    const filings = corpusFiles().filter(({ form, file }) => form && /^(?:10-[KQ]|8-K|submissions)/.test(file));
    for (const { path } of filings.filter((_, index) => index % 15 === 0)) await expectTrueSpans(path);
  });
});
