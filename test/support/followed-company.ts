import { readFileSync } from "node:fs";
import { parseDocument } from "../../src/document/read.js";
import { archivePath } from "../../src/edgar/listing.js";
import { serve } from "./edgar.js";

export const RELEASES = [1, 2, 3, 4].map((quarter) => {
  const text = readFileSync(`examples/quillmere/2025-q${quarter}-release.txt`, "utf8");
  const { cover } = parseDocument(text);
  return { ...cover, text, path: archivePath(cover), items: "2.02,9.01" };
});
export const [{ cik }] = RELEASES;
export const OTHER_NEWS = { cik, accession: "0009999999-25-000001", filed: "2025-07-01", items: "5.02" };
export const SUBMISSIONS = `/submissions/CIK${cik}.json`;
export const FEED = "/cgi-bin/browse-edgar";

export const submissions = (...filings) => {
  const column = (field) => filings.toReversed().map((filing) => filing[field] ?? "8-K");
  const recent = {
    accessionNumber: column("accession"),
    filingDate: column("filed"),
    form: column("form"),
    items: column("items"),
  };
  return JSON.stringify({
    name: "Quillmere Instruments Corp",
    tickers: ["QLMR"],
    sic: "3823",
    filings: { recent, files: [] },
  });
};
const entry = ({ accession, filed, items }) => `<entry><title>8-K - Quillmere (DE) (${cik}) (Filer)</title>
  <summary type="html">&lt;b&gt;Filed:&lt;/b&gt; ${filed} ${items
    .split(",")
    .map((item) => `&lt;br&gt;Item ${item}: Title`)
    .join("")}</summary>
  <updated>${new Date().toISOString()}</updated><category term="8-K"/><id>urn:tag:sec.gov,2008:accession-number=${accession}</id></entry>`;
export const feed = (...filings) => `<feed>${filings.map(entry).join("")}</feed>`;

/** An EDGAR that holds the example releases, and lists those given. */
export const edgarListing = (...listed) =>
  serve({
    "/files/company_tickers.json": JSON.stringify({ 0: { cik_str: Number(cik), ticker: "QLMR" } }),
    [SUBMISSIONS]: submissions(...listed),
    [FEED]: feed(),
    ...Object.fromEntries(RELEASES.map(({ path, text }) => [path, text])),
  });
