import type { Document } from "../document/types.js";
import { readTables } from "../tables/read.js";
import type { Table } from "../tables/types.js";
import { classifyHeaders, type Verdict } from "./classifier/classify.js";
import { describeFiling } from "./classifier/describe.js";
import { type SegmentModel, shippedModel } from "./classifier/model.js";
import { scoreHeaders } from "./classifier/score.js";
import { tableFigures } from "./figures.js";
import { financialTables } from "./layout/headers.js";
import { nameKey } from "./lexicon/words.js";
import { findOwners } from "./owners.js";
import type { Figure, SegmentsResult, UnscaledFigure } from "./types.js";
import { attributeTags, memberName } from "./xbrl/attribution.js";
import { taggedProseFigures } from "./xbrl/tagged-prose.js";

export interface SegmentOptions {
  /** The document's tables, if they have been read already. */
  tables?: readonly Table[];
  /** Names that the company is known to use for segments, as from the tags of its earlier filings. */
  known?: readonly string[];
  /** Default: the shipped one. */
  model?: SegmentModel;
}

function explainGaps(figures: readonly Figure[], unscaled: readonly UnscaledFigure[]): string[] {
  const undated = figures.filter((figure) => figure.periodEnd === null).length;
  return [
    ...(unscaled.length > 0
      ? [`${unscaled.length} figures have no value: their tables do not establish a scale or a sign`]
      : []),
    ...(undated > 0 ? [`${undated} figures have no period: their tables do not establish one`] : []),
  ];
}

/** Every amount of money that a filing prints for a segment, with the reconciling rows and totals beside it. */
export function readSegments(document: Document, options: SegmentOptions = {}): SegmentsResult {
  const { tables = readTables(document), model = shippedModel(), known = [] } = options;
  const financial = financialTables(tables);
  const scores = scoreHeaders(describeFiling(document, financial, model), model);
  const { verdicts, doubtful } = classifyHeaders(scores, new Set(known.map(nameKey)));

  const tagged = financial.map((table) => ({ table, tags: attributeTags(table, (cell) => cell.fact) }));
  const printedNames = new Map<string, string>();
  const taggedKinds = new Map<string, Verdict["kind"]>();
  for (const { header, member, kind } of tagged.flatMap(({ tags }) => [...tags.values()].flat())) {
    if (!header) continue;
    if (!printedNames.has(member)) printedNames.set(member, header.name);
    if (!taggedKinds.has(header.key)) taggedKinds.set(header.key, kind);
  }
  // The filer's word on a name's kind also holds in the tables that it did not tag.
  for (const [header, verdict] of verdicts) verdict.kind = taggedKinds.get(header.key) ?? verdict.kind;
  const nameOf = (member: string): string => printedNames.get(member) ?? memberName(member);

  const all = [
    ...tagged.flatMap(({ table, tags }) => tableFigures(table, findOwners(table, tags, verdicts, nameOf))),
    ...taggedProseFigures(document.facts, tables, nameOf),
  ].sort((a, b) => a.span[0] - b.span[0]);
  const figures = all.filter((figure) => figure.value !== null);
  const unscaled = all.filter((figure) => figure.value === null);
  return { figures, unscaled, doubtful: [...doubtful].sort(), warnings: explainGaps(figures, unscaled) };
}
