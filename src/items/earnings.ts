import { passagesOf } from "../document/passage.js";
import type { Block, Document } from "../document/types.js";
import { RESULTS_TITLE } from "./current-items.js";
import { squeeze } from "./forms.js";
import type { Item } from "./types.js";

/**
 * SPot (section 2.1) tells earnings reports by a taxonomy of terms. A report announces results for a period, and then
 * uses terms of most of these kinds.
 */
const TAXONOMY: Record<string, RegExp> = {
  period:
    /\b(?:(?:three|six|nine|twelve|\d\d?)[ -](?:months?|weeks?)|quarter|year)(?: period)? ended\b|\b(?:first|second|third|fourth)[ -]quarter\b/,
  revenue: /\b(?:revenues?|net sales|total sales|net interest income|premiums earned|investment income)\b/,
  profit: /\b(?:net (?:income|earnings|loss|profit)|operating (?:income|profit|loss)|ebitda|funds from operations)\b/,
  perShare: /\b(?:per (?:diluted |basic |common )*(?:share|unit)|eps)\b/,
  comparison: /\b(?:compared (?:to|with)|year[ -]over[ -]year|(?:prior|last)[ -]year|a year (?:ago|earlier)|versus)\b/,
  statement:
    /\b(?:statements? of (?:consolidated )?(?:income|operations|earnings|cash flows)|income statements?|balance sheets?|financial highlights)\b/,
};
const KINDS_NEEDED = 4;
/** A release announces its results within this many characters, and has used its terms within that many. */
const OPENING_LENGTH = 1_500;
const SAMPLE_LENGTH = 60_000;

const PERIOD = "(?:quarter(?:ly)?|fiscal|(?:full|half)[ -]year|year[ -]end(?:ed)?|annual|months|[1-4]q|q[1-4])";
const RESULTS = "(?:results|earnings|net (?:income|loss|sales)|revenues?|eps|profit)";
const ANNOUNCES = "\\b(?:report(?:s|ed|ing)?|announc(?:e[sd]|ing)|releas(?:e[sd]|ing)|post(?:s|ed)|deliver(?:s|ed))\\b";
const NEAR = "[^.]{0,100}?";
const ANNOUNCEMENT = new RegExp(
  `${ANNOUNCES}${NEAR}\\b(?:${PERIOD}${NEAR}\\b${RESULTS}|${RESULTS}\\b${NEAR}\\b${PERIOD})`,
);
const RELEASE_HEADLINE = new RegExp(
  `\\b${PERIOD}${NEAR}\\b(?:results|earnings|highlights)\\b|\\bearnings (?:press |news )?release\\b`,
);
const NOT_NEW_EARNINGS =
  /\b(?:will|to|plans? to|expects? to) (?:report|announce|release|host|hold|discuss)\b|\b(?:previously|recast|reclassif|restat|pro forma|transcript|presentation|guidance|outlook|date (?:of|for)|meeting|vot(?:e|ing)|tender|trial|study|stress test|election)/;
const RESULTS_ITEM = /\bitem\s+12\b|results\s+of\s+operations\s+and\s+financial\s+condition/i;
/** Where results went before they had an Item of their own, and where a few filers still put them. */
const GENERAL_ITEMS = new Set(["5", "7", "9", "7.01", "8.01"]);

function sampleOf(blocks: readonly Block[]): string {
  let sample = "";
  for (const block of blocks) {
    if (sample.length > SAMPLE_LENGTH) break;
    const passages = passagesOf(block);
    sample += `${passages.map((passage) => passage.text).join(" ")} `;
  }
  return normalise(sample);
}

/** Lower case, on one line, and with no full stops but those that end sentences. */
function normalise(text: string): string {
  return text
    .slice(0, SAMPLE_LENGTH)
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=\b(?:inc|corp|co|ltd|no|[a-z]))\.|\.(?=\d)/g, "");
}

function announcesResults(text: string): boolean {
  const sentences = text.slice(0, OPENING_LENGTH).split(".");
  return sentences.some((sentence) => ANNOUNCEMENT.test(sentence) && !NOT_NEW_EARNINGS.test(sentence));
}

function usesTaxonomy(text: string): boolean {
  return Object.values(TAXONOMY).filter((terms) => terms.test(text)).length >= KINDS_NEEDED;
}

/** Whether an exhibit, or a file that may be one, is an earnings release. */
export function isEarningsRelease(blocks: readonly Block[]): boolean {
  const text = sampleOf(blocks);
  const opening = text.slice(0, OPENING_LENGTH);
  return (ANNOUNCEMENT.test(opening) || RELEASE_HEADLINE.test(opening)) && usesTaxonomy(text);
}

/** Whether an 8-K reports results. `items` holds those of its header as well as those of its text. */
export function reportsEarnings({ parts }: Document, items: readonly Item[]): boolean {
  const resultsTitle = squeeze(RESULTS_TITLE);
  if (items.some(({ id, title }) => id === "2.02" || id === "12" || squeeze(title).includes(resultsTitle))) return true;
  if (items.some(({ id, title, text }) => id === "9" && RESULTS_ITEM.test(`${title} ${text}`))) return true;

  const exhibits = parts.filter(({ type, blocks }) => type?.startsWith("EX-99") && blocks.length > 0);
  const hasRelease = exhibits.some(({ blocks }) => isEarningsRelease(blocks));
  const general = items.filter(({ id }) => GENERAL_ITEMS.has(id));
  const isAnnounced = general.some(({ text }) => announcesResults(normalise(text)));
  // Since Item 2.02 exists, a filer who does not use it must say in so many words that these are its results.
  if (items.some(({ id }) => id.includes("."))) return isAnnounced && (hasRelease || exhibits.length === 0);
  if (items.length === 0) return hasRelease || announcesResults(sampleOf(parts[0]?.blocks ?? []));
  return isAnnounced || (hasRelease && general.length === items.length);
}
