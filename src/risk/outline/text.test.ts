import fc from "fast-check";
import { expect, it } from "vitest";
import { body, factorsOf, INTRODUCTION, shape, spansAreOrdered, TITLES } from "../../../test/support/risks.js";
import { outlineRiskText } from "./text.js";

const HEADING = "Risks Related to Our Business";
const paragraphs = [
  "ITEM 1A. RISK FACTORS",
  INTRODUCTION,
  HEADING,
  ...TITLES.flatMap((title, at) => [title, body(at)]),
];
const wrap = (text: string) => text.replace(/(.{50,70}) /g, "$1\n");

it.each([
  ["a paragraph on each line", paragraphs.join("\n")],
  ["Windows line ends", paragraphs.join("\r\n")],
  ["wrapped paragraphs", paragraphs.map(wrap).join("\n\n")],
  ["the next Item's heading", [...paragraphs, "Item 1B. Unresolved Staff Comments", "None."].join("\n")],
  [
    "page numbers and footers",
    paragraphs.join("\n").replaceAll(" too small", "\n12\nAcme 2024 Form 10-K\nTable of Contents\ntoo small"),
  ],
])("outlines text with %s", (_, text) => {
  const outline = outlineRiskText(text);
  expect(shape(outline)).toEqual([[HEADING, TITLES]]);
  expect(factorsOf(outline).map((factor) => factor.text)).toEqual(TITLES.map((_, at) => body(at)));
  for (const { title, span } of factorsOf(outline))
    expect(text.slice(...span)).toMatch(new RegExp(`^${title}[^]*suffer.$`));
});

it("takes a short paragraph that leans on the one before for body", () => {
  const outline = outlineRiskText(paragraphs.toSpliced(5, 0, "Any of these events could harm us.", body()).join("\n"));
  expect(shape(outline)).toEqual([[HEADING, TITLES]]);
});

it("joins a bullet to its entry", () => {
  const outline = outlineRiskText(
    [...paragraphs, "The causes include:", "•", "rumours; and", "•", "rates."].join("\n"),
  );
  expect(factorsOf(outline).at(-1)?.text).toBe(`${body(5)}\nThe causes include:\n• rumours; and\n• rates.`);
});

it.each([
  ["", "not-located"],
  ["Item 1A. Risk Factors\nNot applicable.", "not-applicable"],
])("gives %j the status %s", (text, status) => {
  expect(outlineRiskText(text).status).toBe(status);
});

it("gives ordered spans and no empty heading for any text", () => {
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom(...paragraphs, "", "•", "1.", "Risk Factor Summary", "WE MAY FAIL. It is so."),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 30 }), (lines) => {
      const outline = outlineRiskText(lines.join("\n"));
      expect(spansAreOrdered(outline)).toBe(true);
      expect(outline.headings.every(({ factors }) => factors.length > 0)).toBe(true);
    }),
    { numRuns: 300 },
  );
});
