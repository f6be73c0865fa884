import { type Candidate, keyOf, keysOf, rankOf } from "./candidates.js";
import type { Sorted } from "./contents.js";
import { type ItemList, type ItemSpec, squeeze } from "./forms.js";
import { isAtPageEdge, type Line } from "./lines.js";
import { isHeadingLike, prominenceOf } from "./sections.js";

/** What speaks for or against a candidate being the Item's heading. */
const EVIDENCE = {
  worded: 4,
  number: -3,
  titled: 5,
  body: 2,
  emphasised: 1,
  link: -1,
  interrupts: -6,
  furniture: -6,
  continued: -5,
  titleAlone: 1,
  headerAlone: 0.5,
  /** Only breaks ties. */
  prominence: 0.001,
};
/** A heading this sure is believed even where it breaks the form's order. */
const SURE = EVIDENCE.worded + EVIDENCE.titled + EVIDENCE.body;
/** A title of this many letters is known by its opening; a shorter one must match whole. */
const DISTINCT_TITLE = 30;
const NUMBER_AFTER_TITLE = /\(item (\d{1,2}[a-c]?)\.?\)$/i;
const CONTINUED = /\b(?:continued|cont['’]?d)\b/i;

interface Scored {
  candidate: Candidate;
  score: number;
}

function scoreOf(candidate: Candidate, line: Line, hasBody: boolean): number {
  const signs: [boolean, number][] = [
    [candidate.titled, EVIDENCE.titled],
    [hasBody, EVIDENCE.body],
    [candidate.emphasised, EVIDENCE.emphasised],
    [line.passages[0]?.runs[0]?.style.link ?? false, EVIDENCE.link],
    [candidate.interrupts, EVIDENCE.interrupts],
    [line.block.furniture, EVIDENCE.furniture],
    [CONTINUED.test(line.text.slice(0, 200)), EVIDENCE.continued],
  ];
  return signs.reduce(
    (sum, [holds, weight]) => sum + (holds ? weight : 0),
    candidate.label === "worded" ? EVIDENCE.worded : EVIDENCE.number,
  );
}

/** A heading that is printed again, with no other between and no more prominently, starts its Item the first time. */
function scoreAll(lines: readonly Line[], { headings, withBody }: Sorted): Scored[] {
  const repeats = (candidate: Candidate, { candidate: original, score }: Scored): boolean => {
    if (original.specs[0] !== candidate.specs[0]) return false;
    const [earlier, line] = [lines[original.at] as Line, lines[candidate.at] as Line];
    if (earlier.block.furniture) return line.block.furniture && original.titled;
    const headsNextPage = line.block.page === earlier.block.page + 1 && isAtPageEdge(lines, candidate.at, -1);
    return score >= SURE && (original.emphasised || headsNextPage || prominenceOf(earlier) >= prominenceOf(line));
  };
  let first: Scored | undefined;
  return headings.map((candidate) => {
    const scored = { candidate, score: scoreOf(candidate, lines[candidate.at] as Line, withBody.has(candidate)) };
    if (first && repeats(candidate, first)) scored.score = Math.min(scored.score, first.score);
    else first = scored;
    return scored;
  });
}

/** Headings that give only the form's title, or the number after it, for Items that no line labels. */
function unlabelled(lines: readonly Line[], specs: readonly ItemSpec[], from: number): Scored[] {
  if (specs.length === 0) return [];
  const titles = specs.map((spec) => ({ spec, title: squeeze(spec.title) }));
  const specTitled = (printed: string): ItemSpec | undefined => {
    const id = NUMBER_AFTER_TITLE.exec(printed)?.[1]?.toUpperCase();
    const text = squeeze(printed);
    const isDistinct = (spec: ItemSpec, title: string): boolean =>
      id ? spec.id === id : Math.min(text.length, title.length) >= DISTINCT_TITLE;
    return titles.find(({ spec, title }) => text === title || (isDistinct(spec, title) && spec.pattern.test(text)))
      ?.spec;
  };
  return lines.flatMap((line, at) => {
    const spec = at >= from && !line.passages[0]?.runs[0]?.style.link && isHeadingLike(line) && specTitled(line.text);
    // A long title may be printed only as the running header of its pages.
    if (!spec || (line.block.furniture && line.text.length < DISTINCT_TITLE)) return [];
    const title = line.text.replaceAll("\n", " ");
    const signs = { titled: true, emphasised: false, interrupts: false, inSentence: false };
    const candidate: Candidate = { specs: [spec], title, at, last: at, bodyOffset: null, label: "none", ...signs };
    return {
      candidate,
      score:
        (line.block.furniture ? EVIDENCE.headerAlone : EVIDENCE.titleAlone) + prominenceOf(line) * EVIDENCE.prominence,
    };
  });
}

/** The candidates in the form's order with the most evidence in all. A form has few Items, so this is linear. */
function bestChain(scored: readonly Scored[], list: ItemList): Candidate[] {
  interface Link {
    candidate: Candidate;
    total: number;
    before: Link | undefined;
  }
  const endingAt = new Map<number, Link>();
  const bestBelow = (rank: number): Link | undefined => {
    let best: Link | undefined;
    for (const [end, link] of endingAt) if (end < rank && link.total > (best?.total ?? 0)) best = link;
    return best;
  };
  for (const { candidate, score } of scored) {
    const rank = rankOf(candidate.specs[0], list);
    const before = bestBelow(rank);
    const total = (before?.total ?? 0) + score;
    if (total > (endingAt.get(rank)?.total ?? 0)) endingAt.set(rank, { candidate, total, before });
  }
  const chain: Candidate[] = [];
  for (let link = bestBelow(Number.POSITIVE_INFINITY); link; link = link.before) chain.push(link.candidate);
  return chain.reverse();
}

/** Adds the Items that stand out of order, as in an 8-K or in a 10-Q that opens with its discussion. */
function withStrays(chain: readonly Candidate[], scored: readonly Scored[], list: ItemList): Candidate[] {
  const isCurrent = list.kind === "current";
  const exhibitsAt = chain.find(({ specs }) => specs[0].topic === "exhibits")?.at ?? Number.POSITIVE_INFINITY;
  const chosen = [...chain];
  const taken = keysOf(chain, list);
  const believed = scored.filter(({ candidate, score }) => {
    if (isCurrent) return score >= EVIDENCE.worded + (candidate.specs[0].id.includes(".") ? 0 : EVIDENCE.emphasised);
    return score >= SURE && (candidate.at < exhibitsAt || candidate.specs[0].part !== "I");
  });
  for (const { candidate } of believed.sort((a, b) => b.score - a.score)) {
    if (taken.has(keyOf(candidate.specs[0], list))) continue;
    for (const spec of candidate.specs) taken.add(keyOf(spec, list));
    chosen.push(candidate);
  }
  return chosen.sort((a, b) => a.at - b.at);
}

/** A report that numbers none of its Items need not keep their order either. */
function mostProminent(scored: readonly Scored[]): Candidate[] {
  const best = new Map<ItemSpec, Scored>();
  for (const each of scored) {
    const [spec] = each.candidate.specs;
    if (each.score > (best.get(spec)?.score ?? 0)) best.set(spec, each);
  }
  return Array.from(best.values(), ({ candidate }) => candidate).sort((a, b) => a.at - b.at);
}

/** One heading for each Item that has one, in the body's order. `expected` Items may go by their title alone. */
export function chooseHeadings(
  lines: readonly Line[],
  sorted: Sorted,
  list: ItemList,
  expected: readonly ItemSpec[],
): Candidate[] {
  const scored = scoreAll(lines, sorted).filter(({ score }) => score > 0);
  if (list.kind === "current") {
    // An 8-K has one numbering. A whole number in a new one refers to another form.
    const renumbered = scored.filter(({ candidate }) => candidate.specs[0].id.includes("."));
    return withStrays([], renumbered.length > 0 ? renumbered : scored, list);
  }
  const labelled = withStrays(bestChain(scored, list), scored, list);
  const taken = keysOf(labelled, list);
  const missing = expected.filter((spec) => !taken.has(keyOf(spec, list)));
  const contents = sorted.entries.filter(({ at }) => at < (labelled[0]?.at ?? lines.length / 2));
  const extra = unlabelled(lines, missing, (contents.at(-1)?.last ?? -1) + 1);
  if (extra.length === 0) return labelled;
  if (labelled.length === 0) return mostProminent(extra);
  const fixed = labelled.map((candidate) => ({ candidate, score: SURE }));
  const merged = [...fixed, ...extra].sort((a, b) => a.candidate.at - b.candidate.at);
  const titles = new Set(labelled.flatMap(({ at, last }) => [at, last]));
  const added = bestChain(merged, list).filter(({ label, at }) => label === "none" && !titles.has(at));
  return [...labelled, ...added].sort((a, b) => a.at - b.at);
}
