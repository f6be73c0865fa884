import type { Fact } from "../../document/types.js";
import type { TableCell } from "../../tables/types.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import { countryName } from "../lexicon/places.js";
import { nameWords, spellOut } from "../lexicon/words.js";
import { type TaggedSegment, taggedSegments } from "./tags.js";

export type FactOf = (cell: TableCell) => Fact | null | undefined;

/** A tagged segment, and the header that prints its name, if one does. */
export interface Attributed extends TaggedSegment {
  header: Header | null;
}

/** The share of a header's tagged cells that must carry a member for the header to stand for it. */
const PURE = 0.8;
const SIMILAR = 0.5;
const STEM_LENGTH = 5;

/** A member's name in words. Members of the SEC's country taxonomy are ISO codes. */
export function memberName(member: string): string {
  return (/^[A-Z]{2}$/.test(member) && countryName(member)) || spellOut(member);
}

/** Dice's overlap of word stems, or 1 where one name is the other's initials. */
function similarity(name: string, member: string): number {
  const [printed, tagged] = [nameWords(name), nameWords(memberName(member))];
  const initials = (words: string[]): string => words.map((word) => word[0]).join("");
  const [joinedPrinted, joinedTagged] = [printed.join(""), tagged.join("")];
  if (joinedPrinted === "") return 0;
  if (joinedPrinted === joinedTagged || joinedPrinted === initials(tagged) || joinedTagged === initials(printed))
    return 1;
  const stems = (words: string[]): Set<string> => new Set(words.map((word) => word.slice(0, STEM_LENGTH)));
  const [a, b] = [stems(printed), stems(tagged)];
  return (2 * [...a].filter((stem) => b.has(stem)).length) / (a.size + b.size);
}

/**
 * Tags say which segment a number belongs to, but not which label says so. That label is the one over the number
 * whose other numbers carry the same member, and whose words are most like the member's.
 */
export function attributeTags({ cells, headersOf }: FinancialTable, factOf: FactOf): Map<TableCell, Attributed[]> {
  const tagged = new Map<TableCell, TaggedSegment[]>();
  const cellCounts = new Map<Header | null, Map<string | null, number>>();
  for (const cell of cells) {
    const fact = factOf(cell);
    if (!fact) continue;
    const segments = taggedSegments(fact);
    tagged.set(cell, segments);
    for (const header of [null, ...(headersOf.get(cell) ?? [])]) {
      const counts = cellCounts.get(header) ?? new Map();
      for (const member of [null, ...segments.map((segment) => segment.member)])
        counts.set(member, (counts.get(member) ?? 0) + 1);
      cellCounts.set(header, counts);
    }
  }
  // A null header is the whole table, and a null member is any.
  const count = (header: Header | null, member: string | null): number => cellCounts.get(header)?.get(member) ?? 0;

  const fitOf = (header: Header, member: string): number => {
    const alike = similarity(header.name, member);
    if (alike < SIMILAR && header.role !== "name" && header.role !== "reconciling") return 0;
    const pure = count(header, member) >= PURE * count(header, null);
    const coverage = count(header, member) / count(null, member);
    // Where the whole table is one segment's, every header is pure, and only the words can tell.
    const singlesOut = header.axis !== "heading" && count(null, member) < count(null, null) && coverage >= 1 / 3;
    if (alike >= SIMILAR) return (pure ? 1 : 0.3) * (1 + alike + coverage);
    return pure && (singlesOut || (alike > 0 && header.axis !== "heading" && coverage > 0.2)) ? alike + coverage : 0;
  };
  const fits = new Map<Header, Map<string, number>>();
  const bestHeader = (cell: TableCell, member: string): Header | null => {
    let [best, bestFit]: [Header | null, number] = [null, 0];
    for (const header of headersOf.get(cell) ?? []) {
      const known = fits.get(header) ?? new Map<string, number>();
      const headerFit = known.get(member) ?? fitOf(header, member);
      fits.set(header, known.set(member, headerFit));
      if (headerFit > 0 && headerFit >= bestFit) [best, bestFit] = [header, headerFit];
    }
    return best;
  };
  return new Map(
    Array.from(tagged, ([cell, segments]) => [
      cell,
      segments.map((segment) => ({ ...segment, header: bestHeader(cell, segment.member) })),
    ]),
  );
}
