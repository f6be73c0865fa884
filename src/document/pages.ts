import { countedFolios, type Folio, findPageNumbers, isBareFolio, marginText, type Page } from "./page-numbers.js";
import type { Block } from "./types.js";

export interface PrintedPage extends Folio, Page {}

/** The most blocks in a running header or footer. */
const MARGIN_DEPTH = 6;
/** A header runs if it is on this many pages, each at most `RUN_GAP` after the last: odd and even pages can differ. */
const RUN_LENGTH = 3;
const RUN_GAP = 2;
/** The first printing of a header with fewer than this is the heading of a short section. */
const LONG_RUN = 8;
/** A footer with no page number, or a header that only names the current Item, must be on this share of the pages. */
const WIDESPREAD_SHARE = 0.3;
/** A page number or a contents link this close to a marked page break belongs to that break. */
const BREAK_REACH = 3;

const NAVIGATION =
  /^(?:\(?(?:(?:back|return|go) to (?:the )?)?(?:(?:financial )?table of contents?|contents|index(?: to [a-z ]{3,50})?|top)\)?[ |]*){1,3}$/i;
const ITEM_LABEL = /^(?=part|item)(?:(?:part|items?|[iv]{1,3}|\d{1,2}[a-c]?)\b[,. ]*)+$/i;
/** Set off by a mark or a capital, since a sentence can end in these words too. */
const CONTINUED =
  /(?:[([,:–—-] ?(?:continued|cont['’]?d|concluded)|\b(?:Continued|CONTINUED|Cont['’]?d|CONT['’]?D|Concluded|CONCLUDED))\W{0,3}$/;
const SECTION = /^(?:items? \d|part [iv]|notes to )/i;
const NOTES_TITLE = /^notes to\b/i;
/** What a table needs in order to be read, and short answers, however often they recur. */
const CONTENT = new RegExp(
  [
    "\\b(?:thousands|millions|billions|000['’]?s|000 omitted)\\b",
    "\\bstatements? of\\b|\\bbalance sheets?\\b|\\b(?:income|flows?|equity) statements?\\b",
    "^(?:for the |as of )?(?:\\w+ ){0,4}(?:months|weeks|years?|quarters?) ended\\b",
    "^see (?:the )?(?:accompanying|notes)|\\baccompanying notes\\b",
    "\\bcompared (?:to|with)\\b|\\b(?:year|quarter)-to-date\\b|^(?:\\*|note:|\\(\\w\\) )",
    "^(?:none|not applicable|n/a|report of independent)\\b|/s/",
  ].join("|"),
  "i",
);

function isNavigationLink(block: Block): boolean {
  const passage = block.kind === "paragraph" ? block : block.rows.find((row) => row.length > 0)?.[0];
  return (passage?.runs[0]?.style.link ?? false) && NAVIGATION.test(marginText(block) ?? "");
}

/** Pages end at marked breaks and, away from those, after a counted page number or before a contents link. */
function splitPages(blocks: readonly Block[], folios: ReadonlySet<number>): Page[] {
  const pages: Page[] = [];
  let from = 0;
  blocks.forEach((block, position) => {
    if (position === 0) return;
    const isMarked = block.page !== blocks[position - 1]?.page;
    const isImplied =
      (folios.has(position - 1) || isNavigationLink(block)) &&
      position - from >= (blocks[from]?.page === blocks[from - 1]?.page ? 2 : BREAK_REACH) &&
      (blocks[position + BREAK_REACH - 1]?.page ?? block.page) === block.page;
    if (!isMarked && !isImplied) return;
    pages.push({ from, to: position });
    from = position;
  });
  return [...pages, { from, to: blocks.length }];
}

interface MarginBlock {
  block: Block;
  text: string;
  /** The same for every printing of one header. */
  key: string;
}

interface Margin {
  /** The small blocks at one edge of a page, outermost first. */
  blocks: MarginBlock[];
  /** They may then be the table's title or notes. */
  touchesTable: boolean;
}

function marginOf(outermostFirst: readonly Block[]): Margin {
  const blocks: MarginBlock[] = [];
  for (const block of outermostFirst) {
    const text = marginText(block);
    if (text === null) return { blocks, touchesTable: block.kind === "grid" };
    const key = text.toLowerCase().replace(/\(?\b(?:continued|cont['’]?d|concluded)\b|[^a-z\d]/g, "");
    blocks.push({ block, text, key: ITEM_LABEL.test(text) ? "item label" : key });
  }
  return { blocks, touchesTable: false };
}

/** The blocks that recur from page to page, each with whether it is the heading that the others repeat. */
function recurringBlocks(margins: readonly Margin[], isFooter: boolean): Map<Block, { isOriginal: boolean }> {
  const runs: { key: string; blocks: MarginBlock[]; lastPage: number; besideProse: number }[] = [];
  const latest = new Map<string, (typeof runs)[number]>();
  margins.forEach(({ blocks, touchesTable }, page) => {
    for (const block of blocks) {
      const { key } = block;
      let run = latest.get(key);
      if (run?.lastPage === page && key !== "item label") continue;
      if (!run || page - run.lastPage > RUN_GAP) {
        run = { key, blocks: [], lastPage: page, besideProse: 0 };
        runs.push(run);
        latest.set(key, run);
      }
      run.blocks.push(block);
      run.lastPage = page;
      if (!touchesTable) run.besideProse++;
    }
  });
  const widespread = Math.max(RUN_LENGTH, margins.length * WIDESPREAD_SHARE);
  const running = runs.filter(
    ({ key, blocks, besideProse }) =>
      besideProse > 1 && blocks.length >= (isFooter || key === "item label" ? widespread : RUN_LENGTH),
  );
  return new Map(
    running.flatMap(({ blocks }) => {
      const [first = "", second = ""] = blocks.map(({ text }) => text);
      const isContinued = CONTINUED.test(second) && !CONTINUED.test(first);
      const opensWithHeading = !isFooter && (blocks.length < LONG_RUN || isContinued || NOTES_TITLE.test(first));
      return blocks.map(({ block }, index) => [block, { isOriginal: index === 0 && opensWithHeading }]);
    }),
  );
}

/** Works inward from the edge of each page, and stops at the first block that is the page's own. */
function markMargins(margins: readonly Margin[], isFooter: boolean): void {
  const recurring = recurringBlocks(margins, isFooter);
  for (const margin of margins) {
    for (const { block, text } of margin.blocks) {
      if (block.furniture) continue;
      const recurrence = recurring.get(block);
      if (CONTENT.test(text) || recurrence?.isOriginal) {
        if (recurrence) continue;
        break;
      }
      const isContinuation = CONTINUED.test(text) && (SECTION.test(text) || !margin.touchesTable);
      if (!recurrence && !isBareFolio(text) && !isContinuation) break;
      block.furniture = true;
    }
  }
}

/** Marks the page numbers, contents links and running headers and footers among one part's blocks. */
export function markFurniture(blocks: readonly Block[]): void {
  const folios = countedFolios(blocks);
  blocks.forEach((block, position) => {
    block.furniture = folios.has(position) || isNavigationLink(block);
  });
  const pages = splitPages(blocks, folios);
  if (pages.length < 2) return;
  for (const number of findPageNumbers(blocks, pages)) {
    if (number && !CONTENT.test(marginText(number.block) ?? "")) number.block.furniture = true;
  }
  const tops = pages.map(({ from, to }) => marginOf(blocks.slice(from, Math.min(to, from + MARGIN_DEPTH))));
  const bottoms = pages.map(({ from, to }) => marginOf(blocks.slice(Math.max(from, to - MARGIN_DEPTH), to).reverse()));
  markMargins(tops, false);
  markMargins(bottoms, true);
}

/** The pages of one part that have a number. A page that prints none counts back from the next that does. */
export function printedPages(blocks: readonly Block[]): PrintedPage[] {
  const pages = splitPages(blocks, countedFolios(blocks));
  const numbers = findPageNumbers(blocks, pages);
  const taken = new Set(numbers.map((folio) => folio && `${folio.prefix}${folio.number}`));
  const printed: PrintedPage[] = [];
  for (const [index, page] of [...pages.entries()].reverse()) {
    const next = printed.at(-1);
    const counted = next && next.from === page.to && { prefix: next.prefix, number: next.number - 1 };
    const isFree = counted && counted.number > 0 && !taken.has(`${counted.prefix}${counted.number}`);
    const folio = numbers[index] ?? (isFree ? counted : null);
    if (folio) printed.push({ prefix: folio.prefix, number: folio.number, ...page });
  }
  return printed.reverse();
}
