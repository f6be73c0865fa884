import { expect, test } from "vitest";
import { page, submission } from "../../../test/support/html.js";
import { wasPublicBy } from "../as-of.js";
import { parseDocument } from "../read.js";

const header = (accepted, filed) =>
  [
    `<ACCEPTANCE-DATETIME>${accepted}`,
    "ACCESSION NUMBER:\t\t9999999903-24-000001",
    "CONFORMED SUBMISSION TYPE:\t8-K",
    "CONFORMED PERIOD OF REPORT:\t20240125",
    "ITEM INFORMATION:\t\tOther Events",
    `FILED AS OF DATE:\t\t${filed}`,
    "\t\tCOMPANY CONFORMED NAME:\t\t\tEXAMPLE WORKS INC",
    "\t\tCENTRAL INDEX KEY:\t\t\t9999999903",
    "\t\tFISCAL YEAR END:\t\t\t0930",
  ].join("\n");
const coverAt = (accepted, filed) => parseDocument(submission(header(accepted, filed), ["8-K", "Text."])).cover;

test.each(["\n", "\r\n", "\r"])("the header gives the cover, with %j line ends", (lineEnd) => {
  const source = submission(header("20240125163000", "20240125"), ["8-K", "Text."]).replaceAll("\n", lineEnd);
  expect(parseDocument(source).cover).toMatchObject({
    form: "8-K",
    company: "EXAMPLE WORKS INC",
    cik: "9999999903",
    accession: "9999999903-24-000001",
    period: "2024-01-25",
    fiscalYearEnd: "09-30",
    filed: "2024-01-25",
    acceptedAt: "2024-01-25T21:30:00Z",
    publicAt: "2024-01-25T21:30:00Z",
    reportedItems: ["Other Events"],
  });
});

test("a .nc header gives the same facts", () => {
  const fields =
    "<TYPE>8-K\n<ITEMS>2.02\n<ITEMS>9.01\n<FILING-DATE>20240125\n<CONFORMED-NAME>EXAMPLE WORKS INC\n<CIK>903";
  const { cover } = parseDocument(
    `<SUBMISSION>\n${fields}\n<DOCUMENT>\n<TYPE>8-K\n<TEXT>\nText.\n</TEXT>\n</DOCUMENT>\n</SUBMISSION>`,
  );
  expect(cover).toMatchObject({
    form: "8-K",
    company: "EXAMPLE WORKS INC",
    cik: "0000000903",
    filed: "2024-01-25",
    publicAt: null,
  });
  expect(cover.reportedItems).toEqual(["2.02", "9.01"]);
});

test("acceptance is in New York time, summer and winter, and midnight is no time", () => {
  expect(coverAt("20240725163000", "20240725").acceptedAt).toBe("2024-07-25T20:30:00Z");
  expect(coverAt("20020315000000", "20020315").acceptedAt).toBeNull();
});

test("a filing accepted on Friday evening is public on Monday morning", () => {
  const cover = coverAt("20240126194500", "20240129");
  expect(cover.publicAt).toBe("2024-01-29T11:00:00Z");
  expect(["2024-01-28", "2024-01-29"].map((date) => wasPublicBy(cover, date))).toEqual([false, true]);
  expect(wasPublicBy(parseDocument("Text.").cover, "2024-01-29")).toBeNull();
});

test("exhibits are read, and uuencoded and data parts are listed but not read", () => {
  const { source, parts } = parseDocument(
    submission(
      "",
      ["8-K", "Main text."],
      ["EX-99.1", page("<p>Release.</p>")],
      ["GRAPHIC", "begin 644 logo.gif\nM1TE&.#EA<P><TD>\n`\nend"],
      ["EX-99.2", "<PDF>\nbegin 644 slides.pdf\nM)5!$1BTQ\n`\nend\n</PDF>"],
      ["XML", page("<p>A viewer page.</p>")],
    ),
  );
  expect(
    parts.map(({ type, format, blocks }) => [type, format, blocks.map((block) => source.slice(...block.span))]),
  ).toEqual([
    ["8-K", "text", ["Main text."]],
    ["EX-99.1", "html", ["Release."]],
    ["GRAPHIC", "binary", []],
    ["EX-99.2", "binary", []],
    ["XML", "data", []],
  ]);
});
