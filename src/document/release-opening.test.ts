import { expect, test } from "vitest";
import { p, page } from "../../test/support/html.js";
import { parseDocument } from "./read.js";

test.each([
  [
    "DAYTON, Ohio, May 1, 2025 — Acme Pump & Valve, Inc. (NYSE: APV) today reported results.",
    "Acme Pump & Valve, Inc.",
    "APV",
  ],
  ["Pasadena, California. Acme Corp. (Nasdaq Global Select: ACME.B), announced its results.", "Acme Corp.", "ACME.B"],
  ["Reno -- iPump Inc. (NYSE: IP), a maker of pumps and valves, today reported results.", "iPump Inc.", "IP"],
  ["Results were good, and we bought Other Ltd. last year.", null, null],
])("a release that opens %j names its company and ticker", (opening, company, ticker) => {
  expect(parseDocument(page(p(opening))).cover).toMatchObject({ company, ticker });
});
