import { DomUtils, parseDocument } from "htmlparser2";
import { type EdgarClient, latin1 } from "./client.js";
import { EdgarError } from "./errors.js";
import { ACCESSION, type Listed } from "./listing.js";

export interface FeedEntry extends Listed {
  /** In milliseconds since 1970. */
  updated: number;
}

const PAGE_SIZE = 100;
/** Past this, EDGAR answers 503. */
const DEEPEST_START = 5000;

export function readFeed(body: Uint8Array): FeedEntry[] {
  const text = latin1(body);
  if (!/<\/feed>\s*$/.test(text)) throw new Error("it is not a whole feed");
  return DomUtils.getElementsByTagName("entry", parseDocument(text, { xmlMode: true })).map((entry) => {
    const field = (name: string): string => DomUtils.textContent(DomUtils.getElementsByTagName(name, entry));
    const summary = field("summary");
    return {
      cik: /\((\d{10})\)[^(]*\([^(]*$/.exec(field("title"))?.[1] ?? "",
      accession: ACCESSION.exec(field("id"))?.[0] ?? "",
      form: DomUtils.getElementsByTagName("category", entry)[0]?.attribs.term ?? "",
      filed: /\d{4}-\d\d-\d\d/.exec(summary)?.[0] ?? "",
      items: Array.from(summary.matchAll(/Item (\d+\.\d\d):/g), ([, item = ""]) => item),
      updated: Date.parse(field("updated")),
    };
  });
}

/** The latest filings whose form begins with `form`, at least back to an instant, if the feed goes so far. Newest first. */
export async function fetchLatest(client: EdgarClient, form: string, since: number): Promise<FeedEntry[]> {
  const entries = new Map<string, FeedEntry>();
  for (let start = 0; start <= DEEPEST_START; start += PAGE_SIZE) {
    const query = new URLSearchParams({
      action: "getcurrent",
      type: form,
      owner: "include",
      count: `${PAGE_SIZE}`,
      start: `${start}`,
      output: "atom",
    });
    const page = await client.get("www", `/cgi-bin/browse-edgar?${query}`, readFeed).catch((error: unknown) => {
      // The feed ends with a 503. The indexes have whatever lies past it.
      if (start > 0 && error instanceof EdgarError && error.code === "unavailable") return [];
      throw error;
    });
    // A filing is listed once for each party, and again where arrivals have shifted the pages.
    for (const entry of page) entries.set(`${entry.cik} ${entry.accession}`, entry);
    if (page.length < PAGE_SIZE || page.some(({ updated }) => updated < since)) break;
  }
  return [...entries.values()];
}
