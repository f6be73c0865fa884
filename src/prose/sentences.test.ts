import fc from "fast-check";
import { expect, it } from "vitest";
import { p, page, table } from "../../test/support/html.js";
import { parseDocument } from "../document/read.js";
import { documentProse, plainProse } from "./prose.js";
import { sentencesOf } from "./sentences.js";

const texts = (prose) => sentencesOf(prose).map(({ text }) => text);

it.each([
  [["Acme Inc. (“Acme”) sold U.S. Treasury bonds for $1.5 million.", "Costs fell."]],
  [["Mr. J. A. Smith and Dr. Lee read Statement No. 5 on Jan. 3.", "Did it apply?", "No.", "It did not!"]],
  [["We bought Acme, Inc.", "The price was paid in the U.S.", "We had no debt."]],
  [["See our Form 10-K.", "Sales rose 5%.", "2024 was better.", "iPad sales fell."]],
  [["He said, “Demand is weak.”", "(It was.)", "Some rivals, e.g. The Mill, closed."]],
  [["1. Sales rose at 4 p.m. Eastern Time in Roe v. Acme Corp. and elsewhere."]],
  [["Profit rose to EUR 5 mn .", "Sales fell ."]],
])("splits %j", (sentences) => {
  expect(texts(plainProse(sentences.join(" ")))).toEqual(sentences);
});

it("leaves out a table of numbers, but not prose that is laid out as a table", () => {
  const figures = table(
    ["", "Year ended"],
    ["Net sales:"],
    ["Pumps", "$", "1,200", "(3)%"],
    ["Valves", "", "800", "—"],
  );
  const notes = table(["(1)", "Includes hoses. Excludes tax."], ["•", "lower prices"]);
  const people = table(["Ann Lee", "54", "Ms. Lee has led the company since it was founded."]);
  expect(texts(documentProse(parseDocument(page(p("Results"), figures, notes, people))))).toEqual([
    "Results",
    "(1)  Includes hoses.",
    "Excludes tax.",
    "•  lower prices",
    "Ann Lee  54  Ms. Lee has led the company since it was founded.",
  ]);
});

it("reads plain text across wrapped lines, and leaves out its columns of numbers", () => {
  const wrapped = "Sales of pumps and valves rose in every market but\r\nEurope.";
  const text = `Results\r\n${wrapped}  Costs fell.\r\n\r\nPumps     1,200    900\r\nValves\t800\r\n`;
  expect(texts(plainProse(text))).toEqual(["Results", wrapped, "Costs fell."]);
});

it("keeps every letter once, in order, each sentence at its span", () => {
  const word = fc.constantFrom("Inc.", "U.S.", "The", "rose.", "No.", "5", "“Why?”", "(a)", "\n", "\n\n", "...", "é");
  const letters = (text) => text.replace(/\P{L}/gu, "");
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40 }), (words) => {
      const text = words.join(" ");
      const sentences = sentencesOf(plainProse(text));
      expect(sentences.map(({ span }) => text.slice(...span))).toEqual(sentences.map((each) => each.text.trim()));
      expect(letters(sentences.map((each) => each.text).join(""))).toBe(letters(text));
    }),
  );
});

it.each(["Mr. A. ", ".", "a", "a. B", "A \n"])("is not slowed by a megabyte of %j", (unit) => {
  const start = performance.now();
  sentencesOf(plainProse(unit.repeat(1e6 / unit.length)));
  expect(performance.now() - start).toBeLessThan(10_000);
});
