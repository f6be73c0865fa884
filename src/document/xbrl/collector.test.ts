import { expect, test } from "vitest";
import { page, submission } from "../../../test/support/html.js";
import { context, fact, xbrlHeader } from "../../../test/support/xbrl.js";
import { parseDocument } from "../read.js";

const header = xbrlHeader(context("c", { "srt:ProductOrServiceAxis": "x:PumpsMember" }));
const read = (...body) => parseDocument(page(header, "<p>Text", ...body));

test("a fact has its period, dimensions, unit and span", () => {
  const { source, facts } = read(fact("c", "1,234.5"));
  const start = source.indexOf("1,234.5");
  expect(facts).toEqual([
    {
      concept: "us-gaap:Revenues",
      value: 1_234_500_000,
      scale: 6,
      unit: "USD",
      currency: "USD",
      start: "2024-01-01",
      end: "2024-12-31",
      dimensions: { ProductOrServiceAxis: "PumpsMember" },
      span: [start, start + 7],
    },
  ]);
});

test.each([
  ["1.1", 'scale="9"', 1_100_000_000],
  ["7", 'sign="-" scale="-2"', -0.07],
  ["1.234,5", 'format="ixt:numcommadecimal"', 1234.5],
  ["1&#160;234", 'format="ixt:numdotdecimal"', 1234],
  ["&#8212;", 'format="ixt:fixed-zero" sign="-"', 0],
  ["two hundred and forty-one thousand", 'format="ixt-sec:numwordsen"', 241_000],
  ["4<ix:exclude>(a)</ix:exclude>", "", 4],
])("%s with %s is %d", (text, attributes, value) => {
  expect(read(fact("c", text, attributes)).facts.map((found) => found.value)).toEqual([value]);
});

test("nil is no value, and an unknown format is reported and not guessed", () => {
  const { facts, warnings } = read(fact("c", "", 'xsi:nil="true"'), fact("c", "12", 'format="ixt:new-kind"'));
  expect(facts).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining("ixt:new-kind")]);
});

test("nested facts share their text", () => {
  expect(read(fact("c", fact("c", "5"), "")).facts.map((found) => found.value)).toEqual([5, 5_000_000]);
});

test("facts use contexts from any document of the filing", () => {
  const source = submission("", ["10-K", page("<p>", fact("c", "5"))], ["EX-13", page(header)]);
  expect(parseDocument(source).facts).toHaveLength(1);
});

test("the prefix is resolved by its namespace", () => {
  const html = page(header, "<p>", fact("c", "5")).replace(/<(\/?)ix:/g, "<$1inl:");
  const { facts, parts } = parseDocument(
    html.replace("<html>", '<html xmlns:inl="http://www.xbrl.org/2013/inlineXBRL">'),
  );
  expect([facts.length, parts[0].blocks.map((block) => block.text)]).toEqual([1, ["5"]]);
});

test.each(["--09-28", "09/28", "September&#160;28"])("the cover is read, with the year end spelled %s", (yearEnd) => {
  const tag = (name, text) => `<ix:nonNumeric name="dei:${name}" contextRef="c">${text}</ix:nonNumeric>`;
  const { cover } = read(
    tag("DocumentType", "10-Q"),
    tag("EntityRegistrantName", "<b>Example &amp; Co.</b>"),
    tag("DocumentPeriodEndDate", `June 29, ${tag("DocumentFiscalYearFocus", "2024")}`),
    tag("CurrentFiscalYearEndDate", yearEnd),
  );
  expect(cover).toMatchObject({
    form: "10-Q",
    company: "Example & Co.",
    period: "2024-06-29",
    fiscalYear: 2024,
    fiscalYearEnd: "09-28",
  });
});
