import { FilingError } from "./errors.js";

const HEAD_LENGTH = 20_000;

/** What gets saved under a filing's name by mistake. The page for undeclared tools can carry the rate block's title. */
const LOOKALIKES: [pattern: RegExp, what: string][] = [
  [
    /(?:^|<(?:title|h1)>)[^<]{0,200}Undeclared Automated Tool/i,
    "EDGAR's error page for a request without a contact address; download it again with one in the User-Agent",
  ],
  [
    /(?:^|<(?:title|h1)>)[^<]{0,200}Request Rate Threshold Exceeded/i,
    "EDGAR's error page for too many requests; wait ten minutes and download it again",
  ],
  [/<title>\s*SEC\.gov\s*\|\s*([^<]{1,80})/i, "an error or site page of EDGAR; download the filing again"],
  [
    /^\s*(?:<\?xml[^>]*>\s*)?<Error>\s*<Code>(\w+)/,
    "an error response of EDGAR; check the address and download it again",
  ],
  [
    /<title>\s*((?:[45]\d\d )?(?:Access Denied|Forbidden|Not Found|Service Unavailable|Bad Gateway|Gateway Time-?out|Too Many Requests|Internal Server Error))\s*</i,
    "a web server's error page; download the filing again",
  ],
  [
    /<title>\s*(?:EDGAR Filing Documents for|SEC EDGAR Submission|EDGAR Search Results)/i,
    "an index page of EDGAR; save one of the documents that it lists",
  ],
  [
    /<title>\s*(?:Inline )?XBRL Viewer\s*</i,
    "the frame of EDGAR's XBRL viewer; choose Menu, then Open as HTML, and save that page",
  ],
  [/^\s*(?:\{\s*"|\[\s*\{)/, "JSON data"],
  [/^\s*<\?xml[^>]*>\s*<(?:feed|rss)\b/, "a news feed"],
  [/^Description: +(?:Daily|Master|XBRL) Index/, "an index of EDGAR; download one of the filings that it lists"],
  [
    /<pre[^>]*>\s*(?:&lt;(?:SEC-DOCUMENT|SUBMISSION|DOCUMENT)|-----BEGIN PRIVACY)/i,
    "a submission that a browser turned into a web page; save the .txt file itself, with Save Link As",
  ],
  [/^From: <Saved by |^MIME-Version:/, "a single-file web archive (MHTML); save the page as HTML"],
];

export function refuseLookalike(source: string): void {
  const head = source.slice(0, HEAD_LENGTH);
  for (const [pattern, what] of LOOKALIKES) {
    const match = pattern.exec(head);
    if (!match) continue;
    const quoted = match[1] ? ` ("${match[1].replace(/\s+/g, " ").trim()}")` : "";
    throw new FilingError("not-a-filing", `not a filing${quoted}: it is ${what}`);
  }
}
