import { passagesOf } from "./passage.js";
import type { Block, Cover } from "./types.js";

const OPENING_BLOCKS = 40;
const OPENING_LENGTH = 600;
const LISTING = /[([](?:NYSE|N(?:ASDAQ|asdaq)|AMEX|OTC)[\w ]{0,25}[:–—-] ?([A-Z]{1,5}(?:\.[A-Z])?)[)\],;]/;
const LEGAL_ENDING = "(?:Inc\\.?|Incorporated|Corp\\.?|Corporation|Company|Co\\.|Ltd\\.?|Limited|plc|LLC|L\\.P\\.)";
const NAME = `(?:(?:\\b[a-z])?[A-Z][\\w&.'’-]{0,30}|&)(?: (?:[A-Z][\\w&.'’-]{0,30}|&|of|and)){0,5},? ${LEGAL_ENDING}`;
/** A sentence or a dateline may end just before the name. */
const DATELINE = /^.*[A-Za-z]{5}\. /;
const ANNOUNCER = new RegExp(`(${NAME})(?:,? \\([^()]{1,80}\\)){0,2},? (?:today|announce[sd]|report(?:s|ed))\\b`);
const LISTED = new RegExp(`(${NAME}),? (?=${LISTING.source})`);

/** A release has no cover, but opens with words such as "Acme, Inc. (NYSE: ABC) today reported". */
export function readReleaseOpening(blocks: readonly Block[]): Partial<Cover> {
  const texts = blocks.slice(0, OPENING_BLOCKS).flatMap((block) => passagesOf(block).slice(0, OPENING_BLOCKS));
  const openings = texts.map(({ text }) => text.slice(0, OPENING_LENGTH).replaceAll("\n", " "));
  const first = (pattern: RegExp): string | undefined => openings.map((text) => pattern.exec(text)?.[1]).find(Boolean);
  return { ticker: first(LISTING), company: (first(ANNOUNCER) ?? first(LISTED))?.replace(DATELINE, "") };
}
