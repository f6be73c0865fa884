import type { Block } from "./types.js";

/** A printed page number, such as `12` or, with the prefix `F`, `F-12`. */
export interface Folio {
  prefix: string;
  number: number;
}

/** The blocks `[from, to)` of one page. */
export interface Page {
  from: number;
  to: number;
}

/** The most characters, rows and cells that a running header or footer has. */
const MARGIN_LENGTH = 200;
const MARGIN_ROWS = 3;
const MARGIN_CELLS = 8;
/** How many blocks from a page's edge its number can be. */
const NUMBER_DEPTH = 3;
const NUMBERED_LINE_LENGTH = 110;
/** Fewer numbers in step than this can be chance. */
const SEQUENCE_LENGTH = 3;
/** Numbers with less source between them are a list's, not a page's. */
const SHORTEST_PAGE = 600;

const FOLIO = "(?:([A-Z]{1,3}) ?[-–‑] ?|([A-Z]))?(\\d{1,3})";
const BARE_FOLIO = new RegExp(`^(?:[Pp]age |PAGE )?[-–—[]? ?${FOLIO} ?[-–—\\]]?(?: (?:of|OF) \\d{1,3})?$`);
const ROMAN_FOLIO = /^(?:[-–—] ?)?(?:i{1,3}|iv|vi{0,3}|ix|x)(?: ?[-–—])?$/;
const LEADING_FOLIO = new RegExp(`^${FOLIO}(?= ?[|/] ?| )`);
const TRAILING_FOLIO = new RegExp(`(?:[ |]|^(?=\\d+\\.$))${FOLIO}(?: of \\d{1,3}|(?<=^\\d+)\\.)?$`);
const NUMBERED_THING = /\b(?:item|note|table|schedule|exhibit|appendix|attachment|annex|article|section)s? \S+$/i;
const FIGURE = /^[$(\s-]*\d[\d,.]*[)%\s]*$/;

/** The text of a block that is small enough to be a running header or footer, or else null. */
export function marginText(block: Block): string | null {
  if (block.kind === "paragraph") return block.text.length > MARGIN_LENGTH ? null : block.text.replaceAll("\n", " ");
  if (block.rows.length > MARGIN_CELLS) return null;
  const rows = block.rows.filter((row) => row.length > 0);
  if (rows.length > MARGIN_ROWS) return null;
  const cells = rows.flat().map((cell) => cell.text);
  const figures = cells.filter((cell) => FIGURE.test(cell.slice(0, MARGIN_LENGTH)));
  const holdsData = figures.length > 1 || figures.some((figure) => /[$,%(]|\.\d/.test(figure)) || cells.includes("$");
  const text = cells.join(" ");
  return holdsData || cells.length > MARGIN_CELLS || text.length > MARGIN_LENGTH ? null : text.replaceAll("\n", " ");
}

function folioOf(match: RegExpExecArray | null): Folio | null {
  return match && { prefix: match[1] ?? match[2] ?? "", number: Number(match[3]) };
}

export function isBareFolio(text: string): boolean {
  return BARE_FOLIO.test(text) || ROMAN_FOLIO.test(text);
}

/** The positions of lone numbers that count upward a page apart. They show the pages of a file that marks no breaks. */
export function countedFolios(blocks: readonly Block[]): Set<number> {
  const sequences: number[][] = [];
  const awaiting = new Map<string, number[]>();
  blocks.forEach((block, position) => {
    const folio = block.kind === "paragraph" && block.text.length < 20 && folioOf(BARE_FOLIO.exec(block.text));
    if (!folio) return;
    const label = `${folio.prefix}${folio.number}`;
    let sequence = awaiting.get(label);
    awaiting.delete(label);
    const previous = blocks[sequence?.at(-1) ?? -1];
    if (!sequence || !previous || block.span[0] - previous.span[1] < SHORTEST_PAGE) {
      sequence = [];
      sequences.push(sequence);
    }
    sequence.push(position);
    awaiting.set(`${folio.prefix}${folio.number + 1}`, sequence);
  });
  return new Set(sequences.filter((sequence) => sequence.length >= SEQUENCE_LENGTH).flat());
}

export interface PageNumber extends Folio {
  block: Block;
}

interface Sighting extends PageNumber {
  bare: boolean;
}

function sightingsIn(block: Block): Sighting[] {
  const text = marginText(block);
  if (text === null || text.length > NUMBERED_LINE_LENGTH) return [];
  const bare = folioOf(BARE_FOLIO.exec(text));
  if (bare) return [{ ...bare, block, bare: true }];
  const trailing = NUMBERED_THING.test(text) ? null : TRAILING_FOLIO.exec(text);
  // A footnote also starts with a number, but ends as a sentence does.
  const leading = /[a-z]{5}\.$/.test(text) ? null : LEADING_FOLIO.exec(text);
  return [folioOf(trailing), folioOf(leading)].flatMap((folio) => (folio ? { ...folio, block, bare: false } : []));
}

/** The number printed on each page. One that shares its line with words must be in step with its neighbours. */
export function findPageNumbers(blocks: readonly Block[], pages: readonly Page[]): (PageNumber | undefined)[] {
  const sightings = pages.map(({ from, to }) => {
    const bottom = Math.max(from, to - NUMBER_DEPTH);
    const edges = [...blocks.slice(bottom, to).reverse(), ...blocks.slice(from, Math.min(bottom, from + NUMBER_DEPTH))];
    return edges.flatMap(sightingsIn);
  });
  const support = ({ prefix, number, bare }: Sighting, page: number): number =>
    [-2, -1, 0, 1, 2].filter((step) =>
      sightings[page + step]?.some(
        (other) => other.prefix === prefix && other.number === number + step && (bare || !other.bare),
      ),
    ).length;
  return sightings.map(
    (onPage, page) =>
      onPage.find((sighting) => sighting.bare && support(sighting, page) > 1) ??
      onPage.find((sighting) => support(sighting, page) >= SEQUENCE_LENGTH),
  );
}
